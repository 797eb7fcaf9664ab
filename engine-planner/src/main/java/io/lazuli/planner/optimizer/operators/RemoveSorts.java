package io.lazuli.planner.optimizer.operators;

import io.lazuli.planner.expr.Literal;
import io.lazuli.planner.expr.SortOrder;
import io.lazuli.planner.optimizer.rule.Plans;
import io.lazuli.planner.optimizer.rule.Rule;
import io.lazuli.planner.optimizer.rule.SortedRows;
import io.lazuli.planner.plan.Aggregate;
import io.lazuli.planner.plan.Expand;
import io.lazuli.planner.plan.Filter;
import io.lazuli.planner.plan.Join;
import io.lazuli.planner.plan.LogicalPlan;
import io.lazuli.planner.plan.Project;
import io.lazuli.planner.plan.Sort;
import java.util.List;

/**
 * Removes a sort whose order nobody can see.
 *
 * <pre>
 * Aggregate [count(*)]
 *   Sort [delay]          =>    Aggregate [count(*)]
 * </pre>
 */
public final class RemoveSorts implements Rule {
  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    if (plan instanceof Sort sort) {
      List<SortOrder> orders =
          sort.orders().stream().filter(order -> !(order.key() instanceof Literal)).toList();
      if (orders.isEmpty() || Plans.maxRows(sort.child()) <= 1) {
        return sort.child();
      }
      if (orders.size() < sort.orders().size()) {
        return new Sort(orders, sort.global(), sort.child());
      }
    }
    boolean ignoresOrder =
        (plan instanceof Join join && !SortedRows.onlyAddsValues(join))
            || (plan instanceof Sort sort && sort.global())
            || (plan instanceof Aggregate && !Plans.dependsOnRowOrder(plan));
    if (!ignoresOrder) {
      return plan;
    }
    LogicalPlan rewritten = plan.mapChildren(RemoveSorts::unsorted);
    return rewritten != plan && Plans.isDeterministic(plan) ? rewritten : plan;
  }

  private static LogicalPlan unsorted(LogicalPlan plan) {
    if (plan instanceof Sort sort) {
      return sort.child();
    }
    // Ids and random numbers are handed out in the order of the rows.
    return (plan instanceof Project || plan instanceof Filter || plan instanceof Expand)
            && Plans.isDeterministic(plan)
        ? plan.mapChildren(RemoveSorts::unsorted)
        : plan;
  }
}
