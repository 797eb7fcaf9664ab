package io.lazuli.planner.optimizer.operators;

import io.lazuli.planner.optimizer.rule.Plans;
import io.lazuli.planner.optimizer.rule.Rule;
import io.lazuli.planner.optimizer.rule.SortedRows;
import io.lazuli.planner.plan.Aggregate;
import io.lazuli.planner.plan.Expand;
import io.lazuli.planner.plan.LogicalPlan;
import io.lazuli.planner.plan.Sort;

/**
 * Sorts again after an unpivot of sorted rows. It runs a batch at a time, one projection after
 * another, which copies nothing but parts a row from its other copies.
 *
 * <pre>
 * Expand [day, 'low', low], [day, 'high', high]        Sort [day, copy]
 *   Sort [day]                                    =>     Expand [.., 0 AS copy], [.., 1 AS copy]
 *                                                          Sort [day]
 * </pre>
 */
public final class SortAfterExpand implements Rule {
  @Override
  public boolean isRequired() {
    return true;
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    // Each group of a rollup comes from one projection, and so has its rows in order.
    if (plan instanceof Aggregate aggregate && aggregate.child() instanceof Expand) {
      return plan.mapChildren(expand -> expand.mapChildren(this::apply));
    }
    LogicalPlan node = plan.mapChildren(this::apply);
    Sort sort = node instanceof Expand ? SortedRows.sortOf(node) : null;
    return sort == null ? node : Plans.withOutput(node.output(), sort);
  }
}
