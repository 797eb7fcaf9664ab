package io.lazuli.planner.optimizer.guards;

import io.lazuli.errors.DataException;
import io.lazuli.errors.UserFunctionException;
import io.lazuli.planner.cancel.Cancellation;
import io.lazuli.planner.expr.And;
import io.lazuli.planner.expr.Attribute;
import io.lazuli.planner.expr.Expression;
import io.lazuli.planner.expr.Lists;
import io.lazuli.planner.expr.Literal;
import io.lazuli.planner.expr.Subquery;
import io.lazuli.planner.optimizer.rule.FilterSplit;
import io.lazuli.planner.optimizer.rule.Plans;
import io.lazuli.planner.optimizer.rule.Rule;
import io.lazuli.planner.optimizer.subqueries.Decorrelate;
import io.lazuli.planner.optimizer.subqueries.Domain;
import io.lazuli.planner.optimizer.subqueries.Lifted;
import io.lazuli.planner.optimizer.subqueries.Lifter;
import io.lazuli.planner.plan.Aggregate;
import io.lazuli.planner.plan.Assignment;
import io.lazuli.planner.plan.Filter;
import io.lazuli.planner.plan.Join;
import io.lazuli.planner.plan.JoinType;
import io.lazuli.planner.plan.LogicalPlan;
import io.lazuli.planner.plan.MapRows;
import io.lazuli.planner.plan.Project;
import io.lazuli.planner.plan.Shared;
import io.lazuli.planner.plan.UnaryPlan;
import io.lazuli.planner.plan.Values;
import io.lazuli.planner.plan.WorkingTable;
import io.lazuli.planner.rewrite.FreshIds;
import io.lazuli.planner.rewrite.Substitution;
import java.util.List;

/**
 * Turns subqueries and lateral joins into plain joins, like {@link Decorrelate}, but computes one
 * that can fail only for the outer values that reach it. The outermost goes first, so that those
 * values can be found before anything inside it runs.
 *
 * <pre>
 * Filter [n = 0 OR EXISTS (           Filter [n = 0 OR found]
 *     items WHERE id = 6 / n)]   =>     Join MARK [n' &lt;=&gt; n] AS found
 *   codes                                 codes
 *                                         Join [id = 6 / n']
 *                                           items
 *                                           the distinct n' of codes where n = 0 is not true
 * </pre>
 */
public final class GuardSubqueries implements Rule {
  private final Steps steps;

  public GuardSubqueries(Steps steps) {
    this.steps = steps;
  }

  @Override
  public boolean isRequired() {
    return true;
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return withSharedRows(rewrite(plan));
  }

  /** Each step is optimized by itself, so what several may read must be computed before that. */
  private LogicalPlan withSharedRows(LogicalPlan plan) {
    if (plan instanceof Shared shared) {
      return Plans.isRepeatable(shared) ? withSharedRows(shared.child()) : steps.share(shared);
    }
    return plan.mapChildren(this::withSharedRows);
  }

  private LogicalPlan rewrite(LogicalPlan written) {
    Cancellation.check();
    // Guarded for each reader by itself, it would run steps of its own and draw other values.
    LogicalPlan plan =
        written instanceof Shared shared && !Plans.isRepeatable(shared)
            ? steps.share(shared)
            : steps.unroll(written);
    return rewriteNode(
        plan instanceof Join join && Decorrelate.isLateral(join)
            ? join.withChildren(List.of(rewrite(join.left()), join.right()))
            : plan.mapChildren(this::rewrite));
  }

  /** Rewrites a node's own subqueries, or the right side of a lateral join. */
  public LogicalPlan rewriteNode(LogicalPlan node) {
    return Plans.withOutput(
        node.output(), node instanceof Join join ? inJoin(join) : inOther(node));
  }

