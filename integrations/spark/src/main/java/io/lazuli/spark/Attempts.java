package io.lazuli.spark;

import io.lazuli.errors.AnalysisException;
import io.lazuli.errors.DataException;
import io.lazuli.exec.backend.Backend;
import io.lazuli.exec.backend.ResultBatches;
import io.lazuli.exec.scan.MemoryTable;
import io.lazuli.planner.plan.LogicalPlan;
import io.lazuli.planner.plan.Table;
import io.lazuli.planner.settings.Config;
import io.lazuli.spark.connect.Cluster;
import io.lazuli.spark.connect.Relations;
import io.lazuli.spark.connect.SparkErrors;
import io.lazuli.spark.connect.Workspace;
import io.lazuli.spark.files.ClusterTable;
import io.lazuli.spark.sql.GuardedSteps;
import io.lazuli.spark.sql.Translation;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.spark.connect.proto.Command;

/**
 * Gives Spark a plan in up to three forms. The first is as written. If Spark will not plan a
 * subquery, the second has joins for them all. If either fails on a value that a guard might have
 * kept out, the last is {@link GuardedSteps}.
 */
final class Attempts {
  private final Cluster cluster;
  private final Uploads uploads;

  Attempts(Cluster cluster) {
    this.cluster = cluster;
    this.uploads = new Uploads(cluster);
  }

  ResultBatches rows(LogicalPlan plan, Config config) {
    return opened(
        plan,
        config,
        query ->
            query.hasLeftRisks()
                ? new RestartingResult(
                    rows(query), DataException.class::isInstance, () -> rowsInSteps(plan, query))
                : rows(query));
  }

  /** A stream cannot take rows back, so if it might start over, all are computed first. */
  ResultBatches stream(LogicalPlan plan, Config config) {
    return opened(
        plan, config, query -> query.hasLeftRisks() ? keptRows(plan, query) : rows(query));
  }

  /**
   * A write that fails publishes nothing, so it can start over.
   *
   * @param write makes a command of a query, and gives it to the sender
   */
  void write(LogicalPlan plan, Config config, BiConsumer<Translation, Consumer<Command>> write) {
    with(
        plan,
        config,
        query -> {
          try {
            write.accept(query, command -> cluster.write(command, query.settings()));
          } catch (DataException failure) {
            if (!query.hasLeftRisks()) {
              throw failure;
            }
            try (Workspace steps = cluster.workspace(GuardedSteps.settingsFor(query))) {
              write.accept(GuardedSteps.last(plan, this::viewOf, query, steps), steps::write);
            }
          }
          return query;
        });
  }

  /** Does something with the plan as one query. Spark analyses it before it runs a job. */
  <T> T with(LogicalPlan plan, Config config, Function<Translation, T> action) {
    try {
      return action.apply(uploaded(Translation.of(plan, this::viewOf, config)));
    } catch (AnalysisException refusal) {
      if (!SparkErrors.refusesSubquery(refusal)) {
        throw refusal;
      }
      return action.apply(asJoins(plan, config));
    }
  }

  /** Spark's optimizer refuses some subqueries too, after it has sent the schema. */
  private ResultBatches opened(
      LogicalPlan plan, Config config, Function<Translation, ResultBatches> open) {
    return new RestartingResult(
        with(plan, config, open),
        SparkErrors::refusesSubquery,
        () -> open.apply(asJoins(plan, config)));
  }

  private Translation asJoins(LogicalPlan plan, Config config) {
    return uploaded(Translation.asJoins(plan, this::viewOf, config));
  }

  private ResultBatches rows(Translation query) {
    return cluster.rows(Relations.sql(query.numbered()), query.settings());
  }

  private ResultBatches keptRows(LogicalPlan plan, Translation query) {
    try (Workspace workspace = cluster.workspace(query.settings())) {
      workspace.keep("streamed", query.numbered());
      return workspace.rows("SELECT * FROM streamed");
    } catch (DataException failure) {
      return rowsInSteps(plan, query);
    }
  }

  private ResultBatches rowsInSteps(LogicalPlan plan, Translation failed) {
    try (Workspace steps = cluster.workspace(GuardedSteps.settingsFor(failed))) {
      return steps.rows(GuardedSteps.last(plan, this::viewOf, failed, steps).numbered());
    }
  }

  /** Nothing is uploaded until the whole plan is known to have a translation. */
  private Translation uploaded(Translation query) {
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
