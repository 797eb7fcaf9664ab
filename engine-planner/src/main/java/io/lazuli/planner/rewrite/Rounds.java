package io.lazuli.planner.rewrite;

import io.lazuli.planner.expr.Call;
import io.lazuli.planner.expr.Expression;
import io.lazuli.planner.expr.Routine;
import io.lazuli.planner.plan.LogicalPlan;
import io.lazuli.planner.plan.Shared;
import io.lazuli.planner.plan.WorkingTable;

/** Makes the step of a recursion into the plan of one round. */
public final class Rounds {
  private Rounds() {}

  /**
   * The step with random values of its own, but for those of a CTE from outside.
   *
   * @param round counted from 0
   */
  public static LogicalPlan redrawn(LogicalPlan step, int round) {
    if (step instanceof Shared && !PlanSearch.anyMatch(step, WorkingTable.class::isInstance)) {
      return step;
    }
    return step.mapChildren(child -> redrawn(child, round))
        .mapSubqueries(subquery -> redrawn(subquery, round))
        .mapExpressions(expression -> expression.transformUp(part -> redrawn(part, round)));
  }

  private static Expression redrawn(Expression part, int round) {
    return part instanceof Call call && call.routine().has(Routine.Trait.NON_DETERMINISTIC)
        ? new Call(call.routine().inRound(round), call.children(), call.type(), call.origin())
        : part;
  }
}