  private LogicalPlan inOther(LogicalPlan node) {
    if (node instanceof Filter filter && Decorrelate.hasSubquery(filter.condition())) {
      return inFilter(filter);
    } else if (!Risks.hasFailingSubquery(node)) {
      return Decorrelate.rewriteNode(node);
    }
    Branches branches = new Branches(((UnaryPlan) node).child(), steps, this::restricted);
    UnaryPlan guarded = (UnaryPlan) node.mapExpressions(branches::guard);
    return Decorrelate.rewriteNode(guarded.withChild(branches.input()));
  }

  /** Each term with a subquery gets a filter of its own, over the rows that the others left. */
  private LogicalPlan inFilter(Filter filter) {
    FilterSplit split = FilterSplit.of(filter.condition(), term -> !Decorrelate.hasSubquery(term));
    LogicalPlan plan = Plans.filtered(split.moved(), filter.child());
    for (Expression term : split.kept()) {
      Branches branches = new Branches(plan, steps, this::restricted);
      Expression guarded = branches.guard(term);
      plan = Decorrelate.rewriteNode(new Filter(guarded, branches.input()));
    }
    return plan;
  }

  private LogicalPlan inJoin(Join join) {
    boolean isLateral = Decorrelate.isLateral(join);
    if (Decorrelate.hasSubquery(join.condition())
        && (isLateral || join.type() == JoinType.INNER || Risks.hasFailingSubquery(join))) {
      return rewrite(Decorrelate.conditionAsFilter(join));
    } else if (!isLateral) {
      return Decorrelate.rewriteNode(join);
    } else if (!Risks.canFail(join.right())) {
      return Decorrelate.rewrite(join);
    }
    LogicalPlan left = steps.repeatable(join.left());
    Lifted right = forRows(left, join.right());
    return join.withChildren(List.of(left, right.plan()))
        .withCondition(And.of(List.of(right.condition(), join.condition())));
  }

  /** A subquery that only looks up its rows, which were computed for the rows that reach it. */
  private Subquery restricted(Subquery subquery, LogicalPlan reaching) {
    LogicalPlan plan = FreshIds.copy((LogicalPlan) subquery.plan());
    Lifted rows = forRows(reaching, plan);
    return new Subquery(
        subquery.kind(),
        Project.keeping(plan.output(), Plans.filtered(rows.conditions(), rows.plan())),
        subquery.values(),
        subquery.correlated());
  }

  /** The rows of a plan that may read outer columns, for just some outer rows. */
  private Lifted forRows(LogicalPlan outer, LogicalPlan plan) {
    // With this key there is no group where there is no row, even if no column is read.
    Assignment reached = Plans.named("reached", Literal.TRUE);
    List<Assignment> keys = Plans.kept(new Domain(outer).readAnywhereIn(plan));
    LogicalPlan values =
        steps.preview(new Aggregate(Lists.concat(keys, List.of(reached)), List.of(), outer));
    if (values instanceof Values) {
      return new Lifted(new Values(plan.output(), List.of()), List.of());
    }
    Lifted bound =
        Lifter.bind(values instanceof WorkingTable ? plan : gated(plan, reached.target()), values);
    return new Lifted(
        rewrite(bound.plan()),
        Lists.map(bound.conditions(), Substitution.inlining(List.of(reached))));
  }

  /** Where it is not yet known whether any row asks, all that can fail is made to depend on it. */
  private LogicalPlan gated(LogicalPlan plan, Attribute reached) {
    if (plan.children().isEmpty() || plan instanceof MapRows || !Risks.canFail(plan)) {
      return new Filter(reached, plan);
    } else if (plan instanceof Shared shared && !Plans.isRepeatable(shared)) {
      try {
        return new Filter(reached, steps.share(shared));
      } catch (DataException | UserFunctionException e) {
        // It has no rows to share, so this reader gets its own copy, to fail only if it is reached.
        return gated(shared.child(), reached);
      }
    }
    return plan.mapChildren(child -> gated(child, reached));
  }
}
