package io.lazuli.spark;

import io.lazuli.exec.backend.Backend;
import io.lazuli.exec.backend.CacheLevel;
import io.lazuli.exec.backend.ReadRequest;
import io.lazuli.exec.backend.ResultBatches;
import io.lazuli.exec.backend.WriteRequest;
import io.lazuli.exec.operator.WriteTarget;
import io.lazuli.planner.plan.LogicalPlan;
import io.lazuli.planner.plan.Table;
import io.lazuli.planner.settings.Config;
import io.lazuli.planner.stages.ExplainMode;
import io.lazuli.spark.connect.Cluster;
import io.lazuli.spark.connect.Relations;
import io.lazuli.spark.files.Sources;
import io.lazuli.spark.files.Writes;
import io.lazuli.spark.sql.Translation;
import java.util.Locale;
import java.util.function.Supplier;
import org.apache.spark.connect.proto.AnalyzePlanRequest;
import org.apache.spark.connect.proto.AnalyzePlanRequest.Explain;
import org.jspecify.annotations.Nullable;

/** Translates each plan to SQL, and has one Spark session run it. */
final class SparkBackend implements Backend {
  private final Cluster cluster;
  private final Attempts attempts;
  private final ClusterCache cache;

  SparkBackend(Cluster cluster) {
    this.cluster = cluster;
    this.attempts = new Attempts(cluster);
    this.cache = new ClusterCache(cluster);
  }

  @Override
  public ResultBatches execute(LogicalPlan plan, Config config) {
    return attempts.rows(plan, config);
  }

  @Override
  public ResultBatches stream(LogicalPlan plan, Config config) {
    return attempts.stream(plan, config);
  }

  @Override
  public void discard(LogicalPlan plan, Config config) {
    attempts.write(plan, config, (query, send) -> send.accept(Writes.discarding(query.rows())));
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
    return attempts.with(
        plan,
        config,
        query ->
            (mode == ExplainMode.FORMATTED ? "== Spark SQL ==\n" + query.named() + "\n\n" : "")
                + plansOf(query, sparkMode));
  }

  @Override
  public Table open(ReadRequest request, Supplier<? extends Table> here, Config config) {
    return Sources.open(cluster, request, config);
  }

  @Override
  public void write(
      LogicalPlan plan, WriteRequest request, Supplier<WriteTarget> here, Config config) {
    Writes write = new Writes(request, config);
    attempts.write(plan, config, (query, send) -> write.run(cluster, query, send));
  }

  @Override
  public void cache(LogicalPlan plan, Config config, CacheLevel level) {
    attempts.with(
        plan,
        config,
        query -> {
          cache.add(plan, query, level);
          return query;
        });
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

  private String plansOf(Translation query, Explain.ExplainMode mode) {
    Explain.Builder explain =
        Explain.newBuilder()
            .setPlan(Relations.plan(Relations.sql(query.named())))
            .setExplainMode(mode);
    return cluster
        .under(
            query.settings(),
            () -> cluster.analyze(AnalyzePlanRequest.newBuilder().setExplain(explain)))
        .getExplain()
        .getExplainString();
  }
}
