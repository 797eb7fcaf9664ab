package io.lazuli.spark.sql;

import static io.lazuli.spark.sql.Selects.NO_COLUMN;
import static io.lazuli.spark.sql.Selects.all;
import static io.lazuli.spark.sql.Selects.as;
import static io.lazuli.spark.sql.Selects.fromQuery;
import static io.lazuli.spark.sql.Selects.items;
import static io.lazuli.spark.sql.Selects.names;
import static io.lazuli.spark.sql.Selects.reading;
import static io.lazuli.spark.sql.Selects.select;
import static io.lazuli.spark.sql.Syntax.list;

import io.lazuli.exec.backend.Backend;
import io.lazuli.planner.cancel.Cancellation;
import io.lazuli.planner.expr.Attribute;
import io.lazuli.planner.expr.Call;
import io.lazuli.planner.optimizer.rule.Plans;
import io.lazuli.planner.plan.Join;
import io.lazuli.planner.plan.LogicalPlan;
import io.lazuli.planner.plan.MapRows;
import io.lazuli.planner.plan.Range;
import io.lazuli.planner.plan.RecursiveUnion;
import io.lazuli.planner.plan.Scan;
import io.lazuli.planner.plan.Shared;
import io.lazuli.planner.plan.Table;
import io.lazuli.planner.plan.UnaryPlan;
import io.lazuli.planner.plan.Union;
import io.lazuli.planner.plan.Values;
import io.lazuli.planner.plan.WorkingTable;
import java.util.Collections;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes each node of a plan as one {@code SELECT} over its children's.
 *
 * <pre>
 * Filter [delay > 15]         SELECT c1 FROM (
 *   Scan [delay]        =>      SELECT c1 FROM view AS t(c1)) WHERE (c1 > 15)
 * </pre>
 *
 * Nodes are never merged, so a cached plan reads the same inside any query, and Spark finds it.
 */
final class PlanSql {
  /** Spark restates a condition for each subset of its columns that a select renames. */
  private static final int MAX_CONSTRAINED_COLUMNS = 8;

  private final Function<Table, String> views;
  private final ExpressionSql expressions = new ExpressionSql(this::columnsInOrder);
  private final ConditionSql conditions = new ConditionSql(expressions);
  private final UnarySql unaries = new UnarySql(expressions, conditions);
  private final Map<Long, String> sharedTables = new LinkedHashMap<>();
  private final Safeguards safeguards = new Safeguards();
  // Equal tables may have different views, each of which lasts as long as its table.
  private final Set<Table> tables = Collections.newSetFromMap(new IdentityHashMap<>());
  private int recursiveSteps;
  private boolean hasSubquery;

  PlanSql(Function<Table, String> views) {
    this.views = views;
  }

  /** The name by which a query reads a {@link WorkingTable}. */
  static String nameOf(long workingTable) {
    return "r" + workingTable;
  }

  String whole(LogicalPlan plan) {
    String query = of(plan);
    return sharedTables.isEmpty()
        ? query
        : "WITH " + String.join(", ", sharedTables.values()) + " " + query;
  }

  /** Those that what has been written needs. */
  Set<Workaround> workarounds() {
    Set<Workaround> needed = EnumSet.noneOf(Workaround.class);
    if (safeguards.widestCondition() > MAX_CONSTRAINED_COLUMNS
        || conditions.mayInferFailingTerm()) {
      needed.add(Workaround.NO_CONSTRAINTS);
    }
    if (expressions.hasGuardedPart() || conditions.hasGuardedTerm()) {
      needed.add(Workaround.NO_COMMON_PARTS);
    }
    // The union may be inside a view, as that of a large upload's chunks is.
    if (hasSubquery) {
      needed.add(Workaround.NO_PROJECTION_INTO_UNION);
    }
    return needed;
  }

  Set<Table> tables() {
    return tables;
  }

  /** The calls in what has been written so far. */
  List<Call> calls() {
    return expressions.calls();
  }

  private String of(LogicalPlan plan) {
    Cancellation.check();
    hasSubquery |=
        !plan.subqueries().isEmpty() || (plan instanceof Join join && JoinSql.isSubquery(join));
    String query = byKind(plan);
    safeguards.note(plan);
    return query;
  }

