package io.lazuli.spark.files;

import io.lazuli.DataFrame;
import io.lazuli.Row;
import io.lazuli.Session;
import io.lazuli.exec.backend.Backend;
import io.lazuli.exec.csv.CsvLayout;
import io.lazuli.planner.expr.Lists;
import io.lazuli.planner.settings.Config;
import io.lazuli.planner.settings.Settings;
import io.lazuli.spark.connect.Cluster;
import io.lazuli.spark.sql.Syntax;
import io.lazuli.types.AtomicType;
import io.lazuli.types.DataType;
import io.lazuli.types.StructField;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Infers the types of CSV columns by our rules, from all their rows, without fetching the rows.
 *
 * <p>The cluster sorts each column's values by shape, such as {@code 99.9}, and returns the least
 * and the greatest of each shape. Our own reader infers the types from these witnesses.
 */
final class CsvTypes {
  private static final int MAX_SHAPES = 100_000;

  /**
   * A leading zero is part of a shape, since it makes a code of a number. So is whether it is a
   * real date, and whether a double keeps its digits, which the extremes would not show.
   */
  private static final String SHAPE =
      """
      CASE WHEN trim(v) IN (%s) OR lower(v) IN ('true', 'false') THEN v
      WHEN v RLIKE '^[-+.,:/ 0-9TZeE]{1,48}$'
      THEN translate(regexp_replace(v, '^[-+ ]*0', 'z'), '012345678', '999999999') || CASE
        WHEN v RLIKE '^ *[0-9]{4}-' THEN try_cast(v AS TIMESTAMP) IS NULL
        WHEN length(v) > 15 THEN try_cast(v AS DECIMAL(38, 19)) <=> try_cast(try_cast(v AS DOUBLE) AS DECIMAL(38, 19))
        ELSE false END
      ELSE 'text' || least(length(v), 3) END""";

  private static final List<String> CELL_OPTIONS =
      List.of("nullValue", "nullValues", "decimalSeparator", "dateFormat", "timestampFormat");

  private final CsvLayout layout;
  private final Map<String, String> options = new HashMap<>();
  private final Config config;

  CsvTypes(CsvLayout layout, Map<String, String> given, Config config) {
    this.layout = layout;
    this.config = config;
    CELL_OPTIONS.stream()
        .filter(given::containsKey)
        .forEach(name -> options.put(name, given.get(name)));
    options.putAll(
        Map.of(
            "sep",
            layout.dialect().separator(),
            "header",
            "true",
            "skipRows",
            "0",
            "skipBlankRows",
            "false",
            "ignoreLeadingWhiteSpace",
            "false"));
  }

  /** The columns of some rows, whose fields are {@code f0}, {@code f1} and so on. */
  List<CsvColumn> infer(Cluster cluster, String rows) {
    List<List<String>> witnesses = witnesses(cluster, rows);
    try (Session here =
        Session.builder().threads(1).timeZone(config.get(Settings.TIME_ZONE)).create()) {
      return ScratchFile.with(
          "a sample of the values",
          lines(witnesses),
          path -> {
            DataFrame typed = here.read().options(options).csv(path.toString());
            List<Row> values = typed.collect();
            return IntStream.range(0, width(witnesses))
                .mapToObj(
                    i ->
                        column(
                            here, i, typed.schema().field(i).dataType(), witnesses.get(i), values))
                .toList();
          });
    }
  }

  /** A separator at the end of every line makes a last column with no name and no value. */
  private int width(List<List<String>> witnesses) {
    int last = witnesses.size() - 1;
    boolean isLastVoid =
        layout.hasHeader()
            && layout.names().get(last).equals("_c" + last)
            && witnesses.get(last).stream().allMatch(String::isBlank)
            && witnesses.subList(0, last).stream().anyMatch(column -> !column.isEmpty());
    return isLastVoid ? last : last + 1;
  }

  private List<List<String>> witnesses(Cluster cluster, String rows) {
    String words =
        Syntax.list(Lists.concat(List.of(""), layout.cells().markers().words()), Syntax::string);
    // Without the count, Spark would drop the DISTINCT, and find the shape of every value.
    List<List<@Nullable String>> shapes =
        cluster.collect(
            """
            SELECT CAST(pos AS STRING), min(v), max(v), CAST(count(*) AS STRING)
            FROM (SELECT DISTINCT posexplode(array(%s)) AS (pos, v) FROM %s)
            WHERE v IS NOT NULL GROUP BY pos, %s LIMIT %s"""
                .formatted(String.join(", ", fields()), rows, SHAPE.formatted(words), MAX_SHAPES));
    if (shapes.size() == MAX_SHAPES) {
      throw Backend.refusal(
          "Inferring the types of these CSV files",
          "their values have too many forms. Give a schema");
    }
    List<List<String>> witnesses =
        Stream.<List<String>>generate(ArrayList::new).limit(layout.names().size()).toList();
    for (List<@Nullable String> shape : shapes) {
      List<String> column = witnesses.get(Integer.parseInt(Objects.requireNonNull(shape.get(0))));
      shape.subList(1, 3).stream().map(Objects::requireNonNull).distinct().forEach(column::add);
    }
    witnesses.forEach(Collections::sort);
    return witnesses;
  }

  /** Learns which words are null, and checks that SQL converts the others as our reader does. */
  private CsvColumn column(
      Session here, int position, DataType type, List<String> texts, List<Row> rows) {
    List<Row> read =
        rows.stream()
            .limit(texts.size())
            .map(row -> Row.of(new Object[] {row.get(position)}))
            .toList();
    List<String> nullWords =
        IntStream.range(0, texts.size())
            .filter(i -> read.get(i).isNullAt(0))
            .mapToObj(i -> type == AtomicType.STRING ? texts.get(i) : texts.get(i).trim())
            .distinct()
            .sorted()
            .toList();
    String name = layout.names().get(position);
    CsvColumn column = new CsvColumn(new StructField(name, type), position, nullWords);
    DataFrame text = here.createDataFrame(texts, String.class).toDF("f" + position);
    List<Row> converted = text.selectExpr(column.attempt(layout.cells())).collect();
    for (int i = 0; i < texts.size(); i++) {
      if (!converted.get(i).equals(read.get(i))) {
        throw Backend.refusal(
            "Reading '%s' in the CSV column `%s` as %s".formatted(texts.get(i), name, type.sql()),
            "it has no such notation. Give a dateFormat or a timestampFormat, or read the column as STRING and convert it");
      }
    }
    return column;
  }

  private List<byte[]> lines(List<List<String>> columns) {
    String separator = layout.dialect().separator();
    List<String> lines =
        new ArrayList<>(List.of(String.join(separator, fields()) + separator + "end"));
    int height = columns.stream().mapToInt(List::size).max().orElse(0);
    for (int i = 0; i < height; i++) {
      int row = i;
      // A last field that is always there keeps a row of nulls from being a blank line.
      lines.add(
          columns.stream()
              .map(column -> row < column.size() ? quoted(column.get(row)) : "")
              .collect(Collectors.joining(separator, "", separator + "end")));
    }
    return lines.stream().map(line -> (line + "\n").getBytes(StandardCharsets.UTF_8)).toList();
  }

  /** Quotes would keep a word such as NA from being null. */
  private String quoted(String text) {
    return layout.cells().markers().words().contains(text) && text.matches("[\\w#/\\\\-]+")
        ? text
        : '"' + text.replace("\"", "\"\"") + '"';
  }

  private List<String> fields() {
    return IntStream.range(0, layout.names().size()).mapToObj(i -> "f" + i).toList();
  }
}
