package io.lazuli.tests;

import static io.lazuli.Functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.lazuli.DataFrame;
import io.lazuli.Row;
import io.lazuli.Session;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Plans that programs build in loops. A planner that is not about linear never finishes these. */
class LargePlansTest {
  private final Session session = Session.builder().create();

  @AfterEach
  void close() {
    session.close();
  }

  @Test
  void twoThousandAddedColumns() {
    DataFrame frame = session.range(3).toDF("c0");
    for (int i = 1; i <= 2000; i++) {
      frame = frame.withColumn("c" + i, col("c" + (i - 1)).plus(1));
    }
    assertThat(frame.filter("c2000 = 2001").select("c0", "c1000").collect())
        .containsExactly(Row.of(1L, 1001L));
  }

  @Test
  void aColumnRewrittenFromTwoUsesOfItself() {
    DataFrame frame = session.range(3);
    for (int i = 0; i < 100; i++) {
      frame = frame.withColumn("id", col("id").multiply(2).minus(col("id")));
    }
    assertThat(frame.filter("id > 1").collect()).containsExactly(Row.of(2L));
  }

  @Test
  void aLoopFullOfAttempts() {
    List<Integer> numbers = IntStream.range(0, 40).boxed().toList();
    String schema = numbers.stream().map("c%d INT"::formatted).collect(Collectors.joining(", "));
    DataFrame rows =
        session.createDataFrame(List.of(Row.of(numbers.toArray()), Row.of(new Object[40])), schema);
    String[] columns =
        numbers.stream().map("try_url_decode(c%d)"::formatted).toArray(String[]::new);
    assertThat(rows.selectExpr(columns).collect())
        .containsExactly(
            Row.of(numbers.stream().map(String::valueOf).toArray()), Row.of(new Object[40]));
  }

  @Test
  void aDeepSortedFrameIsCached() {
    DataFrame frame = session.range(5).orderBy(col("id").desc());
    for (int i = 0; i < 5000; i++) {
      frame = frame.withColumn("id", col("id").plus(1));
    }
    assertThat(frame.cache().filter(col("id").isin(session.range(5002))).collect())
        .containsExactly(Row.of(5001L), Row.of(5000L));
  }

  @Test
  void aThousandUnions() {
    DataFrame frame = session.range(0, 1);
    for (int i = 1; i < 1000; i++) {
      frame = frame.union(session.range(i, i + 1));
    }
    assertThat(frame.filter("id >= 10").count()).isEqualTo(990);
  }

  @Test
  void everyActionTakesADeepPlan() {
    DataFrame frame = session.range(3000);
    for (int i = 0; i < 2000; i++) {
      frame = frame.filter(col("id").notEqual(i));
    }
    assertThat(frame.count()).isEqualTo(1000);
    assertThat(frame.getNumPartitions()).isPositive();
    assertThat(frame.explainString("analyze")).contains("Range");
    assertThatCode(frame::discard).doesNotThrowAnyException();
  }

  @Test
  void seventyJoins() {
    DataFrame frame = session.range(100);
    for (int i = 1; i <= 70; i++) {
      frame = frame.join(session.range(i, 100).withColumn("c" + i, col("id")), "id");
    }
    assertThat(frame.collect()).hasSize(30);
  }

  @Test
  void deeplyNestedNotInOverNullableColumns() {
    session.sql("CREATE TEMPORARY VIEW t AS VALUES (1), (2), (3), (NULL) AS t(x)");
    // The levels give 1, then 2 and 3, then 1 again.
    String nested = "SELECT x FROM t WHERE x = 1";
    for (int i = 0; i < 20; i++) {
      nested = "SELECT x FROM t WHERE x NOT IN (" + nested + ")";
    }
    assertThat(session.sql(nested).collect()).containsExactly(Row.of(1));
    String tests =
        "SELECT x, x IN (%1$s), x IN (%1$s UNION ALL SELECT NULL), x IN (%1$s AND x > 1) FROM t";
    assertThat(session.sql(tests.formatted(nested)).collect())
        .containsExactlyInAnyOrder(
            Row.of(1, true, true, false),
            Row.of(2, false, null, false),
            Row.of(3, false, null, false),
            Row.of(null, null, null, false));
  }

  @Test
  void tenThousandAlternatives() {
    String condition =
        IntStream.range(0, 10_000)
            .mapToObj(i -> "id = " + 2 * i)
            .collect(Collectors.joining(" OR "));
    assertThat(session.range(100).filter(condition).count()).isEqualTo(50);
  }
}
