package io.lazuli.spark;

import static io.lazuli.Functions.col;
import static io.lazuli.Functions.rand;
import static io.lazuli.spark.FramesOnSparkIT.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lazuli.DataFrame;
import io.lazuli.Session;
import io.lazuli.StorageLevel;
import io.lazuli.UserFunction;
import io.lazuli.errors.AnalysisException;
import io.lazuli.errors.DataException;
import io.lazuli.python.PythonCode;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Caching, settings, errors, cancellation and refusals on Spark. */
class SessionOnSparkIT {
  @AutoClose private final Twins twins = new Twins();
  private final Session spark = twins.spark;

  @Test
  void laterQueriesReadACachedFrame() {
    DataFrame cached = table(spark).filter("k > 0").withColumn("draw", rand()).cache();
    DataFrame later = cached.as("a").join(cached.as("b"), "id").groupBy("a.s").count();
    assertThat(cached.isCached()).isTrue();
    assertThat(later.explainString("simple").split("InMemoryTableScan")).hasSize(3);
    assertThat(later.count()).isEqualTo(3);
    cached.unpersist();
    assertThat(cached.isCached()).isFalse();
    assertThat(later.explainString("simple")).doesNotContain("InMemoryTableScan");
  }

  @Test
  void closingASessionFreesItsCache() {
    try (Session other = SparkServer.session().create()) {
      other.range(77).cache().count();
      assertThat(spark.range(77).explainString("simple")).contains("InMemoryTableScan");
    }
    assertThat(spark.range(77).explainString("simple")).doesNotContain("InMemoryTableScan");
  }

  @Test
  void settingsReachSparkAndExplainShowsTheSql() {
    DataFrame counts = table(spark).groupBy("k").count();
    assertThat(counts.withConfig("shuffle.partitions", 13).explainString("simple"))
        .contains(", 13)");
    assertThat(counts.explainString("formatted"))
        .contains("== Spark SQL ==", "== Physical Plan ==")
        .doesNotContain(", 13)");
  }

