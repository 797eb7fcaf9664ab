package io.lazuli.spark.sql;

import static io.lazuli.spark.sql.Selects.adding;
import static io.lazuli.spark.sql.Selects.all;
import static io.lazuli.spark.sql.Selects.as;
import static io.lazuli.spark.sql.Selects.fieldsOf;
import static io.lazuli.spark.sql.Selects.fromQuery;
import static io.lazuli.spark.sql.Selects.items;
import static io.lazuli.spark.sql.Selects.names;
import static io.lazuli.spark.sql.Selects.select;
import static io.lazuli.spark.sql.Syntax.list;

import io.lazuli.exec.backend.Backend;
import io.lazuli.planner.expr.Attribute;
import io.lazuli.planner.expr.Call;
import io.lazuli.planner.expr.SortOrder;
import io.lazuli.planner.expr.Subquery;
import io.lazuli.planner.optimizer.rule.Plans;
import io.lazuli.planner.plan.Aggregate;
import io.lazuli.planner.plan.Assignment;
import io.lazuli.planner.plan.Expand;
import io.lazuli.planner.plan.Filter;
import io.lazuli.planner.plan.Generate;
import io.lazuli.planner.plan.Limit;
import io.lazuli.planner.plan.LogicalPlan;
import io.lazuli.planner.plan.Project;
import io.lazuli.planner.plan.Repartition;
import io.lazuli.planner.plan.Sort;
import io.lazuli.planner.plan.UnaryPlan;
import io.lazuli.planner.plan.Window;
import io.lazuli.types.DataType;
import io.lazuli.types.MapType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes an operator that has one input, given the {@code FROM} clause that reads it. */
final class UnarySql {
  private final ExpressionSql expressions;
  private final ConditionSql conditions;

  UnarySql(ExpressionSql expressions, ConditionSql conditions) {
    this.expressions = expressions;
    this.conditions = conditions;
  }

  String of(UnaryPlan plan, String from) {
    if (plan instanceof Project project) {
      return select(assigned(project.columns())) + from;
    } else if (plan instanceof Filter filter) {
      return conditions.filter(filter, from);
    } else if (plan instanceof Aggregate aggregate) {
      return aggregate(aggregate, from);
    } else if (plan instanceof Sort sort) {
      return sort(sort, from);
    } else if (plan instanceof Limit limit) {
      requireInts(limit);
      String count = limit.count() == Limit.ALL ? "ALL" : String.valueOf(limit.count());
      String offset = limit.offset() == 0 ? "" : " OFFSET " + limit.offset();
      // Spark would drop a raising branch if it saw that a later filter rejects its rows.
      String columns =
          GuardSql.isRaising(limit)
              ? select(plan.output().stream().map(c -> as(GuardSql.opaque(Syntax.column(c)), c)))
              : all(plan);
      return columns + from + " LIMIT " + count + offset;
    } else if (plan instanceof Window window) {
      WindowSql sql = new WindowSql(expressions, window);
      return adding(plan, window.functions().stream().map(f -> as(sql.of(f.value()), f.target())))
          + from;
    } else if (plan instanceof Generate generate) {
      return generate(generate, from);
    } else if (plan instanceof Expand expand) {
      DataType fields = Syntax.numbered(plan.output().stream().map(Attribute::type).toList());
      String rows =
          list(
              expand.projections(),
              row -> Syntax.cast("struct(" + expressions.of(row) + ")", fields));
      return select(fieldsOf(plan.output())) + from + " LATERAL VIEW inline(array(" + rows + ")) g";
    }
    return repartition((Repartition) plan, from);
  }

  private String aggregate(Aggregate aggregate, String from) {
    List<Attribute> keys = Assignment.targets(aggregate.keys());
    Stream<String> results = Stream.concat(names(keys), assigned(aggregate.aggregates()));
    if (keys.isEmpty()) {
      return (aggregate.aggregates().isEmpty() ? "SELECT count(*)" : select(results)) + from;
    }
    // A key is computed first, so that Spark need not find two copies of it equal.
    Set<Attribute> present = Plans.outputSet(aggregate.child());
    List<Assignment> computed =
        aggregate.keys().stream().filter(key -> !present.contains(key.target())).toList();
    String keyed = fromQuery(adding(aggregate, assigned(computed)) + from);
    return select(results) + keyed + " GROUP BY " + items(names(keys));
  }

