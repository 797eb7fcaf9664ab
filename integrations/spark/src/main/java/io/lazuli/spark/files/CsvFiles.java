package io.lazuli.spark.files;

import io.lazuli.errors.AnalysisException;
import io.lazuli.exec.backend.Backend;
import io.lazuli.exec.backend.ReadRequest;
import io.lazuli.exec.csv.CsvLayout;
import io.lazuli.exec.csv.text.Dialect;
import io.lazuli.exec.files.SchemaMerger;
import io.lazuli.planner.expr.Lists;
import io.lazuli.planner.plan.Table;
import io.lazuli.planner.settings.Config;
import io.lazuli.spark.files.Source.Column;
import io.lazuli.spark.sql.Syntax;
import io.lazuli.types.AtomicType;
import io.lazuli.types.StructField;
import io.lazuli.types.StructType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Opens CSV files on the cluster. Our own reader finds the layout, in the first lines of the first
 * file that has any text. After a survey of the lines, Spark only splits the records, and a view
 * converts their text.
 */
final class CsvFiles {
  /** The column in which Spark gives the text of a row with too few or too many fields. */
  private static final String MALFORMED = "malformed";

  private final Source source;
  private final ReadRequest request;
  private final Config config;
  private final CsvLayout layout;
  private final CsvLines lines;

  private CsvFiles(Source source, Config config, CsvLayout layout, byte[] firstLine) {
    this.source = source;
    this.request = source.request;
    this.config = config;
    this.layout = layout;
    this.lines = new CsvLines(source, layout, firstLine);
  }

  static Table open(Source source, Config config) {
    ReadRequest request = source.request;
    String encoding =
        request
            .options()
            .getOrDefault("encoding", request.options().getOrDefault("charset", "UTF-8"));
    if (!encoding.matches("(?i)UTF-?8|ISO-8859-1|latin1")) {
      throw Backend.refusal(
          "Reading CSV in the encoding " + encoding,
          "those that carry over are UTF-8 and ISO-8859-1");
    }
    StructType schema = request.schema();
    for (String file : source.listing.files()) {
      Source.Head head = source.head(file);
      CsvLayout layout =
          ScratchFile.with(
              head.file(),
              head.lines(),
              path -> CsvLayout.of(path, request.options(), schema, config));
      if (layout != null) {
        refuseOptions(layout, schema != null);
        source.refuseFolderColumnsAmong(layout.names());
        return new CsvFiles(source, config, layout, firstLine(head, layout)).table();
      } else if (!head.isWholeFile()) {
        throw CsvLines.linesAboveHeader(head.file());
      }
    }
    if (schema == null) {
      throw new AnalysisException(
          "UNABLE_TO_INFER_SCHEMA",
          "There is no text in "
              + request.paths()
              + ". Give a schema to read it as an empty table.");
    }
    return source.table(
        schema.fields().stream().map(field -> source.column(field, "NULL", schema)).toList(),
        "range(0)");
  }

  /** The header, or else the first row. */
  private static byte[] firstLine(Source.Head head, CsvLayout layout) {
    // Spark passes over comments and empty lines by itself.
    int comment = layout.dialect().comment();
    if (layout.linesAbove() >= head.lines().size()
        || head.lines().stream()
            .limit(layout.linesAbove())
            .anyMatch(line -> line[0] != '\r' && line[0] != '\n' && line[0] != comment)) {
      throw CsvLines.linesAboveHeader(head.file());
    }
    return head.lines().get((int) layout.linesAbove());
  }

  private static void refuseOptions(CsvLayout layout, boolean hasSchema) {
    if (layout.mode().equals("PERMISSIVE")) {
      throw Backend.refusal(
          "Reading CSV in the mode PERMISSIVE",
          "it finds other rows malformed than we do. Use DROPMALFORMED, or read the columns as text and use try_cast");
    } else if (layout.cells().unescapesFormulas()) {
      throw Backend.refusal("The option `escapeFormulas`", "it would keep the apostrophes");
    } else if (hasSchema && layout.cells().decimalSeparator() == ',') {
      throw Backend.refusal(
          "A comma as the `decimalSeparator`",
          "it reads only plain numbers. Read the columns as STRING and convert them");
    }
  }

  private Table table() {
    List<String> fields = IntStream.range(0, layout.names().size()).mapToObj(i -> "f" + i).toList();
    List<String> conditions = new ArrayList<>(List.of("true"));
    if (lines.keepsMalformed()) {
      String error =
          layout.mode().equals("FAILFAST")
              ? "raise_error('Malformed CSV record: ' || %1$s)"
              : "false";
      conditions.add(
          ("CASE WHEN %1$s IS NULL THEN true WHEN %1$s RLIKE %2$s THEN "
                  + error
                  + " ELSE false END")
              .formatted(MALFORMED, Syntax.string("\\S")));
    }
    if (layout.dialect().skipsBlankRows()) {
      // An empty field is NULL, so the empty string was quoted.
      conditions.add(
          "(array_contains(array(%1$s), '') OR trim(concat_ws('', %1$s)) <> '')"
              .formatted(String.join(", ", fields)));
    }
    String rows = records(fields);
    List<Column> columns = new ArrayList<>();
    for (CsvColumn column : ownColumns(keeping(rows, conditions))) {
      columns.add(new Column(column.field(), column.value(layout.cells())));
      if (layout.mode().equals("DROPMALFORMED")) {
        conditions.add(column.fits(layout.cells()));
      }
    }
    List<StructField> folders = source.listing.folderColumns();
    for (int i = 0; i < folders.size(); i++) {
      columns.add(source.column(folders.get(i), "folder" + i, request.schema()));
    }
    return source.table(columns, keeping(rows, conditions));
  }

