package io.lazuli.spark.sql;

import io.lazuli.exec.backend.Backend;
import io.lazuli.planner.expr.Attribute;
import io.lazuli.planner.expr.Call;
import io.lazuli.planner.expr.WrittenCall;
import io.lazuli.planner.expr.WrittenCall.Dialect;
import io.lazuli.planner.optimizer.subqueries.Decorrelate;
import io.lazuli.planner.optimizer.subqueries.SortAfterSubqueries;
import io.lazuli.planner.plan.LogicalPlan;
import io.lazuli.planner.plan.Table;
import io.lazuli.planner.settings.Config;
import io.lazuli.planner.stack.DeepStack;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * A plan as one Spark SQL query.
 *
 * @param rows the query, with each column under the name that {@link Syntax#column} gives it
 * @param settings those under which Spark must analyse it
 * @param hasLeftRisks whether it might raise an error that {@link GuardedSteps} would not
 */
public record Translation(
    String rows,
    List<Attribute> output,
    Set<Table> tables,
    Map<String, String> settings,
    boolean hasLeftRisks) {
  /**
   * Translates a plan, or refuses the first part of it that Spark cannot run.
   *
   * @param views gives what to write after {@code FROM} to read a table on the cluster
   */
  public static Translation of(LogicalPlan plan, Function<Table, String> views, Config config) {
    return DeepStack.over(plan, () -> write(plan, views, config, false));
  }

  /** The same with joins in place of its subqueries, for the shapes that Spark cannot plan. */
  public static Translation asJoins(
      LogicalPlan plan, Function<Table, String> views, Config config) {
    return DeepStack.over(plan, () -> write(plan, views, config, true));
  }

  private static Translation write(
      LogicalPlan plan, Function<Table, String> views, Config config, boolean asJoins) {
    PlanSql sql = new PlanSql(views);
    Unfolding unfolding = new Unfolding(sql.calls()::add);
    Guards guards = new Guards(unfolding);
    // Spark removes a sort below any join, even one with a single row.
    LogicalPlan sorted =
        new SortAfterSubqueries(node -> asJoins || guards.joinsSubqueriesOf(node)).apply(plan);
    LogicalPlan shaped =
        asJoins ? Decorrelate.rewrite(unfolding.throughout(Draws.throughout(sorted))) : sorted;
    String rows = sql.whole(guards.apply(shaped));
    Dialect dialect = choose(sql.calls(), SparkSettings.dialectOf(config));
    Map<String, String> settings =
        Workaround.addedTo(SparkSettings.of(config, dialect), sql.workarounds());
    Translation query =
        new Translation(
            rows, plan.output(), sql.tables(), settings, asJoins || guards.hasLeftRisks());
    if (query.hasLeftRisks()) {
      // A rehearsal, so that no step is refused after the query has run.
      GuardedSteps.last(plan, views, query, (view, step) -> GuardedSteps.Store.NOT_RUN);
    }
    return query;
  }

  /** The query with names for its columns that differ, as Arrow and views need them. */
  public String numbered() {
    return byPosition(position -> "f" + position);
  }

  /** The query with the user's names for its columns. */
  public String named() {
    return byPosition(position -> output.get(position).name());
  }

  /** The query with exactly the plan's columns and types. */
  private String byPosition(IntFunction<String> names) {
    List<String> columns = new ArrayList<>();
    for (Attribute column : output) {
      String name = Syntax.name(names.apply(columns.size()));
      columns.add(Syntax.cast(Syntax.column(column), column.type()) + " AS " + name);
    }
    return columns.isEmpty()
        ? rows
        : "SELECT " + String.join(", ", columns) + " FROM (" + rows + ")";
  }

  /** Here each call keeps the settings that it was written under, but a Spark query has one set. */
  private static Dialect choose(List<Call> calls, Dialect current) {
    Set<Dialect> candidates = new LinkedHashSet<>();
    calls.forEach(call -> candidates.add(written(call).dialect()));
    candidates.add(current);
    for (Dialect candidate : candidates) {
      if (calls.stream().allMatch(call -> written(call).holdsIn(candidate, call.children()))) {
        return candidate;
      }
    }
    throw Backend.refusal(
        "A query whose parts were written under different values of `timeZone` or"
            + " `decimalOperations.allowPrecisionLoss`",
        "there, a whole query has one value");
  }

  private static WrittenCall written(Call call) {
    return Objects.requireNonNull(WrittenCall.in(call));
  }
}
