package io.lazuli.spark.sql;

import io.lazuli.planner.expr.Call;
import io.lazuli.planner.expr.Expression;
import io.lazuli.planner.expr.GetField;
import io.lazuli.planner.expr.WrittenCall;
import io.lazuli.types.AtomicType;
import io.lazuli.types.DayTimeIntervalType;
import io.lazuli.types.StructType;
import java.util.List;

/** Writes the calls that find the windows of time in which a row lies. */
record TimeWindowSql(ExpressionSql expressions) {
  private static final String NTZ_EPOCH = "TIMESTAMP_NTZ '1970-01-01 00:00:00'";

  /** Spark's own {@code window} makes rows, where a plan wants the array of one row's windows. */
  String sliding(Call call) {
    List<Expression> bound = WrittenCall.bound(call).children();
    boolean local = bound.get(0).type() == AtomicType.TIMESTAMP_NTZ;
    String micros = micros(time(call.children().get(0)), local);
    String length = expressions.of(bound.get(1));
    String slide = expressions.of(bound.get(2));
    String age = "pmod(%s - %s, %s)".formatted(micros, expressions.of(bound.get(3)), slide);
    return "transform(sequence(%s, %s - 1, %s), age -> named_struct('start', %s, 'end', %s))"
        .formatted(
            age,
            length,
            slide,
            timestamp(micros + " - age", local),
            timestamp(micros + " - age + " + length, local));
  }

  String session(Call call) {
    String start = time(call.children().get(0));
    Expression gap = call.children().get(1);
    String length =
        gap.type() instanceof DayTimeIntervalType
            ? expressions.of(gap)
            : Syntax.cast(expressions.of(gap), AtomicType.INTERVAL);
    return "filter(array(named_struct('start', %1$s, 'end', %1$s + %2$s)), w -> w.start < w.end)"
        .formatted(start, length);
  }

  /** The moment that a value stands for. A window stands for its last microsecond. */
  String time(Expression value) {
    if (value.type() instanceof StructType window) {
      boolean local = window.field(1).dataType() == AtomicType.TIMESTAMP_NTZ;
      return timestamp(micros(expressions.of(new GetField(value, 1)), local) + " - 1", local);
    }
    String sql = expressions.of(value);
    return value.type() == AtomicType.TIMESTAMP_NTZ ? sql : Syntax.cast(sql, AtomicType.TIMESTAMP);
  }

  private static String micros(String time, boolean local) {
    return local
        ? "CAST(CAST(%s - %s AS DECIMAL(38, 6)) * 1000000 AS BIGINT)".formatted(time, NTZ_EPOCH)
        : "unix_micros(" + time + ")";
  }

  private static String timestamp(String micros, boolean local) {
    return local
        ? "(%s + INTERVAL '0.000001' SECOND * (%s))".formatted(NTZ_EPOCH, micros)
        : "timestamp_micros(" + micros + ")";
  }
}
