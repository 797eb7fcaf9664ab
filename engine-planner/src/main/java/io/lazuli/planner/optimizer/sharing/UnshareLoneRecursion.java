package io.lazuli.planner.optimizer.sharing;

import io.lazuli.planner.optimizer.rule.Rule;
import io.lazuli.planner.plan.LogicalPlan;
import io.lazuli.planner.plan.RecursiveUnion;
import io.lazuli.planner.plan.Shared;
import io.lazuli.planner.rewrite.PlanSearch;
import java.util.HashMap;
import java.util.Map;

/**
 * Drops the sharing of a recursion that has only one reader. A shared subplan is computed in full,
 * whereas a LIMIT above may be all that ends the recursion.
 *
 * <pre>
 * Limit 5                        Limit 5
 *   Shared #1              =>      RecursiveUnion
 *     RecursiveUnion
 * </pre>
 */
public final class UnshareLoneRecursion implements Rule {
  @Override
  public boolean isRequired() {
    return true;
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    if (!hasRecursion(plan)) {
      return plan;
    }
    Map<Long, Integer> readers = new HashMap<>();
    count(plan, 1, readers);
    return unshare(plan, readers);
  }

  private static void count(LogicalPlan plan, int reads, Map<Long, Integer> readers) {
    if (plan instanceof Shared shared) {
      readers.merge(shared.id(), reads, Integer::sum);
    }
    plan.subqueries().forEach(subquery -> count(subquery, reads, readers));
    if (plan instanceof RecursiveUnion recursion) {
      count(recursion.anchor(), reads, readers);
      count(recursion.step(), 2, readers); // Each round reads it anew.
    } else {
      plan.children().forEach(child -> count(child, reads, readers));
    }
  }

  private static LogicalPlan unshare(LogicalPlan plan, Map<Long, Integer> readers) {
    if (plan instanceof Shared shared
        && readers.getOrDefault(shared.id(), 0) == 1
        && hasRecursion(shared)) {
      return unshare(shared.child(), readers);
    }
    return plan.mapChildren(child -> unshare(child, readers))
        .mapSubqueries(subquery -> unshare(subquery, readers));
  }

  private static boolean hasRecursion(LogicalPlan plan) {
    return PlanSearch.anyMatch(plan, RecursiveUnion.class::isInstance);
  }
}
