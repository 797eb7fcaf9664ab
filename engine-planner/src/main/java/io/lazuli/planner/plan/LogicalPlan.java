package io.lazuli.planner.plan;

import io.lazuli.planner.expr.Expression;
import io.lazuli.planner.expr.Lists;
import io.lazuli.planner.expr.Relation;
import io.lazuli.planner.expr.Subquery;
import io.lazuli.types.StructField;
import io.lazuli.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** An immutable, resolved query. No column id is produced in two places of one plan. */
public sealed interface LogicalPlan extends Relation
    permits LeafPlan, UnaryPlan, Join, Union, RecursiveUnion {
  List<LogicalPlan> children();

  LogicalPlan withChildren(List<LogicalPlan> children);

  /** Rewrites the expressions that this node evaluates, returning it unchanged if none changes. */
  default LogicalPlan mapExpressions(UnaryOperator<Expression> rewrite) {
    return this;
  }

  /** The expressions that this node evaluates. */
  default List<Expression> expressions() {
    List<Expression> expressions = new ArrayList<>();
    mapExpressions(
        expression -> {
          expressions.add(expression);
          return expression;
        });
    return expressions;
  }

  /** Rewrites the direct children, returning this same node if none changes. */
  default LogicalPlan mapChildren(UnaryOperator<LogicalPlan> rewrite) {
    List<LogicalPlan> children = children();
    List<LogicalPlan> rewritten = Lists.map(children, rewrite);
    return rewritten == children ? this : withChildren(rewritten);
  }

  /** Rewrites the plans of the subqueries in this node's own expressions. */
  default LogicalPlan mapSubqueries(UnaryOperator<LogicalPlan> rewrite) {
    return mapExpressions(
        expression ->
            expression.transformUp(
                part ->
                    part instanceof Subquery subquery
                        ? subquery.withPlan(rewrite.apply((LogicalPlan) subquery.plan()))
                        : part));
  }

  /** The plans of the subqueries in this node's own expressions. */
  default List<LogicalPlan> subqueries() {
    List<LogicalPlan> plans = new ArrayList<>();
    mapSubqueries(
        plan -> {
          plans.add(plan);
          return plan;
        });
    return plans;
  }

  default StructType schema() {
    return new StructType(
        output().stream()
            .map(
                column ->
                    new StructField(
                        column.name(), column.type(), column.nullable(), column.metadata()))
            .toList());
  }
}
