package io.lazuli.spark.files;

import io.lazuli.exec.csv.cells.CellFormat;
import io.lazuli.exec.csv.cells.CellOptions;
import io.lazuli.exec.csv.cells.Spelling;
import io.lazuli.spark.sql.Syntax;
import io.lazuli.types.AtomicType;
import io.lazuli.types.DataType;
import io.lazuli.types.StructField;
import java.util.ArrayList;
import java.util.List;

/**
 * How one field's text becomes a column, as SQL that both engines run.
 *
 * @param position which field, whose text is in the column {@code f<position>}
 */
record CsvColumn(StructField field, int position, List<String> nullWords) {
  private static final String ISO_DATE = "^[-+]?\\d{4,}-\\d\\d?-\\d\\d?";

  /** Among text, only the words that the user named are null. */
  static CsvColumn declared(StructField field, int position, CellOptions cells) {
    boolean isText = CellFormat.declared(field, cells).spelling() == Spelling.TEXT;
    List<String> words = new ArrayList<>(isText ? List.of() : List.of(""));
    if (!isText || cells.markers().areExplicit()) {
      words.addAll(cells.markers().words());
    }
    return new CsvColumn(new StructField(field.name(), field.dataType()), position, words);
  }

  /** Raises an error for text that does not fit. */
  String value(CellOptions cells) {
    return converted(cells, "");
  }

  /** Gives NULL for text that does not fit. */
  String attempt(CellOptions cells) {
    return converted(cells, "try_");
  }

  String fits(CellOptions cells) {
    return "(" + text() + " IS NULL OR " + attempt(cells) + " IS NOT NULL)";
  }

  private String converted(CellOptions cells, String attempt) {
    DataType type = field.dataType();
    boolean isTimestamp = type == AtomicType.TIMESTAMP || type == AtomicType.TIMESTAMP_NTZ;
    String pattern =
        type == AtomicType.DATE ? cells.dateFormat() : isTimestamp ? cells.timestampFormat() : null;
    if (pattern != null) {
      // A local time must not pass through a zone, which may lack it.
      String parser =
          type == AtomicType.TIMESTAMP_NTZ && attempt.isEmpty()
              ? "to_timestamp_ntz"
              : attempt + "to_timestamp";
      return Syntax.cast(parser + "(" + text() + ", " + Syntax.string(pattern) + ")", type);
    }
    // A cast would take 2024 or 10:00 for a whole timestamp. In quotes, it fits no type.
    String text =
        isTimestamp || type == AtomicType.DATE
            ? "if(%1$s RLIKE %2$s, %1$s, concat('\"', %1$s, '\"'))"
                .formatted(text(), Syntax.string(ISO_DATE + (isTimestamp ? "($|[ T]\\d)" : "$")))
            : text();
    return attempt + Syntax.cast(text, type);
  }

  private String text() {
    boolean isText = field.dataType() == AtomicType.STRING || field.dataType() == AtomicType.BINARY;
    String text = isText ? "f" + position : "trim(f" + position + ")";
    return nullWords.isEmpty()
        ? text
        : "if(%1$s IN (%2$s), NULL, %1$s)".formatted(text, Syntax.list(nullWords, Syntax::string));
  }
}