  @Test
  void concurrentQueriesKeepTheirOwnTimeZones() throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(4);
    try {
      List<Future<Integer>> hours = new ArrayList<>();
      for (int i = 0; i < 12; i++) {
        DataFrame frame =
            spark
                .range(1)
                .withConfig("timeZone", "+" + i)
                .selectExpr("hour(timestamp_seconds(id))");
        hours.add(threads.submit(() -> frame.first().getInt(0)));
      }
      for (int i = 0; i < 12; i++) {
        assertThat(hours.get(i).get()).isEqualTo(i);
      }
    } finally {
      threads.shutdownNow();
    }
  }

  @Test
  void aCallKeepsTheZoneThatItWasWrittenIn() {
    twins.assertSameRows(
        session ->
            hourIn(session.range(1), "+9").withConfig("timeZone", "UTC").selectExpr("hour + 1"));
    assertRefused(
        "timeZone",
        () -> hourIn(spark.range(1), "+9").union(hourIn(spark.range(1), "+3")).collect());
  }

  @Test
  void errorsKeepTheirClassAndKind() {
    assertThatThrownBy(() -> table(spark).selectExpr("1 / k").collect())
        .isInstanceOf(DataException.class)
        .hasMessageStartingWith("[DIVIDE_BY_ZERO]")
        .hasMessageNotContainingAny("ansi", "SELECT");
    assertThatThrownBy(() -> table(spark).selectExpr("1 / k").discard())
        .isInstanceOf(DataException.class);
    assertThatThrownBy(() -> table(spark).selectExpr("raise_error('no')").collect())
        .isInstanceOf(DataException.class)
        .hasMessage("[USER_RAISED_EXCEPTION] no");
  }

  @Test
  void aStorageLevelCarriesOver() {
    DataFrame cached = table(spark).persist(StorageLevel.DISK_ONLY);
    assertThat(cached.storageLevel()).isEqualTo(StorageLevel.DISK_ONLY);
    assertThat(cached.explainString("simple")).contains("StorageLevel(disk, 1 replicas)");
  }

  @Test
  void whatOnlyTheEmbeddedEngineHasIsRefusedByName() {
    DataFrame table = table(spark);
    assertRefused("history", spark::history);
    assertRefused("checkpoint", table::checkpoint);
    assertRefused("getNumPartitions", table::getNumPartitions);
    assertRefused("explain(\"analyze\")", () -> table.explain("analyze"));
    assertRefused("LIMIT and OFFSET", () -> table.offset(1).take(Integer.MAX_VALUE));
    assertThat(table.take(Integer.MAX_VALUE)).hasSize(20);
    assertRefused("repartitionByRange", () -> table.repartitionByRange(2, col("k").desc()).count());
  }

  @Test
  void aSubqueryThatSparkCannotPlanIsSentAsJoins() {
    DataFrame largest =
        spark.sql(
            """
            SELECT (SELECT max(b.id) FROM range(3) b WHERE EXISTS (
              SELECT 1 FROM range(3) c WHERE c.id = a.id AND c.id > b.id)) FROM range(3) a""");
    assertThat(largest.collect(Long.class)).containsExactlyInAnyOrder(null, 0L, 1L);
    largest.discard();
    largest.foreach(row -> {});
    assertThat(largest.cache().explainString("simple")).contains("InMemoryTableScan");
    assertThat(largest.na().drop().collect(Long.class)).containsExactlyInAnyOrder(0L, 1L);
  }

  @Test
  void soIsOneThatOnlyItsOptimizerRefuses() {
    DataFrame lone =
        spark.sql(
            """
            SELECT a.id FROM range(3) a ANTI JOIN range(3) b
            ON a.id = b.id AND EXISTS (SELECT 1 FROM range(2) c WHERE c.id = a.id AND c.id = b.id)""");
    assertThat(lone.collect(Long.class)).containsExactly(2L);
    try (Stream<Long> streamed = lone.stream(Long.class)) {
      assertThat(streamed).containsExactly(2L);
    }
    lone.discard();
    assertThat(lone.explainString("simple")).contains("Join");
    assertThat(lone.cache().count()).isEqualTo(1);
  }

  @Test
  void aGuardedSubqueryMayReadFromTwoQueriesOut() {
    twins.assertSameRows(
        session ->
            session.sql(
                "SELECT (SELECT max(b.id) FROM range(3) b WHERE EXISTS (SELECT 1 FROM range(3) c WHERE c.id = a.id + b.id)) FROM range(3) a"));
  }

  @Test
  void javaCodeIsRefusedByName() {
    DataFrame ids = spark.range(3);
    UserFunction twice = spark.udf().register(UserFunction.ofLong("twice", id -> 2 * id));
    assertRefused("`twice`", () -> ids.select(twice.apply(col("id").plus(1)).plus(1)).collect());
    assertRefused("`twice`", () -> spark.sql("SELECT sum(twice(id)) FROM range(3)").cache());
    assertRefused("foreachPartition", () -> ids.foreachPartition(rows -> {}));
    assertRefused("`map`", () -> ids.map(Long.class, Long.class, id -> id).count());
    assertRefused("`filter`", () -> ids.filter(Long.class, id -> id > 0).count());
  }

  @Test
  void aPythonFunctionIsRefusedByName() {
    PythonCode code = PythonCode.source("def same(x): return x");
    UserFunction same = spark.udf().register(code.scalar("same", "BIGINT"));
    assertRefused("`same`", () -> spark.range(3).select(same.apply(col("id"))).collect());
    assertRefused("`same`", () -> spark.sql("SELECT same(id) FROM range(3)").collect());
  }

  static void assertRefused(String name, Runnable action) {
    assertThatThrownBy(action::run)
        .isInstanceOf(AnalysisException.class)
        .hasMessageStartingWith("[" + Twins.REFUSED)
        .hasMessageContaining(name);
  }

  private static DataFrame hourIn(DataFrame ids, String zone) {
    return ids.withConfig("timeZone", zone).selectExpr("hour(timestamp_seconds(id)) AS hour");
  }
}
