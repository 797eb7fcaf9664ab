package io.lazuli.spark;

import static io.lazuli.spark.SessionOnSparkIT.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lazuli.DataFrame;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Queries that fail as one, for want of a guard, and start over in steps. */
class StepsOnSparkIT {
  /** The sum for the kind {@code big} overflows, and no item asks for it. */
  private static final String TOTAL = "(SELECT sum(v) FROM huge h WHERE h.kind = i.kind)";

  @AutoClose private final Twins twins = new Twins();

  /** A query with the same rows, which Spark can give only in steps. */
  static String inSteps(String query) {
    return """
        SELECT * FROM (%s
        ) WHERE IF((SELECT count(*) FROM range(1)) > 1, (SELECT sum(%sL) FROM range(2)), 0) = 0"""
        .formatted(query, Long.MAX_VALUE);
  }

  @BeforeEach
  void createTables() {
    twins.both(
        session -> {
          session
              .sql("VALUES ('num', 5L), ('big', 9223372036854775807L), ('big', 1L) AS t(kind, v)")
              .createTempView("huge");
          session.sql("VALUES ('num', 1), ('num', 2) AS t(kind, id)").createTempView("items");
        });
  }

  @Test
  void everyActionGetsPastAnOverflowThatNoOuterRowAsksFor(@TempDir Path folder) {
    DataFrame sums = twins.spark.sql("SELECT id + " + TOTAL + " AS s FROM items i ORDER BY s DESC");
    assertThat(sums.collect(Long.class)).containsExactly(7L, 6L);
    try (Stream<Long> streamed = sums.stream(Long.class)) {
      assertThat(streamed).containsExactly(7L, 6L);
    }
    sums.discard();
    String path = folder.resolve("sums").toString();
    sums.write().parquet(path);
    assertThat(twins.here.read().parquet(path).collect(Long.class))
        .containsExactlyInAnyOrder(7L, 6L);
    assertThat(sums.cache().collect(Long.class)).containsExactly(7L, 6L);
  }

  @Test
  void anOverflowThatARowAsksForIsTheAnswer() {
    DataFrame sums = twins.spark.sql("SELECT " + TOTAL + " FROM huge i");
    assertThatThrownBy(sums::collect).hasMessageStartingWith("[ARITHMETIC_OVERFLOW]");
    assertThatThrownBy(sums::discard).hasMessageStartingWith("[ARITHMETIC_OVERFLOW]");
    assertThatThrownBy(() -> sums.foreach(row -> {}))
        .hasMessageStartingWith("[ARITHMETIC_OVERFLOW]");
  }

  @Test
  void aStreamThatMightHaveStartedOverKeepsItsOrder() {
    String sql = "SELECT id FROM range(0, 900, 1, 4) WHERE id >= (SELECT sum(id) FROM items)";
    try (Stream<Long> ids = twins.spark.sql(sql + " ORDER BY id DESC").stream(Long.class)) {
      assertThat(ids.toList()).hasSize(897).isSortedAccordingTo(Comparator.reverseOrder());
    }
  }

  @Test
  void manySubqueriesNeedNoCopies() {
    String terms =
        IntStream.range(0, 8)
            .mapToObj(i -> "id + " + TOTAL + " <> " + -i)
            .collect(Collectors.joining(" AND "));
    assertThat(twins.spark.sql("SELECT id FROM items i WHERE " + terms).collect(Integer.class))
        .containsExactlyInAnyOrder(1, 2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT n FROM $ WHERE n = 0 OR EXISTS (SELECT 1 FROM items WHERE id = 6 / n)",
        "SELECT n FROM $ c JOIN items i ON c.kind = i.kind AND id = 6 / n",
        "SELECT n FROM $ c JOIN items i ON c.kind <> i.kind AND id = 6 / n"
      })
  void aGuardThatWouldCopyTooMuchBecomesAStep(String query) {
    String unions =
        "(SELECT 'big' AS kind, id AS n FROM range(1)"
            + " UNION ALL SELECT 'num', 3".repeat(17)
            + ")";
    twins.assertAgree(session -> session.sql(query.replace("$", unions)), false);
  }

  @Test
  void aRecursionsStepIsGuardedInEachRound() {
    String counting =
        """
        WITH RECURSIVE i(kind, d) %s AS (
          SELECT 'num', 1L UNION ALL SELECT kind, d + %s FROM i WHERE %s)
        SELECT d FROM i %s""";
    assertThat(longs(counting.formatted("", TOTAL, "d < 10", ""))).containsExactly(1L, 6L, 11L);
    assertThat(longs(counting.formatted("", TOTAL, "true", "LIMIT 2 OFFSET 1")))
        .containsExactly(6L, 11L);
    assertThatThrownBy(() -> longs(counting.formatted("MAX RECURSION LEVEL 2", TOTAL, "true", "")))
        .hasMessageStartingWith("[RECURSION_LEVEL_LIMIT_EXCEEDED]");
  }

  @Test
  void eachOfManyRoundsDrawsAnew() {
    String drawing =
        """
        WITH RECURSIVE r(n, x, y, z) AS (
          SELECT 1, 2D, 2D, '' UNION ALL SELECT n + 1, rand(), rand(3 + 4), uuid() FROM r
          WHERE n < 34 AND length(aes_encrypt(z, '0123456789abcdef')) > 0)
        SELECT array(sum(n), count(DISTINCT x), count(DISTINCT y), count(DISTINCT z)) FROM r""";
    assertThat(twins.spark.sql(inSteps(drawing)).first().get(0))
        .isEqualTo(List.of(34L * 35 / 2, 34L, 34L, 34L));
  }

  @Test
  void anOuterNullWithoutATypeFindsItsRows() {
    assertThat(
            longs(
                """
                SELECT (SELECT sum(v) FROM huge h WHERE h.kind = i.kind AND nothing IS NULL)
                FROM (SELECT kind, NULL AS nothing FROM items LIMIT 5) i"""))
        .containsExactly(5L, 5L);
  }

  @Test
  void aRandomRecursionWithTwoReadersGivesBothTheSameRows() {
    String pairs =
        """
        WITH RECURSIVE r(n, x) AS (SELECT 1, uuid() UNION ALL SELECT n + 1, uuid() FROM r WHERE n < 3)
        SELECT a.n * 1L FROM r a JOIN r b ON a.x = b.x""";
    assertThat(longs(inSteps(pairs))).containsExactlyInAnyOrder(1L, 2L, 3L);
  }

  @Test
  void whatAStepCouldNotRunIsRefusedBeforeTheQuery() {
    assertRefusedUnrun(
        "outer column of type MAP<STRING, STRING>",
        """
        SELECT (SELECT sum(v) FROM huge WHERE kind = m['kind'])
        FROM (SELECT map('kind', kind) AS m FROM items)""");
    assertRefusedUnrun(
        "A random value in the condition",
        "SELECT " + TOTAL + " FROM items i WHERE EXISTS (SELECT 1 FROM huge WHERE rand() < i.id)");
  }

  private List<Long> longs(String sql) {
    return twins.spark.sql(sql).collect(Long.class);
  }

  /** The query has an answer, but not even a plan on Spark. */
  private void assertRefusedUnrun(String name, String sql) {
    assertThat(twins.here.sql(sql).collect(Long.class)).containsExactly(5L, 5L);
    assertRefused(name, () -> twins.spark.sql(sql).explainString("simple"));
  }
}
