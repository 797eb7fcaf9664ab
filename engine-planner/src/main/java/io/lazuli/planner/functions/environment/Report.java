package io.lazuli.planner.functions.environment;

import io.lazuli.planner.expr.Expression;
import io.lazuli.planner.expr.Routine;
import io.lazuli.planner.functions.framework.CallBuilder;
import io.lazuli.planner.values.ColumnView;
import java.util.function.ObjIntConsumer;

/** Hands a value to the program that runs the query. */
public record Report(ObjIntConsumer<ColumnView> sink) implements Routine.Preparation {
  /** An expression that is true once the sink has been given the value's column and row. */
  public static Expression of(Expression value, ObjIntConsumer<ColumnView> sink) {
    return CallBuilder.nonDeterministic("observe", Report.class, "send", new Report(sink), value);
  }

  public static boolean send(Report report, ColumnView values, int row) {
    report.sink.accept(values, row);
    return true;
  }

  @Override
  public Object prepare(int partition) {
    return this;
  }
}
