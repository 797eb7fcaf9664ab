package io.lazuli.spark.files;

import io.lazuli.planner.expr.Attribute;
import io.lazuli.spark.sql.Syntax;
import io.lazuli.spark.sql.Translation;
import io.lazuli.types.AtomicType;
import java.util.List;
import java.util.Map;

/**
 * A query's rows as Spark's writer must get them. A value that it would store as another is an
 * error.
 *
 * @param folders the names of the partition columns
 */
record WrittenRows(
    Translation query, List<String> folders, String format, Map<String, String> options) {
  /** With its zone, as we write it, an instant means the same to a reader in any other. */
  private static final String IN_UTC =
      "CAST(TIMESTAMP_NTZ '1970-01-01' + unix_micros(%s) * INTERVAL '0.000001' SECOND AS STRING) || 'Z'";

  String sql() {
    return "SELECT "
        + Syntax.list(query.output(), column -> value(column) + " AS " + Syntax.name(column.name()))
        + " FROM ("
        + query.rows()
        + ")";
  }

  /** Spark leaves out an empty line. An empty pair of quotes is null too, except among text. */
  boolean needsQuotedNulls() {
    return isOneCsvColumn()
        && query.output().stream()
            .noneMatch(
                column -> !folders.contains(column.name()) && column.type() == AtomicType.STRING);
  }

  private String value(Attribute column) {
    String value = Syntax.cast(Syntax.column(column), column.type());
    boolean isText = column.type() == AtomicType.STRING;
    if (!folders.contains(column.name())) {
      return isText
              && (isOneCsvColumn()
                  || (writesNullAsNothing() && Boolean.parseBoolean(options.get("quoteAll"))))
          ? unless(
              value,
              "IS NULL",
              "Spark cannot write a null in `"
                  + column.name()
                  + "` apart from an empty string or line. Set the option nullValue.")
          : value;
    } else if (isText) {
      return unless(
          value,
          "IN ('', '__HIVE_DEFAULT_PARTITION__')",
          "Spark cannot name a folder for the empty string in `"
              + column.name()
              + "`, or for its word for NULL. Use nullif.");
    }
    return column.type() == AtomicType.TIMESTAMP ? IN_UTC.formatted(value) : value;
  }

  private boolean isOneCsvColumn() {
    return writesNullAsNothing() && query.output().size() == folders.size() + 1;
  }

  private boolean writesNullAsNothing() {
    return format.equals("csv") && options.getOrDefault("nullValue", "").isEmpty();
  }

  private static String unless(String value, String test, String problem) {
    return "if(%1$s %2$s, raise_error(%3$s), %1$s)".formatted(value, test, Syntax.string(problem));
  }
}
