package io.lazuli.spark.files;

import io.lazuli.exec.backend.Backend;
import io.lazuli.exec.backend.ReadRequest;
import io.lazuli.planner.plan.Table;
import io.lazuli.planner.settings.Config;
import io.lazuli.planner.settings.Settings;
import io.lazuli.spark.connect.Cluster;
import io.lazuli.spark.sql.SparkSettings;
import io.lazuli.spark.sql.Syntax;
import io.lazuli.types.AtomicType;
import io.lazuli.types.StructField;
import io.lazuli.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** Opens a source on the cluster. No path is looked up on this machine. */
public final class Sources {
  private static final Options PARQUET =
      new Options(
          "reading Parquet",
          List.of(),
          List.of("mergeSchema", "recursiveFileLookup"),
          Map.of("mergeSchema", "true"));
  private static final Options TEXT =
      new Options("reading text", List.of("wholetext"), List.of("recursiveFileLookup"), Map.of());

  private Sources() {}

  public static Table open(Cluster cluster, ReadRequest request, Config config) {
    String zone = request.options().get("timeZone");
    Config zoned = zone == null ? config : config.with(Settings.TIME_ZONE.key(), zone);
    Function<Source, Table> format = formatOf(request, zoned);
    return cluster.under(SparkSettings.of(zoned), () -> format.apply(new Source(cluster, request)));
  }

  private static Function<Source, Table> formatOf(ReadRequest request, Config config) {
    return switch (request.format()) {
      case "parquet" ->
          source ->
              source.table(
                  source.view(PARQUET.forSpark(request.options()), null), folderPart(source));
      case "text" -> Sources::text;
      case "json" -> source -> new JsonFiles(source).table();
      case "csv" -> source -> CsvFiles.open(source, config);
      case "jdbc" ->
          throw Backend.refusal(
              "Reading jdbc",
              "it gives a database's columns other types. Copy the table to Parquet in an embedded session");
      default -> throw Backend.refusal("Reading " + request.format(), "it has no such format");
    };
  }

  /** The frame casts the files' own columns. A folder's must come straight from its text. */
  private static StructType folderPart(Source source) {
    StructType given = Objects.requireNonNullElse(source.request.schema(), new StructType());
    return new StructType(
        given.fields().stream().filter(field -> source.isInFolderNames(field.name())).toList());
  }

  private static Table text(Source source) {
    StructType given = Objects.requireNonNullElse(source.request.schema(), new StructType());
    String name =
        given.fieldNames().stream()
            .filter(own -> !source.isInFolderNames(own))
            .findFirst()
            .orElse("value");
    StructField line = new StructField(name, AtomicType.STRING);
    String view =
        source.view(TEXT.forSpark(source.request.options()), new StructType(List.of(line)));
    // Spark neither checks the bytes, nor drops the byte-order mark of a whole text.
    String text = "decode(CAST(" + Syntax.name(name) + " AS BINARY), 'UTF-8')";
    if (Boolean.parseBoolean(source.request.options().get("wholetext"))) {
      text = "regexp_replace(" + text + ", " + Syntax.string("^\uFEFF") + ", '')";
    }
    List<Source.Column> columns = new ArrayList<>(List.of(new Source.Column(line, text)));
    for (StructField folder : source.listing.folderColumns()) {
      columns.add(source.column(folder, Syntax.name(folder.name()), given));
    }
    return source.table(columns, view);
  }
}
