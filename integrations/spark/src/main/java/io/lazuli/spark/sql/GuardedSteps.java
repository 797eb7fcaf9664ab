package io.lazuli.spark.sql;

import io.lazuli.planner.expr.Attribute;
import io.lazuli.planner.optimizer.guards.GuardSubqueries;
import io.lazuli.planner.optimizer.guards.Steps;
import io.lazuli.planner.optimizer.rule.Plans;
import io.lazuli.planner.optimizer.sharing.UnshareLoneRecursion;
import io.lazuli.planner.optimizer.subqueries.SortAfterSubqueries;
import io.lazuli.planner.plan.LogicalPlan;
import io.lazuli.planner.plan.Shared;
import io.lazuli.planner.plan.Table;
import io.lazuli.planner.plan.Values;
import io.lazuli.planner.plan.WorkingTable;
import io.lazuli.planner.rewrite.FreshIds;
import io.lazuli.planner.stack.DeepStack;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Runs a plan with every guard, as several queries. What a guard needs to know is a step whose rows
 * the cluster keeps, so the plan grows by a leaf and not by a copy.
 */
public final class GuardedSteps implements Steps {
  /** Where steps run. */
  public interface Store {
    /** The count of a step that was only translated. */
    long NOT_RUN = -1;

    /** Runs a query, keeps its rows as a view, and returns how many they are. */
    long keep(String view, String query);
  }

  private final Function<Table, String> views;
  private final Map<String, String> settings;
  private final Store store;
  private final Map<Long, LogicalPlan> sharedRows = new HashMap<>();

  /** A step that has run. */
  record Step(LogicalPlan rows, long count) {}

  private GuardedSteps(Function<Table, String> views, Map<String, String> settings, Store store) {
    this.views = views;
    this.settings = settings;
    this.store = store;
  }

  /** The settings for all steps of a query, which must be known before the first. */
  public static Map<String, String> settingsFor(Translation query) {
    return Workaround.addedTo(query.settings(), EnumSet.allOf(Workaround.class));
  }

  /** Runs all steps of a plan but the last, which it returns. */
  public static Translation last(
      LogicalPlan plan, Function<Table, String> views, Translation failed, Store store) {
    GuardedSteps steps = new GuardedSteps(views, settingsFor(failed), store);
    return DeepStack.over(
        plan,
        () -> {
          LogicalPlan sorted = new SortAfterSubqueries(node -> true).apply(plan);
          LogicalPlan open = new Unfolding(call -> {}).throughout(Draws.throughout(sorted));
          return steps.translate(new UnshareLoneRecursion().apply(open), true);
        });
  }

  @Override
  public LogicalPlan preview(LogicalPlan plan) {
    // Its join keys are checked where the query itself reads them.
    return run(plan, false).rows();
  }

  @Override
  public LogicalPlan share(Shared shared) {
    LogicalPlan rows = sharedRows.get(shared.id());
    if (rows == null) {
      rows = run(shared.child(), true).rows();
      sharedRows.put(shared.id(), rows);
    }
    return Plans.renamed(FreshIds.copy(rows), shared.output());
  }

  @Override
  public LogicalPlan unroll(LogicalPlan node) {
    return new Unrolling(round -> run(round, true)).apply(node);
  }

  private Step run(LogicalPlan plan, boolean checksKeys) {
    List<Attribute> columns = plan.output().stream().distinct().toList();
    WorkingTable table = new WorkingTable(Shared.freshId(), columns);
    Translation query = translate(Plans.withOutput(columns, plan), checksKeys);
    long count = store.keep(PlanSql.nameOf(table.id()), query.numbered());
    LogicalPlan rows = count == 0 ? new Values(columns, List.of()) : table;
    return new Step(Plans.withOutput(plan.output(), rows), count);
  }

  private Translation translate(LogicalPlan plan, boolean checksKeys) {
    LogicalPlan joins = new GuardSubqueries(this).apply(plan);
    PlanSql sql = new PlanSql(views);
    String rows = sql.whole(new KeyGuards(this, checksKeys).throughout(joins));
    return new Translation(rows, plan.output(), sql.tables(), settings, false);
  }
}
