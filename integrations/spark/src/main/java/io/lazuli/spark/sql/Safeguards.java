package io.lazuli.spark.sql;

import io.lazuli.planner.expr.And;
import io.lazuli.planner.expr.Attribute;
import io.lazuli.planner.expr.Case;
import io.lazuli.planner.expr.Coalesce;
import io.lazuli.planner.expr.Comparison;
import io.lazuli.planner.expr.Expression;
import io.lazuli.planner.expr.IsNull;
import io.lazuli.planner.expr.Lists;
import io.lazuli.planner.expr.Literal;
import io.lazuli.planner.expr.Not;
import io.lazuli.planner.expr.Or;
import io.lazuli.planner.expr.Subquery;
import io.lazuli.planner.plan.Filter;
import io.lazuli.planner.plan.Join;
import io.lazuli.planner.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Spells out two things that Spark loses when it makes joins of a query's conditions.
 *
 * <p>It computes a join's key for every row, before the conditions that guard it:
 *
 * <pre>
 * kind = 'n' AND CAST(s AS INT) = id   =>   .. AND CASE WHEN kind = 'n' THEN CAST(s AS INT) END = id
 * </pre>
 *
 * And outside a filter, it gives FALSE where {@code IN (subquery)} should be NULL.
 */
final class Safeguards {
  /** For each column, a number for the node that made it. */
  private final Map<Attribute, Integer> makers = new HashMap<>();

  private int widestCondition;
  private boolean isInJoin;

  /** The most columns that one term of a condition has read. */
  int widestCondition() {
    return widestCondition;
  }

  /** Notes the columns that a node adds. Its children must have been noted. */
  void note(LogicalPlan node) {
    int maker = makers.size();
    node.output().forEach(column -> makers.putIfAbsent(column, maker));
  }

  LogicalPlan apply(LogicalPlan node) {
    boolean isCondition = node instanceof Filter || node instanceof Join;
    isInJoin = node instanceof Join;
    if (isCondition) {
      for (Expression term : And.termsOf(node.expressions().get(0))) {
        widestCondition = Math.max(widestCondition, term.references().size());
      }
    }
    return node.mapExpressions(expression -> rewrite(expression, List.of(), isCondition));
  }

  /**
   * @param guards what is true of every row for which the value matters
   * @param isCondition whether NULL counts as FALSE
   */
  private Expression rewrite(Expression expression, List<Expression> guards, boolean isCondition) {
    if (expression instanceof And || expression instanceof Or) {
      return connective(expression, guards, isCondition);
    } else if (expression instanceof Case choice) {
      return branches(choice, guards);
    } else if (isCondition && !isInJoin && expression instanceof Not not && isIn(not.child())) {
      return new Not(rewrite(not.child(), guards, true)); // Spark gets NOT IN right in a filter.
    }
    Expression rewritten = expression.mapChildren(child -> rewrite(child, guards, false));
    if (rewritten instanceof Subquery in && isIn(in)) {
      Subquery guarded =
          new Subquery(
              in.kind(),
              in.plan(),
              Lists.map(in.values(), value -> guardedValue(value, guards)),
              in.correlated());
      return isCondition ? guarded : withNull(guarded);
    }
    return mayBeFailingKey(rewritten)
        ? rewritten.mapChildren(key -> guardedKey(key, guards))
        : rewritten;
  }

  private Expression connective(
      Expression connective, List<Expression> outer, boolean isCondition) {
    List<Expression> guards = new ArrayList<>(outer);
    List<Expression> terms = new ArrayList<>();
    for (Expression term : connective.children()) {
      terms.add(rewrite(term, guards, isCondition));
      addGuard(
          guards,
          connective instanceof Or ? notTrue(term) : isCondition ? term : notTrue(new Not(term)));
    }
    return connective.withChildren(terms);
  }

  private Expression branches(Case choice, List<Expression> outer) {
    List<Expression> guards = new ArrayList<>(outer);
    List<Expression> conditions = new ArrayList<>();
    List<Expression> results = new ArrayList<>();
    for (int i = 0; i < choice.conditions().size(); i++) {
      Expression condition = choice.conditions().get(i);
      conditions.add(rewrite(condition, guards, false));
      int before = guards.size();
      addGuard(guards, condition);
      results.add(rewrite(choice.results().get(i), guards, false));
      guards.subList(before, guards.size()).clear();
      addGuard(guards, notTrue(condition));
    }
    return new Case(conditions, results, rewrite(choice.otherwise(), guards, false));
  }

  private boolean mayBeFailingKey(Expression test) {
    return Overtaking.isEquality(test) && makersOf(test).size() > 1 && test.canFail();
  }

  /** In a join's condition, Spark lets what IN looks for read only one side. */
  private Expression guardedValue(Expression value, List<Expression> guards) {
    if (!value.canFail()) {
      return value;
    }
    return isInJoin ? guardedKey(value, guards) : where(guards, value);
  }

  /** A guard that read other tables would turn a join by key into a comparison of all pairs. */
  private Expression guardedKey(Expression key, List<Expression> guards) {
    Set<Integer> own = makersOf(key);
    return own.isEmpty()
        ? key
        : where(guards.stream().filter(guard -> own.containsAll(makersOf(guard))).toList(), key);
  }

  private Set<Integer> makersOf(Expression expression) {
    return expression.references().stream()
        .map(column -> makers.getOrDefault(column, -1))
        .collect(Collectors.toSet());
  }

  private static Expression withNull(Subquery in) {
    LogicalPlan rows = (LogicalPlan) in.plan();
    Expression unknown;
    if (in.values().size() == 1) {
      // Unlike the general form, this compares no pairs.
      Expression isNull = new IsNull(in.values().get(0));
      unknown =
          Or.of(
              List.of(
                  And.of(List.of(isNull, exists(rows))),
                  exists(new Filter(new IsNull(rows.output().get(0)), rows))));
    } else {
      List<Comparison> equalities =
          IntStream.range(0, in.values().size())
              .mapToObj(
                  i ->
                      new Comparison(
                          Comparison.Kind.EQUAL, in.values().get(i), rows.output().get(i)))
              .toList();
      unknown = exists(new Filter(new IsNull(And.of(equalities)), rows));
    }
    return new Case(
        List.of(in, unknown), List.of(Literal.TRUE, Literal.nullOf(in.type())), Literal.FALSE);
  }

  private static Expression exists(LogicalPlan rows) {
    return new Subquery(Subquery.Kind.EXISTS, rows, List.of(), List.of());
  }

  private static boolean isIn(Expression expression) {
    return expression instanceof Subquery subquery && subquery.kind() == Subquery.Kind.IN;
  }

  /** A guard is computed a second time, so it must be cheap and give the same again. */
  private static void addGuard(List<Expression> guards, Expression guard) {
    if (guard.isDeterministic() && !guard.anyMatch(Subquery.class::isInstance)) {
      guards.add(guard);
    }
  }

  private static Expression notTrue(Expression condition) {
    return new Not(new Coalesce(List.of(condition, Literal.FALSE)));
  }

  private static Expression where(List<Expression> guards, Expression value) {
    return guards.isEmpty() ? value : Case.of(And.of(guards), value, Literal.nullOf(value.type()));
  }
}
