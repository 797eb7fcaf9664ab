package io.lazuli.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.lazuli.DataFrame;
import io.lazuli.QueryHandle;
import io.lazuli.Session;
import io.lazuli.errors.QueryCancelledException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Whenever a query is cancelled, its jobs stop and it leaves no rows. The server has two threads,
 * so a later query ends only if an endless job was stopped. The property {@code
 * lazuli.spark.moments} sets how many moments each test tries.
 */
@Timeout(600)
class CancellingOnSparkIT {
  private static final int MOMENTS = Integer.getInteger("lazuli.spark.moments", 10);

  @AutoClose private final Session spark = SparkServer.session().create();
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"write", "shuffle and write", "shuffle and collect"})
  void aJobStopsWheneverItIsCancelled(String work) throws Exception {
    for (int moment = 0; moment < MOMENTS; moment++) {
      DataFrame rows = work.equals("write") ? endless(spark) : endless(spark).distinct();
      Path output = folder.resolve("out" + moment);
      Runnable action =
          work.endsWith("write") ? () -> rows.write().parquet(output.toString()) : rows::collect;
      // Spark submits the first job some tens of milliseconds after it gets the plan.
      Throwable outcome =
          cancelledAfter(Duration.ofMillis(150).multipliedBy(moment).dividedBy(MOMENTS), action);
      assertThat(outcome).isInstanceOf(QueryCancelledException.class);
      assertThat(spark.range(5).collect()).hasSize(5);
      assertThat(published(output)).isEmpty();
    }
  }

  @Test
  void aQueryStopsInAnyOfItsSteps() throws Exception {
    endless(spark).createTempView("endless");
    // The first try fails at its subquery, before it reads a row.
    DataFrame rows = spark.sql(StepsOnSparkIT.inSteps("SELECT * FROM endless"));
    for (int moment = 1; moment <= MOMENTS; moment += 2) {
      Duration delay = Duration.ofSeconds(2).multipliedBy(moment).dividedBy(MOMENTS);
      assertThat(cancelledAfter(delay, rows::collect)).isInstanceOf(QueryCancelledException.class);
      assertThat(spark.range(5).collect()).hasSize(5);
    }
  }

  @Test
  void aCancelledWriteLeavesNoRowsAndOneThatReturnsLeavesAll() throws Exception {
    DataFrame rows = spark.range(0, 8, 1, 4).selectExpr("id", "id % 2 AS half");
    Duration whole = Duration.ZERO;
    for (String name : List.of("cold", "warm")) {
      Instant start = Instant.now();
      rows.write().partitionBy("half").json(folder.resolve(name).toString());
      whole = Duration.between(start, Instant.now());
    }
    for (int moment = 0; moment <= MOMENTS; moment++) {
      Path output = folder.resolve("out" + moment);
      Throwable outcome =
          cancelledAfter(
              whole.multipliedBy(moment).dividedBy(MOMENTS),
              () -> rows.write().partitionBy("half").json(output.toString()));
      if (outcome == null) {
        assertThat(published(output)).hasSize(8);
      } else {
        assertThat(outcome).isInstanceOf(QueryCancelledException.class);
        assertThat(published(output)).isEmpty();
      }
    }
  }

  @Test
  void cancellingOneQuerySparesTheOthers() throws Exception {
    Path output = folder.resolve("out");
    Future<Void> write = spark.runAsync(() -> endless(spark).write().parquet(output.toString()));
    awaitTask(output, write);
    QueryHandle first = spark.queries().get(0);
    // It has other settings, which a running write does not hold up.
    try (Stream<Long> waiting = spark.range(3).withConfig("timeZone", "+1").stream(Long.class)) {
      first.cancel();
      assertThat(waiting).containsExactly(0L, 1L, 2L);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"handle", "session", "time-out"})
  void aRunningWriteStops(String how) throws Exception {
    Path output = folder.resolve("out");
    try (Session other = SparkServer.session().create()) {
      DataFrame rows =
          how.equals("time-out")
              ? endless(other).withTimeout(Duration.ofSeconds(1))
              : endless(other);
      Future<Void> write = other.runAsync(() -> rows.write().parquet(output.toString()));
      awaitTask(output, write);
      if (how.equals("handle")) {
        other.queries().forEach(QueryHandle::cancel);
      } else if (how.equals("session")) {
        other.stop();
      }
      assertThatThrownBy(write::get).hasCauseInstanceOf(QueryCancelledException.class);
    }
    assertThat(spark.range(5).count()).isEqualTo(5);
    assertThat(published(output)).isEmpty();
  }

  @Test
  void closingAStreamStopsItsJob() {
    try (Stream<Long> ids = huge(spark).filter("id = 0 OR xxhash64(id) = 0").stream(Long.class)) {
      assertThat(ids.findFirst()).contains(0L);
    }
    assertThat(spark.range(5).count()).isEqualTo(5);
  }

  @ParameterizedTest
  @ValueSource(strings = {"error", "ignore", "overwrite"})
  void theFolderThatAStoppedWriteLeavesIsNoObstacle(String mode) throws IOException {
    spark.range(3).write().mode(mode).json(folder.toString());
    assertThat(published(folder)).hasSize(3);
  }

  @Test
  void theFolderOfARunningWriteIsOne() throws IOException {
    Files.createDirectory(folder.resolve("_temporary"));
    assertThatThrownBy(() -> spark.range(3).write().json(folder.toString()))
        .hasMessageStartingWith("[PATH_ALREADY_EXISTS]");
  }

  @Test
  void aWriteToATakenPathRunsNoStage() {
    spark.range(3).write().json(folder.toString());
    DataFrame failing = spark.range(3).selectExpr("string(raise_error('It ran.'))").distinct();
    failing.write().mode("ignore").json(folder.toString());
    assertThatThrownBy(() -> failing.write().json(folder.toString()))
        .hasMessageStartingWith("[PATH_ALREADY_EXISTS]");
    assertThatThrownBy(() -> failing.write().mode("overwrite").json(folder.toString()))
        .hasMessageContaining("An atomic overwrite");
  }

  /** What the action throws, or null if it returns. */
  private Throwable cancelledAfter(Duration delay, Runnable action) throws Exception {
    Future<Throwable> outcome = CompletableFuture.supplyAsync(() -> catchThrowable(action::run));
    while (spark.queries().isEmpty() && !outcome.isDone()) {
      Thread.sleep(1);
    }
    Thread.sleep(delay.toMillis());
    spark.queries().forEach(QueryHandle::cancel);
    return outcome.get();
  }

  private static DataFrame huge(Session session) {
    return session.range(0, 100_000_000_000L, 1, 2_000);
  }

  private static DataFrame endless(Session session) {
    return session.range(0, Long.MAX_VALUE, 1, 2).filter("xxhash64(id) = 0");
  }

  private static void awaitTask(Path output, Future<?> write) throws InterruptedException {
    while (!Files.exists(output.resolve("_temporary/0/_temporary")) && !write.isDone()) {
      Thread.sleep(20);
    }
  }

  /** The lines of the files that a reader would see. A killed task may be deleting its own. */
  private static List<String> published(Path path) throws IOException {
    if (Files.isRegularFile(path)) {
      return Files.readAllLines(path, StandardCharsets.ISO_8859_1);
    }
    List<String> lines = new ArrayList<>();
    if (Files.exists(path)) {
      try (Stream<Path> entries = Files.list(path)) {
        for (Path entry : entries.toList()) {
          if (!entry.getFileName().toString().matches("[_.].*")) {
            lines.addAll(published(entry));
          }
        }
      }
    }
    return lines;
  }
}
