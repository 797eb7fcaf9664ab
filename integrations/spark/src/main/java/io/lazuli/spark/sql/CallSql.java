package io.lazuli.spark.sql;

import io.lazuli.exec.backend.Backend;
import io.lazuli.planner.expr.Call;
import io.lazuli.planner.expr.Expression;
import io.lazuli.planner.expr.Literal;
import io.lazuli.planner.expr.WrittenCall;
import io.lazuli.types.AtomicType;
import io.lazuli.types.DataType;
import io.lazuli.types.DayTimeIntervalType;
import io.lazuli.types.DecimalType;
import io.lazuli.types.YearMonthIntervalType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes a call as SQL. Most have Spark's name and arguments already; the others are here. */
final class CallSql {
  /** The embedded engine fails above this length too. */
  private static final int MAX_ARRAY_LENGTH = 50_000_000;

  /** The functions whose last argument is a seed. */
  private static final Set<String> SEEDED =
      Set.of("rand", "random", "randn", "randstr", "shuffle", "uniform", "uuid");

  private static final Pattern FRACTION_FORMAT = Pattern.compile("(?<!%)%[-#+ ,(<\\d.$]*[feEgG]");

  private final ExpressionSql expressions;
  private final TimeWindowSql timeWindows;

  CallSql(ExpressionSql expressions) {
    this.expressions = expressions;
    this.timeWindows = new TimeWindowSql(expressions);
  }

  String of(Call call) {
    List<Expression> arguments = call.children();
    String name = call.name();
    return switch (name) {
      case "cast" -> cast("", call);
      case "try_cast" -> cast("TRY_", call);
      // After a word such as array, Spark's lexer takes >> for the ends of two types.
      case ">>" -> "shiftright(" + expressions.of(arguments) + ")";
      case ">>>" -> "shiftrightunsigned(" + expressions.of(arguments) + ")";
      case "like", "ilike" -> like(call);
      case "[]" -> "(" + expressions.joined(arguments, ")[") + "]";
      case "case" -> choice(arguments);
      case "and", "or" -> expressions.connective(arguments, name);
      case "div" -> operator(name, arguments);
      case "array_repeat" -> repeat(call);
      case "sequence" -> sequence(call);
      case "format_string", "printf" -> format(call);
      case "to_date",
          "try_to_date",
          "to_timestamp",
          "try_to_timestamp",
          "to_timestamp_ltz",
          "to_timestamp_ntz" ->
          parse(call);
      // Spark 4.2 takes it never to be NULL. The bounds are constants.
      case "uniform" ->
          "IF(%s IS NULL, NULL, %s)"
              .formatted(
                  expressions.joined(arguments.subList(0, 2), " IS NULL OR "), function(call));
      case "timestampadd", "timestampdiff", "timediff" -> withUnit(call);
      // Spark would name the fields after our names for the columns.
      case "struct", "arrays_zip" -> Syntax.cast(function(call), call.type());
      case "window" -> timeWindows.sliding(call);
      case "session_window" -> timeWindows.session(call);
      case "window_time" -> timeWindows.time(arguments.get(0));
      case "counter_step" ->
          throw Backend.refusal("The function `counter_diff`", "Spark 4.2 lacks it");
      default -> Character.isLetter(name.charAt(0)) ? function(call) : operator(name, arguments);
    };
  }

  /** With the seed that it drew when it was written, a random column is alike in every action. */
  private String function(Call call) {
    WrittenCall written = Objects.requireNonNull(WrittenCall.in(call));
    List<Expression> arguments = new ArrayList<>(call.children());
    written.drawnSeed().ifPresent(seed -> arguments.add(Literal.of(seed)));
    if (written.roundKey() != 0 && SEEDED.contains(call.name())) {
      // The seed may be any constant here, but uuid takes only a literal.
      String seed = expressions.of(arguments.remove(arguments.size() - 1));
      arguments.add(
          Literal.of(new SplittableRandom(written.roundKey() + seed.hashCode()).nextLong()));
    }
    return Syntax.name(call.name()) + "(" + expressions.of(arguments) + ")";
  }

