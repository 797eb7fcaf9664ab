package io.lazuli.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lazuli.DataFrame;
import io.lazuli.Functions;
import io.lazuli.Observation;
import io.lazuli.Session;
import io.lazuli.UserFunction;
import io.lazuli.errors.UserFunctionException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The guards that {@code sql/guards.sql} cannot show: user functions, size, and other actions. */
class GuardsTest {
  /** Only the last row would divide by zero, long after the first have been found. */
  private static final String FAILS_LATE =
      """
      SELECT a.id FROM range(0, 100000, 1, 8) a JOIN range(2) b
      ON a.id + b.id < 99999 AND b.id = 1 DIV (99999 - a.id)""";

  private final Session session = Mode.DEFAULT.open();

  @AfterEach
  void close() {
    session.close();
  }

  @Test
  void aKeyThatCallsAUsersFunctionWaitsForItsGuards() {
    session
        .udf()
        .register(
            UserFunction.scalar(
                "is_digits", String.class, Boolean.class, text -> text.matches("[0-9]+")));
    session
        .udf()
        .register(UserFunction.scalar("parsed", String.class, Integer.class, Integer::valueOf));
    String tables = "SELECT id FROM range(3), VALUES ('1', 0), ('x', 7) AS c(code, least) WHERE ";
    assertThat(ids(tables + "is_digits(code) AND id = parsed(code)")).containsExactly(1L);
    assertThat(ids(tables + "id >= least AND id = parsed(code)")).containsExactly(1L);
    assertThatThrownBy(() -> ids(tables + "id <= least AND id = parsed(code)"))
        .isInstanceOf(UserFunctionException.class);
  }

  @Test
  void aUsersFunctionSeesNoRowThatAJoinDrops() {
    session.udf().register(UserFunction.scalar("inverse", Long.class, Long.class, n -> 6 / n));
    assertThat(
            ids(
                "SELECT a.id FROM range(4) a JOIN range(1, 4) b ON a.id = b.id WHERE inverse(a.id) > 2"))
        .containsExactlyInAnyOrder(1L, 2L);
  }

  @Test
  void aSumBelowAJoinDoesNotOverflowForRowsThatMatchNothing() {
    session.sql(
        "CACHE TABLE facts AS SELECT id % 10 AS k, IF(id % 10 = 9, 9223372036854775807, 1) AS v FROM range(50000)");
    DataFrame total = session.sql("SELECT sum(v) FROM facts JOIN range(9) ON k = id");
    assertThat(total.explainString("cost")).contains("partial_sum");
    assertThat(total.collect(Long.class)).containsExactly(45000L);
  }

  @Test
  void anObservationSurvivesTheSecondPlan() {
    Observation seen = new Observation();
    DataFrame rows = session.range(5).observe(seen, Functions.count("*").as("rows"));
    assertThat(rows.filter("id >= 0 OR id = (SELECT id FROM range(2))").count()).isEqualTo(5);
    assertThat(seen.get()).containsEntry("rows", 5L);
  }

  @Test
  void guardsHoldAroundManyJoins() {
    String unions = String.join(" UNION ALL ", Collections.nCopies(300, "SELECT id FROM range(2)"));
    assertThat(
            ids(
                "SELECT count(*) FROM ("
                    + unions
                    + ") a JOIN range(7) b ON b.id > 6 - 6 * a.id AND b.id = 6 DIV a.id"))
        .containsExactly(300L);
    assertThat(
            ids(
                "SELECT count(*) FROM ("
                    + unions
                    + ") a WHERE id = 0 OR EXISTS (SELECT 1 FROM range(7) b WHERE b.id = 6 DIV a.id)"))
        .containsExactly(600L);
  }

  @Test
  void thePlanDoesNotDoubleWithEachGuardedSubquery() {
    String term = "(a.id = 0 OR EXISTS (SELECT 1 FROM range(99) b WHERE b.id = %d DIV a.id))";
    String all =
        IntStream.range(0, 25).mapToObj(term::formatted).collect(Collectors.joining(" AND "));
    assertThat(ids("SELECT id FROM range(3) a WHERE " + all)).containsExactlyInAnyOrder(0L, 1L, 2L);
  }

  @Test
  void aRandomCommonTableWithAGuardInsideIsDrawnOnce() {
    AtomicLong next = new AtomicLong();
    session
        .udf()
        .register(
            UserFunction.scalar("ticket", Long.class, next::incrementAndGet).asNondeterministic());
    String pairs =
        """
        WITH c AS (
          SELECT t + IF(id > 5, (SELECT sum(9223372036854775807L) FROM range(2)), 0) AS t
          FROM (SELECT ticket() AS t, id FROM range(3)))
        SELECT a.t - b.t FROM c a FULL JOIN c b ON a.t = b.t""";
    assertThat(ids(pairs)).containsExactly(0L, 0L, 0L);
  }

  @Test
  void aStreamAWriteAndACacheGetEachRowOnce(@TempDir Path folder) {
    DataFrame frame = session.sql(FAILS_LATE);
    List<Long> expected = LongStream.range(0, 99998).boxed().toList();
    try (Stream<Long> rows = frame.stream(Long.class)) {
      assertThat(rows.sorted().toList()).isEqualTo(expected);
    }
    String path = folder.resolve("out").toString();
    frame.write().parquet(path);
    assertThat(session.read().parquet(path).orderBy("id").collect(Long.class)).isEqualTo(expected);
    assertThat(frame.cache().orderBy("id").collect(Long.class)).isEqualTo(expected);
  }

  @Test
  void aStreamThatWaitsForItsGuardsKeepsItsOrder() {
    DataFrame frame =
        session.sql(
            "SELECT id FROM range(0, 50000, 1, 8) WHERE id > (SELECT sum(id) FROM range(3)) ORDER BY id DESC");
    try (Stream<Long> rows = frame.withConfig("shuffle.partitions", "7").stream(Long.class)) {
      assertThat(rows.toList()).hasSize(49996).isSortedAccordingTo(Comparator.reverseOrder());
    }
  }

  private List<Long> ids(String sql) {
    return session.sql(sql).collect(Long.class);
  }
}
