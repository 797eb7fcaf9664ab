package io.lazuli.planner.optimizer.guards;

import io.lazuli.planner.optimizer.rule.Plans;
import io.lazuli.planner.plan.LogicalPlan;
import io.lazuli.planner.plan.Shared;

/** Gives a guard the rows of a part of the query, by running that part first or by copying it. */
public interface Steps {
  /**
   * The rows of a plan whose input the query reads again. If they have been computed, they are a
   * {@link WorkingTable}, or {@link Values} if there are none.
   */
  LogicalPlan preview(LogicalPlan plan);

  /** A plan that gives the same rows wherever it is read. */
  LogicalPlan share(Shared shared);

  /** Meets each node before its inputs, and may put a recursion's rows in its place. */
  default LogicalPlan unroll(LogicalPlan node) {
    return node;
  }

  /** Shares just the operators whose rows may vary, so that the joins above them stay open. */
  default LogicalPlan repeatable(LogicalPlan plan) {
    if (Plans.isRepeatable(plan)) {
      return plan;
    } else if (plan instanceof Shared shared) {
      return share(shared);
    }
    return Plans.mayVary(plan)
        ? share(new Shared(Shared.freshId(), plan))
        : plan.mapChildren(this::repeatable);
  }
}