  private String sort(Sort sort, String from) {
    // Spark takes a correlated subquery in a select list, but not in an order.
    List<Assignment> computed = new ArrayList<>();
    List<SortOrder> orders = new ArrayList<>();
    for (SortOrder order : sort.orders()) {
      if (order.key().anyMatch(Subquery.class::isInstance)) {
        Attribute key = Attribute.fresh("key", order.key().type(), true);
        computed.add(new Assignment(key, order.key()));
        orders.add(order.map(original -> key));
      } else {
        orders.add(order);
      }
    }
    String rows = computed.isEmpty() ? from : fromQuery(adding(sort, assigned(computed)) + from);
    return all(sort)
        + rows
        + (sort.global() ? " ORDER BY " : " SORT BY ")
        + list(orders, expressions::order);
  }

  private String generate(Generate generate, String from) {
    Attribute element = generate.element();
    if (generate.collection() instanceof Call array
        && array.children().size() == 1
        && array.children().get(0) instanceof Call tuple
        && tuple.name().equals("json_tuple")) {
      Stream<String> added =
          Stream.of(
              as("0", generate.position()),
              as(Syntax.cast("struct(g.*)", element.type()), element));
      List<String> fields =
          IntStream.range(1, tuple.children().size()).mapToObj(i -> "f" + i).toList();
      return "%s%s LATERAL VIEW json_tuple(%s) g AS %s"
          .formatted(
              adding(generate, added),
              from,
              expressions.of(tuple.children()),
              String.join(", ", fields));
    }
    String collection = expressions.of(generate.collection());
    return "%s%s LATERAL VIEW %sposexplode(%s) g AS %s"
        .formatted(
            all(generate),
            from,
            generate.outer() ? "OUTER " : "",
            generate.collection().type() instanceof MapType
                ? "map_entries(" + collection + ")"
                : collection,
            items(names(List.of(generate.position(), element))));
  }

  private String repartition(Repartition plan, String from) {
    List<String> arguments = new ArrayList<>();
    if (plan.partitions() > 0) {
      arguments.add(String.valueOf(plan.partitions()));
    }
    List<String> keys = new ArrayList<>();
    for (SortOrder key : plan.keys()) {
      if (plan.kind() == Repartition.Kind.RANGE && !(key.ascending() && key.nullsFirst())) {
        throw Backend.refusal(
            "repartitionByRange with a direction", "its SQL has only the ascending form");
      }
      arguments.add("k" + keys.size());
      keys.add(expressions.of(key.key()) + " AS k" + keys.size());
    }
    String hint =
        switch (plan.kind()) {
          case ROUND_ROBIN, HASH -> "REPARTITION";
          case RANGE -> "REPARTITION_BY_RANGE";
          case COALESCE -> "COALESCE";
          case BY_ID -> throw Backend.refusal("repartitionById", "its SQL has no such hint");
        };
    String call = arguments.isEmpty() ? hint : hint + "(" + String.join(", ", arguments) + ")";
    return all(plan)
        + fromQuery(
            "SELECT /*+ "
                + call
                + " */ "
                + items(Stream.concat(names(plan.output()), keys.stream()))
                + from);
  }

  private Stream<String> assigned(List<Assignment> assignments) {
    return assignments.stream()
        .map(
            assignment -> {
              String value = expressions.of(assignment.value());
              return value.equals(Syntax.column(assignment.target()))
                  ? value
                  : as(value, assignment.target());
            });
  }

  /** Spark adds a limit to the offsets below it. */
  private static void requireInts(Limit top) {
    long rows = top.count() == Limit.ALL ? 0 : top.count();
    for (LogicalPlan plan = top;
        plan instanceof Limit || plan instanceof Project;
        plan = plan.children().get(0)) {
      long offset = plan instanceof Limit limit ? limit.offset() : 0;
      if (rows > Integer.MAX_VALUE - offset) {
        throw Backend.refusal(
            "A LIMIT and OFFSET of over " + Integer.MAX_VALUE + " rows together",
            "there, they must fit an INT");
      }
      rows += offset;
    }
  }
}
