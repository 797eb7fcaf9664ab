package io.lazuli.spark.sql;

import io.lazuli.planner.expr.AggregateCall;
import io.lazuli.planner.expr.Call;
import io.lazuli.planner.expr.Expression;
import io.lazuli.planner.expr.WindowCall;
import io.lazuli.planner.expr.WindowCall.Edge;
import io.lazuli.planner.plan.Window;

/** Writes the functions of one window as SQL. */
final class WindowSql {
  private final ExpressionSql expressions;
  private final String clauses;
  private final boolean isOrdered;

  WindowSql(ExpressionSql expressions, Window window) {
    this.expressions = expressions;
    isOrdered = !window.orderBy().isEmpty();
    clauses =
        (window.partitionBy().isEmpty()
                ? ""
                : "PARTITION BY " + expressions.of(window.partitionBy()))
            + (window.orderBy().isEmpty()
                ? ""
                : " ORDER BY " + Syntax.list(window.orderBy(), expressions::order));
  }

  String of(Expression function) {
    WindowCall call = (WindowCall) function;
    if (call.kind() == WindowCall.Kind.AGGREGATE) {
      String window = " OVER (" + clauses + frame(call.frame()) + ")";
      return new AggregateSql(expressions, (AggregateCall) call.children().get(0), window).text();
    }
    // Spark gives each of the others a frame of its own, and wants an order even if any will do.
    return "%s(%s)%s OVER (%s%s%s)"
        .formatted(
            call.kind(),
            expressions.of(call.children()),
            call.ignoreNulls() ? " IGNORE NULLS" : "",
            clauses,
            isOrdered ? "" : " ORDER BY NULL",
            call.kind() == WindowCall.Kind.NTH_VALUE ? frame(call.frame()) : "");
  }

  private String frame(WindowCall.Frame frame) {
    return (frame.range() ? " RANGE" : " ROWS")
        + " BETWEEN "
        + edge(frame.startEdge(), frame.start(), "PRECEDING")
        + " AND "
        + edge(frame.endEdge(), frame.end(), "FOLLOWING");
  }

  private String edge(Edge edge, Expression place, String side) {
    return switch (edge) {
      case UNBOUNDED -> "UNBOUNDED " + side;
      case CURRENT_ROW -> "CURRENT ROW";
      case OFFSET -> expressions.of(offset(place)) + " FOLLOWING";
    };
  }

  /**
   * A range's edge is the key moved by a signed offset, and perhaps cast back to the key's type.
   */
  private static Expression offset(Expression place) {
    if (place instanceof Call call) {
      return call.isCast() ? offset(call.children().get(0)) : call.children().get(1);
    }
    return place;
  }
}
