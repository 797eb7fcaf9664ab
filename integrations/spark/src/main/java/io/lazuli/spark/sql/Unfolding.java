package io.lazuli.spark.sql;

import io.lazuli.planner.expr.Call;
import io.lazuli.planner.expr.Expression;
import io.lazuli.planner.expr.Subquery;
import io.lazuli.planner.expr.Try;
import io.lazuli.planner.expr.WrittenCall;
import io.lazuli.planner.plan.LogicalPlan;
import java.util.List;
import java.util.function.Consumer;

/**
 * Shows the optimizer's rules the comparisons and branches that stand in a plan as written calls,
 * because their operands are converted.
 *
 * <pre>
 * `=`(id, code)   =>   CAST(id AS BIGINT) = CAST(code AS BIGINT)
 * </pre>
 */
final class Unfolding {
  private final Consumer<Call> replaced;

  /**
   * @param replaced hears of each call that is unfolded, whose settings the query must still have
   */
  Unfolding(Consumer<Call> replaced) {
    this.replaced = replaced;
  }

  /** Unfolds a node's own expressions, with their subqueries. */
  LogicalPlan of(LogicalPlan node) {
    return node.mapExpressions(expression -> expression.transformUp(this::unfolded));
  }

  LogicalPlan throughout(LogicalPlan plan) {
    return of(plan.mapChildren(this::throughout));
  }

  private Expression unfolded(Expression expression) {
    if (expression instanceof Subquery subquery) {
      return subquery.withPlan(throughout((LogicalPlan) subquery.plan()));
    }
    WrittenCall written = WrittenCall.in(expression);
    if (written == null || !expression.isDeterministic()) {
      return expression;
    }
    Expression bound = WrittenCall.bound(expression);
    List<Expression> given = WrittenCall.partsOf(expression.children());
    if (bound instanceof Call || !addsOnlyCasts(bound, given)) {
      return expression;
    }
    replaced.accept((Call) expression);
    return withWrittenCasts(bound, given, written.dialect());
  }

  private static boolean addsOnlyCasts(Expression bound, List<Expression> arguments) {
    if (arguments.contains(bound)) {
      return true;
    }
    boolean hasSql = bound instanceof Call call ? call.isCast() : !(bound instanceof Try);
    return hasSql && bound.children().stream().allMatch(child -> addsOnlyCasts(child, arguments));
  }

  private static Expression withWrittenCasts(
      Expression bound, List<Expression> arguments, WrittenCall.Dialect dialect) {
    if (arguments.contains(bound)) {
      return bound;
    }
    Expression node = bound.mapChildren(child -> withWrittenCasts(child, arguments, dialect));
    return node instanceof Call cast
        ? WrittenCall.of(
            "cast",
            cast.children(),
            (given, any) -> cast.withChildren(given),
            dialect,
            cast.origin())
        : node;
  }
}
