package io.lazuli.planner.optimizer.subqueries;

import io.lazuli.planner.expr.And;
import io.lazuli.planner.expr.Attribute;
import io.lazuli.planner.expr.Expression;
import io.lazuli.planner.expr.Lists;
import io.lazuli.planner.expr.Literal;
import io.lazuli.planner.expr.Subquery;
import io.lazuli.planner.optimizer.rule.FilterSplit;
import io.lazuli.planner.optimizer.rule.JoinTerms;
import io.lazuli.planner.optimizer.rule.Plans;
import io.lazuli.planner.optimizer.rule.Rule;
import io.lazuli.planner.plan.Assignment;
import io.lazuli.planner.plan.Filter;
import io.lazuli.planner.plan.Generate;
import io.lazuli.planner.plan.Join;
import io.lazuli.planner.plan.JoinType;
import io.lazuli.planner.plan.LogicalPlan;
import io.lazuli.planner.plan.Project;
import io.lazuli.planner.plan.UnaryPlan;
import io.lazuli.planner.plan.Union;
import io.lazuli.planner.plan.Values;
import io.lazuli.planner.rewrite.FreshIds;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Turns every subquery and lateral join into plain joins, the innermost first.
 *
 * <pre>
 * Filter [f.delay > (SELECT avg(delay)          Filter [f.delay > mean]
 *   FROM g WHERE g.day = f.day)]          =>      Join LEFT [g.day = f.day]
 *   f                                               f
 *                                                   Aggregate [avg(delay) AS mean] by [g.day] over g
 * </pre>
 */
public final class Decorrelate implements Rule {
  @Override
  public boolean isRequired() {
    return true;
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return rewrite(new SortAfterSubqueries().apply(plan));
  }

  /** The same for a plan that {@link SortAfterSubqueries} has seen. */
  public static LogicalPlan rewrite(LogicalPlan plan) {
    return rewriteNode(plan.mapChildren(Decorrelate::rewrite));
  }

  /** Rewrites a node's own subqueries, and not those of its children. */
  public static LogicalPlan rewriteNode(LogicalPlan node) {
    LogicalPlan rewritten;
    if (node.expressions().stream().noneMatch(Decorrelate::hasSubquery)) {
      rewritten = node instanceof Join join ? lateral(join) : node;
    } else if (node instanceof Join join) {
      rewritten = inJoinCondition(join);
    } else if (node instanceof Filter filter) {
      rewritten = inFilter(filter);
    } else {
      SubqueryJoins joins = new SubqueryJoins(((UnaryPlan) node).child());
      rewritten =
          ((UnaryPlan) node.mapExpressions(joins::replaceIn)).withChild(joins.joinedInput());
    }
    return rewritten == node ? node : Plans.withOutput(node.output(), rewritten);
  }

  /** Whether a join's right side reads its left side's columns. */
  public static boolean isLateral(Join join) {
    return new Domain(join.left()).isReadBy(join.right());
  }

  public static boolean hasSubquery(Expression expression) {
    return expression.anyMatch(Subquery.class::isInstance);
  }

  private static LogicalPlan inFilter(Filter filter) {
    // The other terms go first, so that a subquery's domain holds only the values that pass them.
    FilterSplit split =
        FilterSplit.of(
            filter.condition(),
            term -> !hasSubquery(term),
            term -> JoinTerms.isKeyWithin(term, filter.child()));
    SubqueryJoins joins = new SubqueryJoins(Plans.filtered(split.moved(), filter.child()));
    Expression condition = joins.replaceInCondition(And.of(split.kept()));
    return new Filter(condition, joins.joinedInput());
  }

  private static LogicalPlan inJoinCondition(Join join) {
    if (join.type() == JoinType.INNER) {
      return inFilter(new Filter(join.condition(), lateral(join.withCondition(Literal.TRUE))));
    }
    SubqueryJoins onLeft = new SubqueryJoins(join.left());
    SubqueryJoins onRight = new SubqueryJoins(join.right());
    Set<Attribute> leftColumns = Plans.outputSet(join.left());
    Set<Attribute> rightColumns = Plans.outputSet(join.right());
    boolean needsBothSides =
        join.condition()
            .anyMatch(
                part ->
                    part instanceof Subquery
                        && !Collections.disjoint(part.references(), leftColumns)
                        && !Collections.disjoint(part.references(), rightColumns));
    if (needsBothSides) {
      return rewrite(conditionAsFilter(join));
    }
    Expression condition =
        outermostSubqueries(
            join.condition(),
            subquery ->
                (Collections.disjoint(subquery.references(), rightColumns) ? onLeft : onRight)
                    .replaceIn(subquery));
    return lateral(
        join.withCondition(condition)
            .withChildren(List.of(onLeft.joinedInput(), onRight.joinedInput())));
  }

  private static Expression outermostSubqueries(
      Expression expression, UnaryOperator<Expression> rewrite) {
    return expression instanceof Subquery
        ? rewrite.apply(expression)
        : expression.mapChildren(child -> outermostSubqueries(child, rewrite));
  }

  /**
   * The rows of a join, with its condition as a filter: over an inner join, and otherwise on the
   * right side, which makes the join a lateral one.
   */
  public static LogicalPlan conditionAsFilter(Join join) {
    Join all = join.withCondition(Literal.TRUE);
    return switch (join.type()) {
      case INNER -> new Filter(join.condition(), all);
      case RIGHT -> conditionAsFilter(Plans.flipped(join));
      case FULL -> fullAsUnion(join.withChildren(Lists.map(join.children(), Plans::repeatable)));
      case LEFT, SEMI, ANTI, MARK, SINGLE ->
          all.withChildren(List.of(join.left(), new Filter(join.condition(), join.right())));
    };
  }

  /** A full join is the left join, and the right rows that have no match. */
  private static LogicalPlan fullAsUnion(Join join) {
    LogicalPlan leftJoin = FreshIds.copy(join.withType(JoinType.LEFT));
    LogicalPlan lone = FreshIds.copy(Plans.flipped(join).withType(JoinType.ANTI));
    List<Assignment> nulls =
        join.left().output().stream()
            .map(column -> Plans.named(column.name(), Literal.nullOf(column.type())))
            .toList();
    return new Union(
        join.output(),
        List.of(leftJoin, new Project(Lists.concat(nulls, Plans.kept(lone.output())), lone)));
  }

  /** Rewrites a join whose right side may read its left side's columns. */
  private static LogicalPlan lateral(Join join) {
    Domain domain = new Domain(join.left());
    if (!domain.isReadBy(join.right())) {
      return join;
    }
    if (join.type() == JoinType.INNER && isRowWise(join.right())) {
      return Plans.filtered(
          And.termsOf(join.condition()), overJoin(join, (UnaryPlan) join.right()));
    }
    Lifted right = new Lifter(domain).lift(join.right());
    return join.withChildren(List.of(domain.outer(), right.plan()))
        .withCondition(And.of(List.of(right.condition(), join.condition())));
  }

  static boolean isRowWise(LogicalPlan plan) {
    return plan instanceof Project || plan instanceof Filter || plan instanceof Generate;
  }

  /** What works on one row at a time can as well be done after the join. */
  private static LogicalPlan overJoin(Join join, UnaryPlan top) {
    LogicalPlan joined =
        top.child().equals(Values.ONE_ROW)
            ? join.left()
            : lateral(
                join.withCondition(Literal.TRUE).withChildren(List.of(join.left(), top.child())));
    return top instanceof Project project
        ? new Project(Lists.concat(Plans.kept(join.left().output()), project.columns()), joined)
        : top.withChild(joined);
  }
}
