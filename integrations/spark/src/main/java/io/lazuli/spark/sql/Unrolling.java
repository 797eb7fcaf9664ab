package io.lazuli.spark.sql;

import io.lazuli.planner.expr.Lists;
import io.lazuli.planner.optimizer.rule.Plans;
import io.lazuli.planner.plan.Limit;
import io.lazuli.planner.plan.LogicalPlan;
import io.lazuli.planner.plan.Project;
import io.lazuli.planner.plan.RecursiveUnion;
import io.lazuli.planner.plan.Shared;
import io.lazuli.planner.plan.Union;
import io.lazuli.planner.plan.WorkingTable;
import io.lazuli.planner.rewrite.FreshIds;
import io.lazuli.planner.rewrite.Rounds;
import io.lazuli.spark.sql.GuardedSteps.Step;
import io.lazuli.spark.sql.GuardedSteps.Store;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Runs each round of a recursion as a query of its own. Its guards can then read the last round,
 * which Spark's own recursion would not allow.
 */
final class Unrolling {
  /** Earlier rounds are merged, so that no query is a union of more than these. */
  private static final int MAX_PARTS = 32;

  private final Function<LogicalPlan, Step> run;

  Unrolling(Function<LogicalPlan, Step> run) {
    this.run = run;
  }

  /** Replaces a recursion by its rows, if the node is one or a limit that may end one. */
  LogicalPlan apply(LogicalPlan node) {
    return node instanceof Limit || node instanceof RecursiveUnion ? within(node, Limit.ALL) : node;
  }

  private LogicalPlan within(LogicalPlan plan, long rowsNeeded) {
    if (plan instanceof RecursiveUnion recursion) {
      return rounds(recursion, rowsNeeded);
    } else if (plan instanceof Limit limit) {
      return plan.mapChildren(child -> within(child, limit.rowsNeeded()));
    }
    return plan instanceof Project || plan instanceof Union
        ? plan.mapChildren(child -> within(child, rowsNeeded))
        : plan;
  }

  private LogicalPlan rounds(RecursiveUnion recursion, long rowsNeeded) {
    Step last = run.apply(recursion.anchor());
    List<LogicalPlan> parts = new ArrayList<>(List.of(last.rows()));
    long rows = last.count();
    for (int round = 0; last.count() != 0 && rows < rowsNeeded; round++) {
      if (round == recursion.maxLevels()) {
        throw recursion.tooManyLevels();
      }
      LogicalPlan step = Rounds.redrawn(recursion.step(), round);
      last = run.apply(reading(last.rows(), recursion.id(), step, new HashMap<>()));
      parts.add(last.rows());
      rows += last.count();
      if (last.count() == Store.NOT_RUN) {
        break;
      } else if (parts.size() == MAX_PARTS) {
        parts = new ArrayList<>(List.of(run.apply(union(recursion, parts)).rows()));
      }
    }
    return union(recursion, parts);
  }

  /**
   * A step over the last round's rows. What it shares of them gets new ids, to be computed anew.
   */
  private static LogicalPlan reading(
      LogicalPlan lastRound, long recursion, LogicalPlan step, Map<Long, Long> sharedIds) {
    if (step instanceof WorkingTable table && table.id() == recursion) {
      return Plans.renamed(FreshIds.copy(lastRound), table.output());
    }
    LogicalPlan node = step.mapChildren(child -> reading(lastRound, recursion, child, sharedIds));
    return node != step && node instanceof Shared shared
        ? new Shared(sharedIds.computeIfAbsent(shared.id(), id -> Shared.freshId()), shared.child())
        : node;
  }

  private static LogicalPlan union(RecursiveUnion recursion, List<LogicalPlan> parts) {
    return new Union(recursion.output(), Lists.map(parts, FreshIds::copy));
  }
}
