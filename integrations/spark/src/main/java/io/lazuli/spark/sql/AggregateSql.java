package io.lazuli.spark.sql;

import io.lazuli.exec.backend.Backend;
import io.lazuli.planner.expr.AggregateCall;
import io.lazuli.planner.expr.Expression;
import io.lazuli.planner.expr.Literal;
import io.lazuli.planner.expr.SortOrder;
import io.lazuli.planner.expr.WrittenAggregate;
import io.lazuli.types.DecimalType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes the call of an aggregate function.
 *
 * @param window the {@code OVER} clause, or nothing
 */
record AggregateSql(ExpressionSql expressions, AggregateCall call, String window) {
  String text() {
    if (!(call.function() instanceof WrittenAggregate function)) {
      throw ExpressionSql.ownCode(call.function().name());
    }
    List<Expression> all = call.arguments();
    if (function.name().equals("corr")) {
      return correlation(expressions.of(all.get(0)), expressions.of(all.get(1)));
    }
    if (function.name().equals("approx_count_distinct") && all.size() == 2) {
      return invocation(
              function.name(), expressions.of(all.get(0)) + ", " + relativeError(all.get(1)))
          + filter()
          + window;
    }
    int count = all.size() - function.withinGroup().size();
    List<SortOrder> orders = new ArrayList<>();
    for (WrittenAggregate.Direction direction : function.withinGroup()) {
      Expression key = all.get(count + orders.size());
      orders.add(new SortOrder(key, direction.ascending(), direction.nullsFirst()));
    }
    return invocation(
            function.name(),
            count == 0 && function.name().equals("count")
                ? "1"
                : expressions.of(all.subList(0, count)))
        + (orders.isEmpty()
            ? ""
            : " WITHIN GROUP (ORDER BY " + Syntax.list(orders, expressions::order) + ")")
        + filter()
        + (Boolean.TRUE.equals(function.ignoreNulls()) ? " IGNORE NULLS" : "")
        + window;
  }

  /** Spark takes only a bare literal here. */
  private static String relativeError(Expression error) {
    if (error instanceof Literal literal && literal.value() instanceof Double value) {
      return value + "D";
    } else if (error instanceof Literal literal
        && literal.value() instanceof BigInteger unscaled
        && error.type() instanceof DecimalType type) {
      return new BigDecimal(unscaled, type.scale()) + "D";
    }
    throw Backend.refusal(
        "`approx_count_distinct` with a computed error", "it takes a plain number");
  }

  /** Spark 4.2's own divides by zero where a column is constant. This has the same sums. */
  private String correlation(String x, String y) {
    return "try_divide(%s, sqrt(%s * %s))".formatted(products(x, y), squares(x, y), squares(y, x));
  }

  private String squares(String value, String partner) {
    // Pairs that differ only in the partner count apart, even under DISTINCT.
    return call.distinct()
        ? invocation("regr_syy", value + ", " + partner) + filter() + window
        : products(value, "nvl2(%s, %s, NULL)".formatted(partner, value));
  }

  private String products(String x, String y) {
    return invocation("regr_sxy", x + ", " + y) + filter() + window;
  }

  private String invocation(String name, String arguments) {
    return Syntax.name(name) + "(" + (call.distinct() ? "DISTINCT " : "") + arguments + ")";
  }

  private String filter() {
    return call.filter().equals(Literal.TRUE)
        ? ""
        : " FILTER (WHERE " + expressions.of(call.filter()) + ")";
  }
}
