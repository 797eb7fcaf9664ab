package io.lazuli.spark.files;

import static io.lazuli.spark.files.Survey.anyLine;
import static io.lazuli.spark.files.Survey.firstLine;
import static io.lazuli.spark.files.Survey.has;

import io.lazuli.errors.AnalysisException;
import io.lazuli.errors.DataException;
import io.lazuli.exec.backend.Backend;
import io.lazuli.planner.plan.Table;
import io.lazuli.spark.sql.Syntax;
import io.lazuli.types.AtomicType;
import io.lazuli.types.DataType;
import io.lazuli.types.DecimalType;
import io.lazuli.types.MapType;
import io.lazuli.types.StructField;
import io.lazuli.types.StructType;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Opens JSON files on the cluster, and refuses those that Spark would read differently. */
final class JsonFiles {
  private static final Options OPTIONS =
      new Options(
          "reading JSON",
          List.of(
              "mode",
              "primitivesAsString",
              "dateFormat",
              "timestampFormat",
              "timestampNTZFormat",
              "timeZone",
              "allowComments",
              "allowSingleQuotes",
              "allowUnquotedFieldNames",
              "allowNumericLeadingZeros",
              "allowNonNumericNumbers",
              "allowBackslashEscapingAnyCharacter",
              "allowUnquotedControlChars"),
          List.of("multiLine", "recursiveFileLookup"),
          // Without a pattern, Spark would take 2024 for a date.
          Map.of("mode", "FAILFAST", "dateFormat", "yyyy-M-d"));

  private static final String STRING = "\"(?:[^\"\\\\]++|\\\\.)*+\"";

  /** Passes over whole strings, so that what follows is sought only outside them. */
  private static final String OUTSIDE_STRINGS = "(?s)^(?:(?!%1$s)(?:" + STRING + "|[^\"]))*+%1$s";

  /** No program prints a double with 18 digits, and hardly any with 14 before a fraction. */
  private static final String LONG_FRACTION =
      "[:,\\[\\s]-?(?:\\d{14,}+\\.\\d{2,}+|0\\.0*+\\d{18,}+|[1-9](?=\\d*+\\.)[\\d.]{18,}+)(?![eE])";

  private final Source source;
  private final Map<String, String> options;

  JsonFiles(Source source) {
    this.source = source;
    this.options = OPTIONS.forSpark(source.request.options());
  }

  Table table() {
    StructType given = source.request.schema();
    String mode = Objects.requireNonNull(options.get("mode")).toUpperCase(Locale.ROOT);
    if (!mode.equals("FAILFAST") && (given != null || !mode.equals("DROPMALFORMED"))) {
      throw Backend.refusal(
          "Reading JSON in the mode " + mode + (given == null ? "" : " with a schema"),
          "it finds other rows malformed than we do. Read the lines as text, and use from_json");
    }
    JsonLayout layout = firstLayout();
    options.put("multiLine", String.valueOf(layout.isOneArray()));
    StructType schema = given == null ? layout.inOrder(inferred()) : given;
    survey(schema, layout.isOneArray());
    return source.table(
        source.view(options, (StructType) Types.replacing(schema, JsonFiles::readAs)), schema);
  }

  /** That of the first file that has a record. */
  private JsonLayout firstLayout() {
    Iterator<String> files = source.listing.files().iterator();
    JsonLayout layout;
    do {
      layout = new JsonLayout(source.head(files.next()).lines());
    } while (layout.isEmpty() && files.hasNext());
    return layout;
  }

  private StructType inferred() {
    StructType own;
    try {
      own = source.cluster.schemaOf(source.viewWithoutFolders(options));
    } catch (DataException e) {
      throw e.getErrorClass().startsWith("MALFORMED_RECORD")
          ? new DataException(
              "MALFORMED_JSON_RECORD",
              "A line in "
                  + source.request.paths()
                  + " is not a whole JSON record in UTF-8. With a schema, the error names its file.",
              e)
          : e;
    }
    if (own.size() == 0) {
      throw new AnalysisException(
          "UNABLE_TO_INFER_SCHEMA",
          "There is no record with a field in "
              + source.request.paths()
              + ". Give a schema to read it as an empty table.");
    }
    source.refuseFolderColumnsAmong(own.fieldNames());
    return (StructType)
        Types.replacing(
            own,
            type ->
                type instanceof DecimalType ? new DecimalType(DecimalType.MAX_PRECISION, 0) : type);
  }

  /** Spark reads 200 as the TINYINT -56, and fails on a map's key that is not text. */
  private static DataType readAs(DataType type) {
    if (type instanceof MapType map) {
      return new MapType(AtomicType.STRING, map.valueType());
    }
    return type == AtomicType.TINYINT ? AtomicType.INT : type;
  }

  private void survey(StructType schema, boolean isOneArray) {
    Survey survey = new Survey(source);
    survey.requireUtf8();
    String onlyFirst = "it would read only the first";
    survey.refuse(
        anyLine(has(OUTSIDE_STRINGS.formatted("[}\\]][ \\t]*+[{\\[]"))),
        "several JSON values on a line",
        onlyFirst);
    if (isOneArray) {
      survey.refuse(
          firstLine(has("^\\s*[{\\[]"), has("^\\s*\\{"))
              + " OR count_if("
              + has("^\\[\\s*(\\{|\\z)")
              + ") > 1",
          "JSON values outside one array",
          onlyFirst);
    }
    List<StructField> fields =
        Types.within(schema)
            .flatMap(
                type ->
                    type instanceof StructType struct ? struct.fields().stream() : Stream.empty())
            .toList();
    String names = Syntax.list(fields, field -> Syntax.string(field.name()));
    String folded =
        Syntax.list(fields, field -> Syntax.string(field.name().toLowerCase(Locale.ROOT)));
    survey.refuse(
        anyLine(anyName("", "name NOT IN (%s) AND lower(name) IN (%s)".formatted(names, folded))),
        "a field's name in another letter case",
        "it would take the field for missing");
    List<StructField> times =
        fields.stream().filter(field -> field.dataType() == AtomicType.TIMESTAMP).toList();
    if (!times.isEmpty()) {
      survey.refuse(
          anyLine(
              anyName(
                  "\\s*-?\\d{12}",
                  "name IN (" + Syntax.list(times, field -> Syntax.string(field.name())) + ")")),
          "a number of over 11 digits for a TIMESTAMP",
          "it would take that for seconds. Read it as BIGINT, and use timestamp_millis");
    }
    if (source.request.schema() == null
        && Types.within(schema).anyMatch(type -> type == AtomicType.DOUBLE)) {
      survey.refuse(
          anyLine(has(OUTSIDE_STRINGS.formatted(LONG_FRACTION))),
          "a number too long for a DOUBLE",
          "it would round it. Give a schema");
    }
    survey.run();
  }

  /** The condition that some {@code name}, before a value that starts so, meets a condition. */
  private static String anyName(String value, String condition) {
    return "exists(regexp_extract_all(line, %s), name -> %s)"
        .formatted(Syntax.string("\"([^\"\\\\]*+)\"\\s*+:" + value), condition);
  }
}
