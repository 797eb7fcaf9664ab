package io.lazuli.spark;

import io.lazuli.errors.DataException;
import io.lazuli.exec.backend.Backend;
import io.lazuli.exec.backend.CacheLevel;
import io.lazuli.exec.backend.ReadRequest;
import io.lazuli.exec.backend.ResultBatches;
import io.lazuli.exec.backend.WriteRequest;
import io.lazuli.exec.operator.WriteTarget;
import io.lazuli.exec.scan.MemoryTable;
import io.lazuli.planner.plan.LogicalPlan;
import io.lazuli.planner.plan.Table;
import io.lazuli.planner.settings.Config;
import io.lazuli.planner.stages.ExplainMode;
import io.lazuli.spark.connect.Cluster;
import io.lazuli.spark.connect.Relations;
import io.lazuli.spark.connect.Workspace;
import io.lazuli.spark.files.ClusterTable;
import io.lazuli.spark.files.Sources;
import io.lazuli.spark.files.Writes;
import io.lazuli.spark.sql.GuardedSteps;
import io.lazuli.spark.sql.Translation;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.spark.connect.proto.AnalyzePlanRequest;
import org.apache.spark.connect.proto.AnalyzePlanRequest.Explain;
import org.apache.spark.connect.proto.Command;
import org.jspecify.annotations.Nullable;

/** Translates each plan to SQL, and has one Spark session run it. */
final class SparkBackend implements Backend {
  private final Cluster cluster;
  private final Uploads uploads;
  private final ClusterCache cache;

  SparkBackend(Cluster cluster) {
    this.cluster = cluster;
    this.uploads = new Uploads(cluster);
    this.cache = new ClusterCache(cluster);
  }

  @Override
  public ResultBatches execute(LogicalPlan plan, Config config) {
    Translation query = translate(plan, config);
    return query.hasLeftRisks()
        ? new RestartingResult(rows(query), () -> rowsInSteps(plan, query))
        : rows(query);
  }

  /** A stream cannot take rows back, so if it might start over, all are computed first. */
  @Override
  public ResultBatches stream(LogicalPlan plan, Config config) {
    Translation query = translate(plan, config);
    if (!query.hasLeftRisks()) {
      return rows(query);
    }
    try (Workspace workspace = cluster.workspace(query.settings())) {
      workspace.keep("streamed", query.numbered());
      return workspace.rows("SELECT * FROM streamed");
    } catch (DataException failure) {
      return rowsInSteps(plan, query);
    }
  }

  @Override
  public void discard(LogicalPlan plan, Config config) {
    run(plan, config, (query, send) -> send.accept(Writes.discarding(query.rows())));
  }

  @Override
  public String explain(LogicalPlan plan, Config config, ExplainMode mode) {
    Explain.ExplainMode sparkMode =
        switch (mode) {
          case SIMPLE -> Explain.ExplainMode.EXPLAIN_MODE_SIMPLE;
          case FORMATTED -> Explain.ExplainMode.EXPLAIN_MODE_EXTENDED;
          case STAGES -> Explain.ExplainMode.EXPLAIN_MODE_FORMATTED;
          case COST -> Explain.ExplainMode.EXPLAIN_MODE_COST;
          case RULES, ANALYZE ->
              throw Backend.refusal(
                  "explain(\"" + mode.name().toLowerCase(Locale.ROOT) + "\")",
                  "its plans are in Spark's own web UI");
        };
    Translation query = translate(plan, config);
    Explain.Builder explain =
        Explain.newBuilder()
            .setPlan(Relations.plan(Relations.sql(query.named())))
            .setExplainMode(sparkMode);
    String plans =
        cluster
            .under(
                query.settings(),
                () -> cluster.analyze(AnalyzePlanRequest.newBuilder().setExplain(explain)))
            .getExplain()
            .getExplainString();
    return mode == ExplainMode.FORMATTED
        ? "== Spark SQL ==\n" + query.named() + "\n\n" + plans
        : plans;
  }

  @Override
  public Table open(ReadRequest request, Supplier<? extends Table> here, Config config) {
    return Sources.open(cluster, request, config);
  }

  @Override
  public void write(
      LogicalPlan plan, WriteRequest request, Supplier<WriteTarget> here, Config config) {
    Writes write = new Writes(request, config);
    run(plan, config, (query, send) -> write.run(cluster, query, send));
  }

  @Override
  public void cache(LogicalPlan plan, Config config, CacheLevel level) {
    cache.add(plan, translate(plan, config), level);
  }

  @Override
  public void uncache(LogicalPlan plan) {
    cache.remove(plan);
  }

  @Override
  public @Nullable CacheLevel cacheLevel(LogicalPlan plan) {
    return cache.levelOf(plan);
  }

  @Override
  public void clearCache() {
    cache.clear();
  }

  @Override
  public void close() {
    // Spark's cache outlives its sessions.
    cluster.close(cache::clear);
  }

  private ResultBatches rows(Translation query) {
    return cluster.rows(Relations.sql(query.numbered()), query.settings());
  }

  private ResultBatches rowsInSteps(LogicalPlan plan, Translation failed) {
    Map<String, String> settings = GuardedSteps.settingsFor(failed);
    try (Workspace steps = cluster.workspace(settings)) {
      return steps.rows(GuardedSteps.last(plan, this::viewOf, settings, steps).numbered());
    }
  }

  /** A write that fails publishes nothing, so it can start over like a {@link RestartingResult}. */
  private void run(
      LogicalPlan plan, Config config, BiConsumer<Translation, Consumer<Command>> write) {
    Translation query = translate(plan, config);
    try {
      write.accept(query, command -> cluster.write(command, query.settings()));
    } catch (DataException failure) {
      if (!query.hasLeftRisks()) {
        throw failure;
      }
      Map<String, String> settings = GuardedSteps.settingsFor(query);
      try (Workspace steps = cluster.workspace(settings)) {
        write.accept(GuardedSteps.last(plan, this::viewOf, settings, steps), steps::write);
      }
    }
  }

  /** Nothing is uploaded until the whole plan is known to have a translation. */
  private Translation translate(LogicalPlan plan, Config config) {
    Translation query = Translation.of(plan, this::viewOf, config);
    for (Table table : query.tables()) {
      if (table instanceof MemoryTable rows) {
        uploads.send(rows);
      }
    }
    return query;
  }

  private String viewOf(Table table) {
    if (table instanceof MemoryTable rows) {
      return uploads.viewOf(rows);
    }
    if (table instanceof ClusterTable files && files.isOn(cluster)) {
      return files.view();
    }
    throw Backend.refusal("Reading " + table.describe(), "another session opened it");
  }
}
