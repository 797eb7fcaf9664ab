package io.lazuli.planner.optimizer.subqueries;

import io.lazuli.planner.expr.Expression;
import io.lazuli.planner.expr.Lists;
import io.lazuli.planner.expr.Subquery;
import io.lazuli.planner.optimizer.rule.Plans;
import io.lazuli.planner.optimizer.rule.SortedRows;
import io.lazuli.planner.plan.Assignment;
import io.lazuli.planner.plan.LogicalPlan;
import io.lazuli.planner.plan.Project;
import io.lazuli.planner.plan.Sort;
import java.util.List;
import java.util.function.Predicate;

/**
 * Sorts again after a filter or projection of sorted rows whose subquery will become a join. Such
 * an operator keeps the order of its rows, but a join does not. The first sort is usually removed
 * later, as one whose order nobody can see.
 *
 * <pre>
 * Filter [day IN (SELECT ..)]         Sort [delay]
 *   Sort [delay]                =>      Filter [day IN (SELECT ..)]
 *                                         Sort [delay]
 * </pre>
 */
public final class SortAfterSubqueries {
  private final Predicate<LogicalPlan> reordersAnyway;

  public SortAfterSubqueries() {
    this(node -> false);
  }

  /**
   * @param reordersAnyway the nodes at which even an uncorrelated scalar subquery loses the order
   */
  public SortAfterSubqueries(Predicate<LogicalPlan> reordersAnyway) {
    this.reordersAnyway = reordersAnyway;
  }

  public LogicalPlan apply(LogicalPlan plan) {
    LogicalPlan node = plan.mapChildren(this::apply).mapSubqueries(this::apply);
    if (!losesOrder(node)) {
      return node;
    }
    if (node instanceof Project project) {
      return inProject(project);
    }
    Sort sort = SortedRows.sortOf(node);
    return sort == null ? node : Plans.withOutput(node.output(), sort);
  }

  private boolean losesOrder(LogicalPlan node) {
    if (!Decorrelate.isRowWise(node)
        || node.expressions().stream().noneMatch(Decorrelate::hasSubquery)) {
      return false;
    }
    return node.expressions().stream().anyMatch(SortAfterSubqueries::joinsManyRows)
        || reordersAnyway.test(node);
  }

  private static boolean joinsManyRows(Expression expression) {
    return expression.anyMatch(
        part ->
            part instanceof Subquery subquery
                && (subquery.kind() != Subquery.Kind.SCALAR || !subquery.correlated().isEmpty()));
  }

  /** The other columns stay above the sort, where ids follow its order and a limit spares rows. */
  private static LogicalPlan inProject(Project project) {
    Sort sort = SortedRows.sortOf(project.child());
    if (sort == null) {
      return project;
    }
    List<Assignment> early =
        project.columns().stream()
            .filter(column -> Decorrelate.hasSubquery(column.value()))
            .distinct()
            .toList();
    return new Project(
        Lists.map(
            project.columns(),
            column -> early.contains(column) ? Assignment.keep(column.target()) : column),
        sort.withChild(Plans.extended(sort.child(), early)));
  }
}
