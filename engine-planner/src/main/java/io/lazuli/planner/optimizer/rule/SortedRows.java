package io.lazuli.planner.optimizer.rule;

import io.lazuli.planner.expr.Attribute;
import io.lazuli.planner.expr.Expression;
import io.lazuli.planner.expr.Lists;
import io.lazuli.planner.expr.Literal;
import io.lazuli.planner.expr.SortOrder;
import io.lazuli.planner.expr.Subquery;
import io.lazuli.planner.functions.environment.Environment;
import io.lazuli.planner.plan.Assignment;
import io.lazuli.planner.plan.Expand;
import io.lazuli.planner.plan.Filter;
import io.lazuli.planner.plan.Generate;
import io.lazuli.planner.plan.Join;
import io.lazuli.planner.plan.JoinType;
import io.lazuli.planner.plan.Limit;
import io.lazuli.planner.plan.LogicalPlan;
import io.lazuli.planner.plan.Project;
import io.lazuli.planner.plan.Scan;
import io.lazuli.planner.plan.Shared;
import io.lazuli.planner.plan.Sort;
import io.lazuli.types.AtomicType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows a sort's order up through the operators that users expect to keep it. */
public final class SortedRows {
  private SortedRows() {}

  /** Whether a plan's rows come in an order that a sort gave them. */
  public static boolean areGivenBy(LogicalPlan plan) {
    LogicalPlan source = plan;
    while (keepsOrder(source)) {
      source = source.children().get(0);
    }
    return (source instanceof Sort sort && sort.global())
        || (source instanceof Scan scan && scan.table().isSorted());
  }

  /** A sort of the plan by the order that it should have, if any. It may return more columns. */
  public static @Nullable Sort sortOf(LogicalPlan plan) {
    if (plan instanceof Sort sort) {
      return withStableKeys(sort);
    }
    if (plan instanceof Scan scan && scan.table().isSorted()) {
      // The cache of a sorted frame may lack the keys, but each row's place stands for them.
      Assignment place = Plans.named("place", Environment.rowId());
      return new Sort(
          thenBy(List.of(), place.target()), true, Plans.extended(scan, List.of(place)));
    }
    Sort below = keepsOrder(plan) ? sortOf(plan.children().get(0)) : null;
    return below == null ? null : through(plan, below);
  }

  /** A join with one row, as of a scalar subquery, keeps the order of the other side. */
  public static boolean onlyAddsValues(Join join) {
    return join.type() == JoinType.INNER && Plans.maxRows(join.right()) <= 1;
  }

  private static boolean keepsOrder(LogicalPlan node) {
    return node instanceof Project
        || node instanceof Filter
        || node instanceof Limit
        || node instanceof Generate
        || node instanceof Expand
        || node instanceof Shared
        || (node instanceof Join join && onlyAddsValues(join));
  }

  private static @Nullable Sort through(LogicalPlan node, Sort below) {
    if (node instanceof Project project) {
      List<Assignment> keys = Plans.kept(keysDropped(project, below));
      return new Sort(
          below.orders(),
          below.global(),
          new Project(Lists.concat(project.columns(), keys), below.child()));
    } else if (node instanceof Expand expand) {
      return throughExpand(expand, below);
    } else if (node instanceof Shared && !below.output().equals(node.output())) {
      return null; // No reader may add a column to shared rows.
    }
    List<SortOrder> orders =
        node instanceof Generate generate
            ? thenBy(below.orders(), generate.position())
            : below.orders();
    List<LogicalPlan> inputs = new ArrayList<>(node.children());
    inputs.set(0, below.child());
    return new Sort(orders, below.global(), node.withChildren(inputs));
  }

  private static Sort throughExpand(Expand expand, Sort below) {
    List<Attribute> keys = keysDropped(expand, below);
    Attribute copy = Attribute.fresh("copy", AtomicType.INT, false);
    List<List<Expression>> projections = new ArrayList<>();
    for (List<Expression> projection : expand.projections()) {
      List<Expression> added = Lists.concat(keys, List.of(Literal.of(projections.size())));
      projections.add(Lists.concat(projection, added));
    }
    List<Attribute> output = Lists.concat(expand.output(), Lists.concat(keys, List.of(copy)));
    return new Sort(
        thenBy(below.orders(), copy),
        below.global(),
        new Expand(output, projections, below.child()));
  }

  /** A key that would be drawn anew, or has a subquery itself, becomes a column. */
  private static Sort withStableKeys(Sort sort) {
    List<Assignment> computed = new ArrayList<>();
    List<SortOrder> orders = new ArrayList<>();
    for (SortOrder order : sort.orders()) {
      if (order.key().isDeterministic() && !order.key().anyMatch(Subquery.class::isInstance)) {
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

  private static List<Attribute> keysDropped(LogicalPlan node, Sort below) {
    List<Attribute> dropped = new ArrayList<>(Plans.references(below));
    dropped.retainAll(Plans.outputSet(below)); // The rest belong to an outer query.
    dropped.removeAll(Plans.outputSet(node));
    return dropped;
  }

  private static List<SortOrder> thenBy(List<SortOrder> orders, Attribute column) {
    return Lists.concat(orders, List.of(new SortOrder(column, true, true)));
  }
}
