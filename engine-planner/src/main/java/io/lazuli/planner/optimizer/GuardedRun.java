package io.lazuli.planner.optimizer;

import io.lazuli.planner.expr.Evaluator;
import io.lazuli.planner.optimizer.guards.GuardJoinKeys;
import io.lazuli.planner.optimizer.guards.GuardSubqueries;
import io.lazuli.planner.optimizer.guards.Steps;
import io.lazuli.planner.optimizer.rule.Plans;
import io.lazuli.planner.optimizer.rule.Rule;
import io.lazuli.planner.optimizer.sharing.UnshareLoneRecursion;
import io.lazuli.planner.optimizer.subqueries.SortAfterSubqueries;
import io.lazuli.planner.plan.LogicalPlan;
import io.lazuli.planner.plan.Shared;
import io.lazuli.planner.plan.WorkingTable;
import io.lazuli.planner.rewrite.FreshIds;
import io.lazuli.planner.rewrite.PlanSearch;
import io.lazuli.planner.settings.Config;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Optimizes a plan so that nothing is computed for a row that its guards reject. What a guard needs
 * to know is run on the way, as a step of its own, so the plan grows by a leaf and not by a copy.
 */
public final class GuardedRun implements Steps {
  private final Config config;
  private final Evaluator evaluator;
  private final UnaryOperator<LogicalPlan> run;
  private final Map<Long, LogicalPlan> sharedRows = new HashMap<>();
  private final Set<Long> finishedSteps = new HashSet<>();

  private GuardedRun(Config config, Evaluator evaluator, UnaryOperator<LogicalPlan> run) {
    this.config = config;
    this.evaluator = evaluator;
    this.run = run;
  }

  /**
   * The last step of a plan.
   *
   * @param run computes an optimized plan, and returns its rows as {@link Steps#preview} does
   */
  public static LogicalPlan optimize(
      LogicalPlan plan, Config config, Evaluator evaluator, UnaryOperator<LogicalPlan> run) {
    LogicalPlan sorted = new SortAfterSubqueries().apply(plan);
    // Only the whole plan shows how many readers a recursion has.
    return new GuardedRun(config, evaluator, run)
        .optimize(new UnshareLoneRecursion().apply(sorted), true);
  }

  @Override
  public LogicalPlan preview(LogicalPlan plan) {
    // Its join keys are checked where the query itself reads them.
    return readsRound(plan) ? plan : run(plan, false);
  }

  @Override
  public LogicalPlan share(Shared shared) {
    if (readsRound(shared)) {
      return shared;
    }
    LogicalPlan rows = sharedRows.get(shared.id());
    if (rows == null) {
      rows = run(shared.child(), true);
      sharedRows.put(shared.id(), rows);
    }
    return Plans.renamed(FreshIds.copy(rows), shared.output());
  }

  private LogicalPlan run(LogicalPlan plan, boolean checksKeys) {
    LogicalPlan rows = run.apply(optimize(plan, checksKeys));
    if (rows instanceof WorkingTable table) {
      finishedSteps.add(table.id());
    }
    return rows;
  }

  private LogicalPlan optimize(LogicalPlan plan, boolean checksKeys) {
    Rule keys = new GuardJoinKeys(this, key -> checksKeys);
    return Optimizer.optimizeGuarded(plan, config, evaluator, new GuardSubqueries(this), keys);
  }

  /** A part of a recursion's step has other rows in each round, so it cannot be run ahead. */
  private boolean readsRound(LogicalPlan plan) {
    return !finishedSteps.containsAll(PlanSearch.outerWorkingTables(plan));
  }
}
