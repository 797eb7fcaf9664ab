package io.lazuli.planner.optimizer.subqueries;

import io.lazuli.planner.expr.Attribute;
import io.lazuli.planner.expr.Expression;
import io.lazuli.planner.expr.Lists;
import io.lazuli.planner.expr.SortOrder;
import io.lazuli.planner.expr.Subquery;
import io.lazuli.planner.functions.environment.Environment;
import io.lazuli.planner.optimizer.rule.Plans;
import io.lazuli.planner.plan.Assignment;
import io.lazuli.planner.plan.Generate;
import io.lazuli.planner.plan.Limit;
import io.lazuli.planner.plan.LogicalPlan;
import io.lazuli.planner.plan.Project;
import io.lazuli.planner.plan.Scan;
import io.lazuli.planner.plan.Shared;
import io.lazuli.planner.plan.Sort;
import io.lazuli.planner.plan.UnaryPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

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

  /** Whether a plan's rows come in an order that a sort gave them. */
  public static boolean isSorted(LogicalPlan plan) {
    Sort sort = sortOf(plan);
    return sort != null && sort.global();
  }

  public LogicalPlan apply(LogicalPlan plan) {
    LogicalPlan node = plan.mapChildren(this::apply).mapSubqueries(this::apply);
    if (!losesOrder(node)) {
      return node;
    }
    if (node instanceof Project project) {
      return inProject(project);
    }
    Sort sort = sortOf(node);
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
    Sort sort = sortOf(project.child());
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

  /** A sort of the plan by the order that it has, if any. It may return more columns. */
  private static @Nullable Sort sortOf(LogicalPlan plan) {
    if (plan instanceof Sort sort) {
      return withStableKeys(sort);
    }
    if (plan instanceof Scan scan && scan.table().isSorted()) {
      // The cache of a sorted frame may lack the keys, but each row's place stands for them.
      Assignment place = Plans.named("place", Environment.rowId());
      return new Sort(List.of(rising(place.target())), true, Plans.extended(scan, List.of(place)));
    }
    if (!(Decorrelate.isRowWise(plan) || plan instanceof Limit || plan instanceof Shared)) {
      return null;
    }
    UnaryPlan node = (UnaryPlan) plan;
    Sort below = sortOf(node.child());
    // No reader may add a column to shared rows.
    if (below == null || (node instanceof Shared && !below.output().equals(node.output()))) {
      return null;
    }
    List<SortOrder> orders = below.orders();
    if (node instanceof Generate generate) {
      orders = Lists.concat(orders, List.of(rising(generate.position())));
    }
    LogicalPlan rows =
        node instanceof Project project
            ? passingKeys(project, below)
            : node.withChild(below.child());
    return new Sort(orders, below.global(), rows);
  }

  /** A key that would be drawn anew, or has a subquery itself, becomes a column. */
  private static Sort withStableKeys(Sort sort) {
    List<Assignment> computed = new ArrayList<>();
    List<SortOrder> orders = new ArrayList<>();
    for (SortOrder order : sort.orders()) {
      if (order.key().isDeterministic() && !Decorrelate.hasSubquery(order.key())) {
        orders.add(order);
      } else {
        Assignment column = Plans.named("key", order.key());
        computed.add(column);
        orders.add(order.map(key -> column.target()));
      }
    }
    LogicalPlan first = new Sort(orders, sort.global(), Plans.extended(sort.child(), computed));
    return new Sort(orders, sort.global(), first);
  }

  private static Project passingKeys(Project project, Sort below) {
    List<Attribute> missing = new ArrayList<>(Plans.references(below));
    missing.retainAll(Plans.outputSet(below)); // The rest belong to an outer query.
    missing.removeAll(Plans.outputSet(project));
    return new Project(Lists.concat(project.columns(), Plans.kept(missing)), below.child());
  }

  private static SortOrder rising(Attribute column) {
    return new SortOrder(column, true, true);
  }
}
