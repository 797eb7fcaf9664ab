package io.lazuli.spark.sql;

import io.lazuli.planner.optimizer.guards.Steps;
import io.lazuli.planner.plan.LogicalPlan;
import io.lazuli.planner.plan.Shared;
import io.lazuli.planner.plan.WorkingTable;
import io.lazuli.planner.rewrite.PlanSearch;
import java.util.Optional;
import java.util.function.Function;

/**
 * Within one query, a guard holds a copy of what it needs to know. Nested copies multiply, so there
 * is a limit to their size.
 */
final class Copies implements Steps {
  private static final int MAX_JOINS = 16;

  private static final class TooLargeException extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  /** What a rewrite makes of a node with copies, unless Spark could not take them. */
  static Optional<LogicalPlan> attempt(LogicalPlan node, Function<Steps, LogicalPlan> rewrite) {
    // Spark lets a recursion's step read the last round only once, and no outer column.
    if (PlanSearch.anyMatch(node, WorkingTable.class::isInstance)) {
      return Optional.empty();
    }
    try {
      return Optional.of(checked(rewrite.apply(new Copies())));
    } catch (TooLargeException e) {
      return Optional.empty();
    }
  }

  @Override
  public LogicalPlan preview(LogicalPlan plan) {
    return checked(plan);
  }

  @Override
  public LogicalPlan share(Shared shared) {
    return shared;
  }

  private static LogicalPlan checked(LogicalPlan plan) {
    if (joinCount(plan) > MAX_JOINS) {
      throw new TooLargeException();
    }
    return plan;
  }

  private static int joinCount(LogicalPlan plan) {
    int count = Math.max(0, plan.children().size() - 1);
    for (LogicalPlan child : plan.children()) {
      count += joinCount(child);
    }
    return count;
  }
}
