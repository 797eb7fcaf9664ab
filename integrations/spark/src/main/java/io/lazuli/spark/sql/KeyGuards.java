package io.lazuli.spark.sql;

import io.lazuli.planner.cancel.Cancellation;
import io.lazuli.planner.expr.And;
import io.lazuli.planner.expr.Coalesce;
import io.lazuli.planner.expr.Expression;
import io.lazuli.planner.expr.Lists;
import io.lazuli.planner.expr.Literal;
import io.lazuli.planner.optimizer.filters.MergeFilters;
import io.lazuli.planner.optimizer.filters.PushFilterThroughProject;
import io.lazuli.planner.optimizer.guards.GuardJoinKeys;
import io.lazuli.planner.optimizer.guards.Steps;
import io.lazuli.planner.optimizer.rule.Plans;
import io.lazuli.planner.plan.Filter;
import io.lazuli.planner.plan.Join;
import io.lazuli.planner.plan.LogicalPlan;
import io.lazuli.planner.plan.Project;
import java.util.List;
import java.util.function.UnaryOperator;

/** Applies {@link GuardJoinKeys} to the terms that Spark will make the keys of joins. */
final class KeyGuards {
  /** A key that is not checked needs no step, so this only tells whether there is one. */
  private static final KeyGuards PROBE = new KeyGuards(new Copies(), false);

  private final GuardJoinKeys rule;

  /**
   * @param checksKeys whether a key that fails behind its guards raises, or just matches nothing
   */
  KeyGuards(Steps steps, boolean checksKeys) {
    this.rule = new GuardJoinKeys(steps, term -> checksKeys && !Hazards.isOffset(term));
  }

  static boolean areNeededBy(LogicalPlan node) {
    return PROBE.withGuardedKey(node) != node;
  }

  LogicalPlan throughout(LogicalPlan plan) {
    Cancellation.check();
    if (!areNeededBy(plan)) {
      return plan.mapChildren(this::throughout);
    }
    return Plans.isDeterministic(plan)
        ? throughout(withGuardedKey(plan))
        : withoutFailingKeys(plan).mapChildren(this::throughout);
  }

  /** Spark moves a filter through projections, where a term may turn out to be a join's key. */
  private LogicalPlan withGuardedKey(LogicalPlan node) {
    LogicalPlan guarded = rule.apply(node);
    if (guarded != node || !(node instanceof Filter filter && isOverJoin(filter))) {
      return guarded;
    }
    LogicalPlan moved = new PushFilterThroughProject().apply(new MergeFilters().apply(node));
    if (!(moved instanceof Project project)) {
      return node;
    }
    LogicalPlan below = withGuardedKey(project.child());
    return below == project.child() ? node : project.withChild(below);
  }

  /** A second join would draw other numbers, so the equality is tested on each pair instead. */
  private static LogicalPlan withoutFailingKeys(LogicalPlan node) {
    UnaryOperator<Expression> demote =
        term ->
            Overtaking.isEquality(term) && Overtaking.canFail(term, node)
                ? new Coalesce(List.of(term, Literal.FALSE))
                : term;
    return node.mapExpressions(condition -> And.of(Lists.map(And.termsOf(condition), demote)));
  }

  private static boolean isOverJoin(LogicalPlan plan) {
    return (plan instanceof Filter || plan instanceof Project)
        ? isOverJoin(plan.children().get(0))
        : plan instanceof Join;
  }
}