  /** The text of the fields, then any malformed row, then the folders' values. */
  private String records(List<String> fields) {
    List<String> own = lines.keepsMalformed() ? Lists.concat(fields, List.of(MALFORMED)) : fields;
    // The slash keeps these names apart from the folders'.
    StructType text =
        new StructType(
            own.stream().map(name -> new StructField("/" + name, AtomicType.STRING)).toList());
    List<String> names = new ArrayList<>(own);
    IntStream.range(0, source.listing.folderColumns().size()).forEach(i -> names.add("folder" + i));
    List<String> values = new ArrayList<>(names);
    if (lines.endsAtLf() && lines.hasCrLf) {
      String last = fields.get(fields.size() - 1);
      values.set(
          fields.size() - 1,
          "regexp_replace(nullif(%1$s, chr(13)), %2$s, '') AS %1$s"
              .formatted(last, Syntax.string("\\r\\z")));
    }
    return "(SELECT %s FROM %s AS t(%s))"
        .formatted(
            String.join(", ", values), source.view(sparkOptions(), text), String.join(", ", names));
  }

  /** From a WHERE on many columns, Spark would infer a condition for each subset of them. */
  private static String keeping(String rows, List<String> conditions) {
    return "%s LATERAL VIEW explode(array_repeat(0, if(%s, 1, 0))) kept"
        .formatted(rows, String.join(" AND ", conditions));
  }

  private List<CsvColumn> ownColumns(String rows) {
    List<String> names = layout.names();
    StructType schema = request.schema();
    if (schema == null && layout.infersTypes()) {
      return new CsvTypes(layout, request.options(), config)
          .infer(source.cluster, rows).stream().map(lines::keepingQuotedWords).toList();
    }
    List<StructField> declared =
        schema == null
            ? names.stream().map(name -> new StructField(name, AtomicType.STRING)).toList()
            : schema.fields().stream()
                .filter(field -> !source.isInFolderNames(field.name()))
                .toList();
    int[] positions = SchemaMerger.positions(new StructType(declared), names);
    if (!layout.hasHeader() || Arrays.stream(positions).anyMatch(position -> position < 0)) {
      if (declared.size() != names.size()) {
        throw new AnalysisException(
            "CSV_SCHEMA_MISMATCH",
            "The schema has %s columns, but %s has %s. Give a type for each, or use the names in its header."
                .formatted(declared.size(), source.listing.files().get(0), names.size()));
      } else if (layout.hasHeader()
          && IntStream.range(0, positions.length)
              .anyMatch(i -> positions[i] >= 0 && positions[i] != i)) {
        throw new AnalysisException(
            "CSV_SCHEMA_MISMATCH",
            "The header %s lacks some of the schema's names, and has others in another position. Give the schema the header's names, or its order."
                .formatted(names));
      }
      Arrays.setAll(positions, i -> i);
    }
    return IntStream.range(0, positions.length)
        .mapToObj(i -> CsvColumn.declared(declared.get(i), positions[i], layout.cells()))
        .toList();
  }

  private Map<String, String> sparkOptions() {
    Dialect dialect = layout.dialect();
    Map<String, String> options = new HashMap<>();
    options.put("sep", dialect.separator().replace("\\", "\\\\"));
    options.put("quote", mark(dialect.quote()));
    options.put("escape", mark(dialect.escape()));
    if (dialect.comment() != Dialect.NONE) {
      options.put("comment", mark(dialect.comment()));
    }
    options.put("encoding", layout.encoding());
    options.put("header", String.valueOf(layout.hasHeader()));
    options.put("mode", lines.keepsMalformed() ? "PERMISSIVE" : layout.mode());
    options.put("columnNameOfCorruptRecord", "/" + MALFORMED);
    options.put("multiLine", String.valueOf(lines.needsWholeFiles));
    if (lines.endsAtLf()) {
      options.put("lineSep", "\n");
    }
    options.put(
        "unescapedQuoteHandling",
        dialect.allowsStrayQuotes() ? "STOP_AT_CLOSING_QUOTE" : "RAISE_ERROR");
    options.put("ignoreLeadingWhiteSpace", String.valueOf(dialect.trimsLeading()));
    options.put("ignoreTrailingWhiteSpace", String.valueOf(dialect.trimsTrailing()));
    // By default Spark takes "" for null too. This is a text that no file has.
    options.put("nullValue", source.listing.version());
    return options;
  }

  private static String mark(int character) {
    return Character.toString(character == Dialect.NONE ? 0 : character);
  }
}
