package io.lazuli.spark.sql;

import io.lazuli.exec.backend.Backend;
import io.lazuli.planner.expr.And;
import io.lazuli.planner.expr.Call;
import io.lazuli.planner.expr.Expression;
import io.lazuli.planner.expr.Lambda;
import io.lazuli.planner.expr.Lists;
import io.lazuli.planner.expr.Routine;
import io.lazuli.planner.expr.Subquery;
import io.lazuli.planner.expr.WrittenCall;
import io.lazuli.planner.optimizer.rule.Plans;
import io.lazuli.planner.plan.Assignment;
import io.lazuli.planner.plan.LogicalPlan;
import io.lazuli.planner.plan.UnaryPlan;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Gives a column to each random value that an operator reads twice. The embedded engine draws it
 * once for a row, where Spark would draw it anew in each branch.
 *
 * <pre>
 * Filter [CASE WHEN rand(1) < .3 ..         Filter [CASE WHEN drawn < .3 .. WHEN drawn < .6 ..]
 *              WHEN rand(1) < .6 ..]   =>     Project [.., rand(1) AS drawn]
 * </pre>
 */
final class Draws {
  private final Set<Expression> seen = new HashSet<>();
  private final Map<Expression, Assignment> repeated = new LinkedHashMap<>();

  private Draws() {}

  /** The node itself, if it reads none twice. */
  static LogicalPlan once(UnaryPlan node) {
    Draws draws = new Draws();
    node.expressions().forEach(draws::count);
    if (draws.repeated.isEmpty()) {
      return node;
    }
    node.expressions().forEach(whole -> draws.refuseIfCorrelated(whole, node.child()));
    LogicalPlan input = Plans.extended(node.child(), List.copyOf(draws.repeated.values()));
    return Plans.withOutput(node.output(), node.withChild(input).mapExpressions(draws::replace));
  }

  /** The same for each node of a plan and of its subqueries. */
  static LogicalPlan throughout(LogicalPlan plan) {
    LogicalPlan node = plan.mapChildren(Draws::throughout).mapSubqueries(Draws::throughout);
    return node instanceof UnaryPlan unary ? once(unary) : node;
  }

  /** A column of the inner rows would give all outer rows the same draw. */
  private void refuseIfCorrelated(Expression whole, LogicalPlan input) {
    for (Expression term : And.termsOf(whole)) {
      if (term.anyMatch(repeated::containsKey)
          && !Plans.outputSet(input).containsAll(term.references())) {
        throw Backend.refusal(
            "A random value that a subquery reads twice beside an outer column",
            "it would draw it anew in each branch. Make it a column of one side first");
      }
    }
  }

  private void count(Expression expression) {
    if (!drawsPerRow(expression)) {
      return;
    }
    if (expression instanceof Call call && call.routine().has(Routine.Trait.NON_DETERMINISTIC)) {
      // One that can fail must stay behind its guards.
      if (!seen.add(call) && !call.canFail()) {
        repeated.computeIfAbsent(call, value -> Plans.named("drawn", value));
      }
    } else if (expression instanceof Subquery in) {
      // IN also tests its values for NULL.
      Lists.concat(in.values(), in.values()).forEach(this::count);
    } else {
      // A function such as decode reads its argument several times.
      WrittenCall.bound(expression).children().forEach(this::count);
    }
  }

  private Expression replace(Expression expression) {
    if (!drawsPerRow(expression)) {
      return expression;
    }
    Assignment column = repeated.get(expression);
    return column != null ? column.target() : expression.mapChildren(this::replace);
  }

  /** A lambda draws for each element. */
  private static boolean drawsPerRow(Expression expression) {
    return !(expression instanceof Lambda) && !expression.isDeterministic();
  }
}
