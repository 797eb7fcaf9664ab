package io.lazuli.spark.files;

import static io.lazuli.spark.files.Survey.anyLine;
import static io.lazuli.spark.files.Survey.firstLine;
import static io.lazuli.spark.files.Survey.has;

import io.lazuli.errors.AnalysisException;
import io.lazuli.exec.backend.Backend;
import io.lazuli.exec.csv.CsvLayout;
import io.lazuli.exec.csv.text.Dialect;
import io.lazuli.spark.sql.Syntax;
import io.lazuli.types.AtomicType;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What the raw lines of CSV files tell about how Spark has to read them. */
final class CsvLines {
  /** Whether each file must be parsed from its start, as a line may not be a record. */
  boolean needsWholeFiles;

  boolean hasCrLf;
  private boolean hasBlankLines;
  private boolean hasQuotedNullWord;
  private boolean hasBareNullWord;
  private final boolean endsLinesWithCr;
  private final Dialect dialect;

  /** Surveys the files. The first line is the first file's header or first row. */
  CsvLines(Source source, CsvLayout layout, byte[] firstLine) {
    dialect = layout.dialect();
    endsLinesWithCr = IntStream.range(0, firstLine.length - 2).anyMatch(i -> firstLine[i] == '\r');
    Survey survey = new Survey(source);
    if (layout.encoding().equals("UTF-8")) {
      survey.requireUtf8();
    }
    findLineBreaks(survey);
    findBlankLines(survey, layout);
    if (source.request.schema() == null && !layout.cells().markers().areExplicit()) {
      findNullWords(survey, layout);
    }
    if (layout.hasHeader() && source.listing.files().size() > 1) {
      requireHeader(survey, firstLine);
    }
    survey.run();
  }

  static AnalysisException linesAboveHeader(String file) {
    return Backend.refusal(
        "Reading " + file + ", which has lines above its header,", "it cannot skip rows");
  }

  /** Left to detect the line ends of a whole file, Spark would turn a quoted CRLF into LF. */
  boolean endsAtLf() {
    return needsWholeFiles && !endsLinesWithCr;
  }

  /** In a whole file, Spark takes a line of spaces, or just a CR, for a row of one field. */
  boolean keepsMalformed() {
    return needsWholeFiles && hasBlankLines;
  }

  /** Among text, a word such as NA is null only without quotes, which Spark does not report. */
  CsvColumn keepingQuotedWords(CsvColumn column) {
    if (column.field().dataType() != AtomicType.STRING
        || column.nullWords().isEmpty()
        || !hasQuotedNullWord) {
      return column;
    } else if (hasBareNullWord) {
      throw Backend.refusal(
          "Reading %s in the CSV column `%s`, where such words come with and without quotes,"
              .formatted(column.nullWords(), column.field().name()),
          "it cannot tell the text from the nulls. Give a schema, or the option nullValues");
    }
    return new CsvColumn(column.field(), column.position(), List.of());
  }

  private void findLineBreaks(Survey survey) {
    String quote = regex(dialect.quote());
    String unclosed =
        "(?s)%1$s%2$s(?:[^%2$s%3$s]++|%2$s%2$s|(?!%2$s)%3$s.?)*+\\z"
            .formatted(fieldStart(), quote, regex(dialect.escape()));
    // A CR within a line is either quoted, or all that ends this file's lines.
    survey.when(anyQuotingLine(unclosed + "|\\r."), file -> needsWholeFiles = true);
    String endsInCr = anyLine("endswith(line, chr(13))");
    survey.when(endsInCr, file -> hasCrLf = true);
    survey.refuse(
        endsInCr + " AND " + anyQuotingLine("\\r" + quote + "\\r?\\z"),
        "a quoted CR at the end of a row",
        "it cannot tell that from the CR of a CRLF");
  }

  /** Must follow {@link #findLineBreaks}, whose findings it reads. */
  private void findBlankLines(Survey survey, CsvLayout layout) {
    String isBlank = has("^\\s+\\z");
    survey.when(anyLine(isBlank), file -> hasBlankLines = true);
    if (!dialect.skipsBlankRows() && layout.names().size() == 1) {
      survey.refuse(anyLine(has("^\\r?\\z")), "empty lines for null rows", "it skips them");
    } else if (!dialect.skipsBlankRows()) {
      survey.when(anyLine(isBlank), file -> needsWholeFiles = true);
    }
    if (layout.hasHeader()) {
      survey.when(
          firstLine("line <> ''", isBlank),
          file -> {
            if (needsWholeFiles) {
              throw linesAboveHeader(file);
            }
          });
    }
  }

  private void findNullWords(Survey survey, CsvLayout layout) {
    String word =
        layout.cells().markers().words().stream()
            .map(Pattern::quote)
            .collect(Collectors.joining("|", "(?:", ")"));
    String quote = regex(dialect.quote());
    String fieldEnd = "(?:\\s*\\z|\\r|" + Pattern.quote(dialect.separator()) + ")";
    survey.when(
        anyQuotingLine(fieldStart() + quote + word + quote + fieldEnd),
        file -> hasQuotedNullWord = true);
    survey.when(anyLine(has(fieldStart() + word + fieldEnd)), file -> hasBareNullWord = true);
  }

  /** Spark drops each file's first line unseen, and takes the fields by position. */
  private void requireHeader(Survey survey, byte[] header) {
    String counted = has("^(?!" + regex(dialect.comment()) + ")\\s*+\\S");
    String marks = Syntax.string("(?s)\\r.*|\\n|" + regex(dialect.quote()));
    String bare = "lower(regexp_replace(%s, %s, ''))";
    String first = "CAST(X'" + HexFormat.of().formatHex(header) + "' AS STRING)";
    survey.refuse(
        firstLine(counted, bare.formatted("line", marks) + " <> " + bare.formatted(first, marks)),
        "another header than the first file",
        "it does not match columns by name. Read such files one by one, and use unionByName");
  }

  private String fieldStart() {
    return "(?:^|" + Pattern.quote(dialect.separator()) + ") *";
  }

  /** The cheap test for a quote spares most lines the regular expression. */
  private String anyQuotingLine(String regex) {
    int quote = dialect.quote() == Dialect.NONE ? 0 : dialect.quote();
    return anyLine("contains(line, chr(" + quote + ")) AND " + has(regex));
  }

  /** A mark that the dialect lacks becomes a character that no text has. */
  private static String regex(int mark) {
    return "\\x{"
        + Integer.toHexString(mark == Dialect.NONE ? Character.MAX_CODE_POINT : mark)
        + "}";
  }
}