  private String byKind(LogicalPlan plan) {
    if (plan instanceof Shared shared) {
      return shared(shared);
    } else if (plan instanceof MapRows map) {
      throw ExpressionSql.ownCode(map.function().name());
    } else if (plan instanceof UnaryPlan unary) {
      LogicalPlan drawn = Draws.once(unary);
      if (drawn != unary) {
        return of(drawn);
      }
      String from = fromQuery(of(unary.child()));
      return unaries.of((UnaryPlan) safeguards.apply(unary), from);
    } else if (plan instanceof Scan scan) {
      tables.add(scan.table());
      return reading(views.apply(scan.table()), scan.columns());
    } else if (plan instanceof Values values) {
      return values(values);
    } else if (plan instanceof Range range) {
      String partitions = range.partitions() == 0 ? "" : ", " + range.partitions();
      return reading(
          "range(%sL, %sL, %sL%s)".formatted(range.start(), range.end(), range.step(), partitions),
          range.output());
    } else if (plan instanceof Join join) {
      LogicalPlan split = ConditionSql.withFailingTermsAbove(join);
      return split == join ? join(join) : of(split);
    } else if (plan instanceof Union union) {
      return reading("(" + unionOf(union.children()) + ")", union.output());
    } else if (plan instanceof RecursiveUnion union) {
      return recursion(union);
    }
    return reading(nameOf(((WorkingTable) plan).id()), plan.output());
  }

  private String values(Values values) {
    if (values.output().isEmpty()) {
      return all(values) + " FROM range(0, " + values.rows().size() + ", 1, 1)";
    }
    if (values.rows().isEmpty()) {
      Stream<String> nulls =
          values.output().stream().map(c -> as(Syntax.cast("NULL", c.type()), c));
      return select(nulls) + " WHERE false";
    }
    return reading(
        "VALUES " + list(values.rows(), row -> "(" + expressions.of(row) + ")"), values.output());
  }

  private String join(Join join) {
    String left = of(join.left());
    List<Attribute> leftColumns = join.left().output();
    long readsBefore = expressions.reads(leftColumns);
    String right = of(join.right());
    boolean lateral = expressions.reads(leftColumns) > readsBefore;
    Join guarded = (Join) safeguards.apply(GuardSql.withKeysBehindOwnTerms(join));
    return JoinSql.of(join, conditions.join(guarded, left, right), lateral);
  }

  /** Spark computes a common table once only if it takes it for random. */
  private String shared(Shared shared) {
    if (recursiveSteps > 0) {
      throw Backend.refusal(
          "A random common table that a recursion reads",
          "it would draw the values anew in each round");
    }
    String name = "s" + shared.id();
    if (!sharedTables.containsKey(shared.id())) {
      String rows = of(shared.child());
      if (!Plans.anyNode(shared.child(), node -> !Plans.isDeterministic(node))) {
        rows = all(shared) + fromQuery(rows) + " WHERE " + GuardSql.IMMOVABLE;
      }
      sharedTables.put(shared.id(), name + " AS (" + rows + ")");
    }
    return reading(name, shared.output().stream().distinct().toList());
  }

  private String recursion(RecursiveUnion union) {
    String name = nameOf(union.id());
    String anchor = columnsInOrder(union.anchor());
    recursiveSteps++;
    String step = columnsInOrder(union.step());
    recursiveSteps--;
    return "WITH RECURSIVE %s(%s) MAX RECURSION LEVEL %s AS (%s UNION ALL %s) %s FROM %1$s"
        .formatted(name, items(names(union.output())), union.maxLevels(), anchor, step, all(union));
  }

  private String unionOf(List<LogicalPlan> plans) {
    return plans.stream().map(this::columnsInOrder).collect(Collectors.joining(" UNION ALL "));
  }

  /** Unlike {@link #of}, this repeats a column that the plan returns twice. */
  private String columnsInOrder(LogicalPlan plan) {
    String columns = plan.output().isEmpty() ? NO_COLUMN : list(plan.output(), Syntax::column);
    return "SELECT " + columns + fromQuery(of(plan));
  }
}