  private String cast(String prefix, Call call) {
    String cast = prefix + Syntax.cast(expressions.of(call.children()), call.type());
    boolean toMonths = call.type() instanceof YearMonthIntervalType;
    if (!(call.children().get(0).type() instanceof DecimalType)
        || !(toMonths || call.type() instanceof DayTimeIntervalType)) {
      return cast;
    }
    // From a decimal, Spark 4.2 keeps a fraction of the last unit. From an interval it does not.
    String widest = toMonths ? "YEAR TO MONTH" : "DAY TO SECOND";
    return Syntax.cast("CAST(" + cast + " AS INTERVAL " + widest + ")", call.type());
  }

  /** The escape must be a literal, where other unusual text is sent as a cast of its bytes. */
  private String like(Call call) {
    List<Expression> arguments = call.children();
    if (arguments.size() == 3
        && arguments.get(2) instanceof Literal escape
        && String.valueOf(escape.value()).length() == 1) {
      return "%s(%s, %s)"
          .formatted(
              call.name(),
              expressions.of(arguments.subList(0, 2)),
              Syntax.character(String.valueOf(escape.value()).charAt(0)));
    }
    return function(call);
  }

  private String operator(String symbol, List<Expression> operands) {
    String prefix = operands.size() == 1 ? symbol + " " : "";
    return "(" + prefix + expressions.joined(operands, " " + symbol + " ") + ")";
  }

  private String choice(List<Expression> parts) {
    List<Expression> conditions = new ArrayList<>();
    List<Expression> results = new ArrayList<>();
    for (int i = 0; i + 1 < parts.size(); i += 2) {
      conditions.add(parts.get(i));
      results.add(parts.get(i + 1));
    }
    Expression otherwise =
        parts.size() % 2 == 1 ? parts.get(parts.size() - 1) : Literal.nullOf(AtomicType.VOID);
    return expressions.choice(conditions, results, otherwise);
  }

  private String repeat(Call call) {
    Long count = integer(call.children().get(1));
    if (count != null && count > MAX_ARRAY_LENGTH) {
      throw Backend.refusal(
          "`array_repeat` of " + count + " elements", "it would fill an executor's heap");
    }
    return function(call);
  }

  private String sequence(Call call) {
    Long start = integer(call.children().get(0));
    Long stop = integer(call.children().get(1));
    if (start != null
        && stop != null
        && BigInteger.valueOf(stop).subtract(BigInteger.valueOf(start)).bitLength() >= Long.SIZE) {
      throw Backend.refusal(
          "This `sequence`", "there, the distance between its bounds must fit a BIGINT");
    }
    return function(call);
  }

  /** A pattern is only for text. Given one, Spark would read a local time as if it were UTC. */
  private String parse(Call call) {
    DataType source = call.children().get(0).type();
    boolean isTime =
        source == AtomicType.DATE
            || source == AtomicType.TIMESTAMP
            || source == AtomicType.TIMESTAMP_NTZ;
    return isTime
        ? call.name() + "(" + expressions.of(call.children().get(0)) + ")"
        : function(call);
  }

  private String format(Call call) {
    if (call.children().get(0) instanceof Literal format
        && FRACTION_FORMAT.matcher(String.valueOf(format.value())).find()
        && call.children().stream().anyMatch(value -> value.type() instanceof DecimalType)) {
      throw Backend.refusal(
          "`" + call.name() + "` of a DECIMAL with %f, %e or %g",
          "Spark 4.2 fails on that. Cast it to DOUBLE, or use format_number");
    }
    return "format_string(" + Syntax.list(call.children(), this::printable) + ")";
  }

  /** Spark would print how it stores the value, such as a date as a count of days. */
  private String printable(Expression value) {
    String sql = expressions.of(value);
    return value.type().isNumeric() || value.type() == AtomicType.BOOLEAN
        ? sql
        : Syntax.cast(sql, AtomicType.STRING);
  }

  private static @Nullable Long integer(Expression value) {
    return value instanceof Literal literal && literal.type().isIntegral()
        ? (Long) literal.value()
        : null;
  }

  private String withUnit(Call call) {
    List<Expression> arguments = call.children();
    String unit = arguments.get(0) instanceof Literal text ? String.valueOf(text.value()) : "";
    if (!unit.matches("[A-Za-z]+")) {
      throw Backend.refusal(
          "`" + call.name() + "` with a computed unit", "there, the unit is a keyword");
    }
    return "%s(%s, %s)".formatted(call.name(), unit, expressions.of(arguments.subList(1, 3)));
  }
}
