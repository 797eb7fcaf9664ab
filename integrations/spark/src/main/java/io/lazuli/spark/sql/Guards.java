package io.lazuli.spark.sql;

import io.lazuli.planner.cancel.Cancellation;
import io.lazuli.planner.optimizer.guards.GuardSubqueries;
import io.lazuli.planner.optimizer.guards.Risks;
import io.lazuli.planner.optimizer.rule.Plans;
import io.lazuli.planner.optimizer.subqueries.Decorrelate;
import io.lazuli.planner.plan.Filter;
import io.lazuli.planner.plan.Join;
import io.lazuli.planner.plan.LogicalPlan;
import java.util.List;
import java.util.Optional;

/**
 * Applies the optimizer's guards to the nodes of a plan that need them, so that Spark raises no
 * error for a row that a condition elsewhere removes. A join key that can fail goes through {@link
 * KeyGuards}, and a subquery through {@link GuardSubqueries}. All other nodes stay as written.
 *
 * <p>Nearly any subquery can overflow, and its guard computes the outer query a second time. So
 * this guards against the usual {@link Hazards} alone, and as far as {@link Copies} allow. The rest
 * is left to {@link GuardedSteps}, in case the query does fail.
 */
final class Guards {
  private final Unfolding unfolding;
  private boolean hasLeftRisks;

  Guards(Unfolding unfolding) {
    this.unfolding = unfolding;
  }

  /** Whether something that can fail has been left without its guard. */
  boolean hasLeftRisks() {
    return hasLeftRisks;
  }

  boolean joinsSubqueriesOf(LogicalPlan node) {
    return hasGuardedSubquery(unfolding.of(node));
  }

  LogicalPlan apply(LogicalPlan plan) {
    Cancellation.check();
    if (plan instanceof Join join && Decorrelate.isLateral(join)) {
      return lateral(join.withChildren(List.of(apply(join.left()), join.right())));
    }
    LogicalPlan node = plan.mapChildren(this::apply);
    if (!(node instanceof Filter || node instanceof Join) && node.subqueries().isEmpty()) {
      return node;
    }
    LogicalPlan open = unfolding.of(node);
    if (hasGuardedSubquery(open)) {
      return withGuardedSubqueries(open).orElseGet(() -> unguarded(node));
    }
    hasLeftRisks |= Risks.hasFailingSubquery(open);
    return KeyGuards.areNeededBy(open)
        ? Copies.attempt(open, copies -> new KeyGuards(copies, true).throughout(open))
            .orElseGet(() -> unguarded(node))
        : node;
  }

  private LogicalPlan lateral(Join join) {
    LogicalPlan right = unfolding.throughout(join.right());
    LogicalPlan open = unfolding.of(join.withChildren(List.of(join.left(), right)));
    if (hasGuards(right) || Hazards.guardsLateral(right)) {
      return withGuardedSubqueries(open).orElseGet(() -> unguarded(join));
    }
    return Risks.isFailingLateral(open)
            || Risks.hasFailingSubquery(open)
            || KeyGuards.areNeededBy(open)
        ? unguarded(join)
        : join;
  }

  private LogicalPlan unguarded(LogicalPlan node) {
    hasLeftRisks = true;
    return node;
  }

  private static Optional<LogicalPlan> withGuardedSubqueries(LogicalPlan node) {
    // Spark would compute such a table even if no row asks for it.
    if (node.subqueries().stream().anyMatch(Hazards::readsFailingSharedRows)) {
      return Optional.empty();
    }
    return Copies.attempt(
        node,
        copies ->
            new KeyGuards(copies, true).throughout(new GuardSubqueries(copies).rewriteNode(node)));
  }

  /** Spark takes few shapes inside a subquery, so one with a guard within it becomes a join too. */
  private static boolean hasGuardedSubquery(LogicalPlan node) {
    return Hazards.hasGuardedSubquery(node)
        || node.subqueries().stream().anyMatch(Guards::hasGuards);
  }

  private static boolean hasGuards(LogicalPlan plan) {
    return Plans.anyNode(plan, node -> hasGuardedSubquery(node) || KeyGuards.areNeededBy(node));
  }
}
