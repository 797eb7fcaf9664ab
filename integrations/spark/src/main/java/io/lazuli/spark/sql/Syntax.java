package io.lazuli.spark.sql;

import io.lazuli.planner.expr.Attribute;
import io.lazuli.planner.expr.Literal;
import io.lazuli.planner.functions.datetime.CalendarInterval;
import io.lazuli.planner.values.ByteString;
import io.lazuli.planner.values.Int128;
import io.lazuli.planner.values.Layout;
import io.lazuli.types.ArrayType;
import io.lazuli.types.AtomicType;
import io.lazuli.types.DataType;
import io.lazuli.types.DayTimeIntervalType;
import io.lazuli.types.DecimalType;
import io.lazuli.types.MapType;
import io.lazuli.types.StructField;
import io.lazuli.types.StructType;
import io.lazuli.types.YearMonthIntervalType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Names, types and constants as SQL. All that a user wrote reaches Spark through here. */
public final class Syntax {
  /** Text that no setting of Spark's parser reads as anything but itself. */
  private static final Pattern PLAIN = Pattern.compile("[ -~&&[^'\\\\$]]*");

  private static final long MICROS_PER_HOUR = 3_600_000_000L;

  private Syntax() {}

  public static String name(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  /** A column goes by its id, so the user's names for columns are never in a query. */
  public static String column(Attribute column) {
    return "c" + column.id();
  }

  public static String type(DataType type) {
    if (type instanceof ArrayType array) {
      return "ARRAY<" + type(array.elementType()) + ">";
    }
    if (type instanceof MapType map) {
      return "MAP<" + type(map.keyType()) + ", " + type(map.valueType()) + ">";
    }
    return type instanceof StructType struct
        ? "STRUCT<" + list(struct.fields(), f -> name(f.name()) + ": " + type(f.dataType())) + ">"
        : type.sql();
  }

  public static String cast(String value, DataType type) {
    return "CAST(" + value + " AS " + type(type) + ")";
  }

  public static String string(String text) {
    return literal(Literal.of(text));
  }

  /** A literal that is safe to send whatever the character is. */
  static String character(char value) {
    return "'\\u" + HexFormat.of().toHexDigits(value) + "'";
  }

  public static <T> String list(List<? extends T> items, Function<T, String> text) {
    return items.stream().map(text).collect(Collectors.joining(", "));
  }

  /** A struct whose fields are named {@code f0}, {@code f1} and so on. */
  public static StructType numbered(List<DataType> types) {
    return new StructType(
        IntStream.range(0, types.size())
            .mapToObj(i -> new StructField("f" + i, types.get(i)))
            .toList());
  }

  static String literal(Literal literal) {
    return constant(literal.value(), literal.type());
  }

  private static String constant(@Nullable Object value, DataType type) {
    if (value == null) {
      return type == AtomicType.VOID ? "NULL" : cast("NULL", type);
    }
    return type instanceof AtomicType atomic
        ? atomic(value, atomic)
        : cast(composite(value, type), type);
  }

  private static String atomic(Object value, AtomicType type) {
    return switch (type) {
      case VOID -> "NULL";
      case BOOLEAN -> String.valueOf((Long) value != 0);
      case TINYINT -> value + "Y";
      case SMALLINT -> value + "S";
      case INT -> value.toString();
      case BIGINT -> value + "L";
      // As text, since NaN and the infinities have no literal.
      case FLOAT, DOUBLE -> cast("'" + value + "'", type);
      case STRING ->
          PLAIN.matcher(value.toString()).matches()
              ? "'" + value + "'"
              : cast(atomic(value, AtomicType.BINARY), type);
      case BINARY -> "X'" + HexFormat.of().formatHex(((ByteString) value).bytes()) + "'";
      case DATE -> "DATE '" + LocalDate.ofEpochDay((Long) value) + "'";
      case TIMESTAMP -> "TIMESTAMP_LTZ '" + instant(value) + "'";
      case TIMESTAMP_NTZ ->
          "TIMESTAMP_NTZ '" + LocalDateTime.ofInstant(instant(value), ZoneOffset.UTC) + "'";
      case INTERVAL -> interval((BigInteger) value);
    };
  }

  private static String composite(Object value, DataType type) {
    if (type instanceof DecimalType decimal) {
      return new BigDecimal((BigInteger) value, decimal.scale()).toPlainString() + "BD";
    }
    if (type instanceof YearMonthIntervalType) {
      return "INTERVAL '" + value + "' MONTH";
    }
    if (type instanceof DayTimeIntervalType) {
      return "INTERVAL '" + seconds((Long) value) + "' SECOND";
    }
    List<?> items = (List<?>) value;
    if (type instanceof StructType struct) {
      return "struct(" + fields(items, struct) + ")";
    }
    return type instanceof MapType map
        ? "map(" + list(items, entry -> fields((List<?>) entry, map.entryType())) + ")"
        : "array(" + list(items, item -> constant(item, Layout.elementType(type))) + ")";
  }

  private static String fields(List<?> values, StructType type) {
    return IntStream.range(0, type.size())
        .mapToObj(i -> constant(values.get(i), type.field(i).dataType()))
        .collect(Collectors.joining(", "));
  }

  private static String interval(BigInteger packed) {
    CalendarInterval interval =
        CalendarInterval.of(
            new Int128().set(packed.shiftRight(Long.SIZE).longValue(), packed.longValue()));
    return "make_interval(0, %s, 0, %s, %s, 0, %sBD)"
        .formatted(
            interval.months(),
            interval.days(),
            interval.micros() / MICROS_PER_HOUR,
            seconds(interval.micros() % MICROS_PER_HOUR));
  }

  private static Instant instant(Object micros) {
    return Instant.EPOCH.plus((Long) micros, ChronoUnit.MICROS);
  }

  private static String seconds(long micros) {
    return BigDecimal.valueOf(micros, 6).toPlainString();
  }
}
