package io.lazuli.spark.files;

import io.lazuli.exec.backend.Backend;
import io.lazuli.exec.backend.WriteRequest;
import io.lazuli.exec.csv.CsvOutput;
import io.lazuli.exec.files.WriteMode;
import io.lazuli.exec.json.JsonOutput;
import io.lazuli.exec.output.FileTargets;
import io.lazuli.exec.output.OutputFormat;
import io.lazuli.exec.output.PartFiles;
import io.lazuli.exec.output.WriteOptions;
import io.lazuli.exec.parquet.ParquetOutput;
import io.lazuli.exec.text.TextOutput;
import io.lazuli.planner.expr.Lists;
import io.lazuli.planner.settings.Config;
import io.lazuli.planner.settings.Settings;
import io.lazuli.spark.connect.Cluster;
import io.lazuli.spark.connect.Relations;
import io.lazuli.spark.sql.Translation;
import io.lazuli.types.DataType;
import io.lazuli.types.StructField;
import io.lazuli.types.StructType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.spark.connect.proto.Command;
import org.apache.spark.connect.proto.WriteOperation;
import org.apache.spark.connect.proto.WriteOperation.SaveMode;
import org.jspecify.annotations.Nullable;

/** A write by Spark's own writer. What that cannot promise is refused before it starts. */
public final class Writes {
  private static final List<String> OF_FILES =
      List.of("compression", "maxRecordsPerFile", "partitionOverwriteMode");
  private static final List<String> OF_VALUES =
      Lists.concat(
          OF_FILES,
          List.of("lineSep", "dateFormat", "timestampFormat", "timestampNTZFormat", "timeZone"));

  /** Spark's own patterns drop the microseconds. */
  private static final String TIME = "yyyy-MM-dd'T'HH:mm:ss.SSSSSS";

  private static final Map<String, Options> FORMATS =
      Map.of(
          "parquet",
              new Options("writing Parquet", OF_FILES, List.of(), Map.of("compression", "snappy")),
          "text",
              new Options(
                  "writing text", Lists.concat(OF_FILES, List.of("lineSep")), List.of(), Map.of()),
          "json",
              new Options(
                  "writing JSON",
                  Lists.concat(OF_VALUES, List.of("ignoreNullFields")),
                  List.of(),
                  Map.of(
                      "ignoreNullFields",
                      "false",
                      "timestampFormat",
                      TIME + "XXX",
                      "timestampNTZFormat",
                      TIME)),
          "csv",
              new Options(
                  "writing CSV",
                  Lists.concat(
                      OF_VALUES,
                      List.of(
                          "sep",
                          "delimiter",
                          "quote",
                          "escape",
                          "header",
                          "nullValue",
                          "quoteAll")),
                  List.of(),
                  Map.of(
                      "header",
                      "true",
                      "ignoreLeadingWhiteSpace",
                      "false",
                      "ignoreTrailingWhiteSpace",
                      "false",
                      "timestampFormat",
                      TIME + "XXX",
                      "timestampNTZFormat",
                      TIME)));

  private static final Map<String, OutputFormat.Factory> OURS =
      Map.of(
          "parquet",
          ParquetOutput::create,
          "text",
          TextOutput::lines,
          "json",
          JsonOutput::create,
          "csv",
          CsvOutput.factory(false));

  private final WriteRequest request;
  private final Config config;
  private final Map<String, String> options;
  private final boolean mayDelete;
  private boolean hasStarted;

  public Writes(WriteRequest request, Config config) {
    Options format = FORMATS.get(request.format());
    if (format == null) {
      throw Backend.refusal("Writing " + request.format(), "it has no such format");
    }
    this.request = request;
    this.config = config;
    this.options = format.forSpark(request.options());
    this.mayDelete = request.mode() == WriteMode.OVERWRITE && config.get(Settings.REMOTE_OVERWRITE);
    if (request.format().equals("csv")) {
      options.putIfAbsent("escape", options.getOrDefault("quote", "\""));
    }
  }

  /** The command that computes all of a query's rows and drops them. */
  public static Command discarding(String query) {
    return command(
        WriteOperation.newBuilder().setSource("noop").setMode(SaveMode.SAVE_MODE_APPEND), query);
  }

  /** Runs the write. If that fails on a value, it may be called again. */
  public void run(Cluster cluster, Translation query, Consumer<Command> send) {
    StructType schema =
        new StructType(
            query.output().stream()
                .map(column -> new StructField(column.name(), column.type()))
                .toList());
    String extension =
        FileTargets.formatOfFolder(
                Objects.requireNonNull(OURS.get(request.format())),
                schema,
                request.partitionBy(),
                request.options(),
                config)
            .extension();
    Map<String, DataType> types = new LinkedHashMap<>();
    request.partitionBy().stream()
        .flatMap(name -> schema.fields().stream().filter(f -> name.equalsIgnoreCase(f.name())))
        .forEach(field -> types.put(field.name(), field.dataType()));
    List<String> folders = List.copyOf(types.keySet());
    List<String> oldFiles =
        mayDelete || request.mode() == WriteMode.APPEND
            ? Listing.filesUnder(cluster, request.path()).orElse(List.of())
            : List.of();
    checkOldFiles(oldFiles, query, folders, extension);
    boolean isNewTable = oldFiles.isEmpty() || !keepsFiles();
    if (!isNewTable && !types.isEmpty()) {
      Manifests.of(cluster, request.path()).requireTypes(types, request.path());
    }
    SaveMode mode = mode(cluster);
    if (mode == null) {
      return;
    }
    WriteOperation.Builder write =
        WriteOperation.newBuilder()
            .setSource(request.format())
            .setPath(request.path())
            .setMode(mode)
            .addAllPartitioningColumns(folders)
            .putAllOptions(options);
    WrittenRows rows = new WrittenRows(query, folders, request.format(), options);
    if (rows.needsQuotedNulls()) {
      write.putOptions("quoteAll", "true");
    }
    hasStarted = true;
    send.accept(command(write, rows.sql()));
    if (isNewTable && !types.isEmpty()) {
      Manifests.record(cluster, request.path(), types, query.settings());
    }
  }

  private boolean keepsFiles() {
    return !mayDelete || WriteOptions.of(request.options()).isDynamic();
  }

  private void checkOldFiles(
      List<String> files, Translation query, List<String> folders, String extension) {
    Set<String> read =
        query.tables().stream()
            .flatMap(table -> table.files().stream())
            .collect(Collectors.toSet());
    if (mayDelete && files.stream().anyMatch(read::contains)) {
      throw Backend.refusal(
          "Overwriting " + request.path() + " with a query that reads it",
          "it would delete the files before it read them");
    }
    for (String file : files) {
      String name = Objects.requireNonNullElse(ClusterPaths.below(request.path(), file), file);
      if (keepsFiles()) {
        PartFiles.requireSameLayout(request.path(), name, folders, extension);
      }
      if (mayDelete && !PartFiles.isReplaceable(name, extension)) {
        throw PartFiles.notReplaceable(request.path(), name);
      }
    }
  }

  /**
   * Spark's mode, or null if nothing is to be written. Spark itself looks at the path only after it
   * has run the query's shuffles.
   */
  private @Nullable SaveMode mode(Cluster cluster) {
    if (mayDelete) {
      return SaveMode.SAVE_MODE_OVERWRITE;
    } else if (request.mode() == WriteMode.APPEND) {
      return SaveMode.SAVE_MODE_APPEND;
    }
    boolean ignores = request.mode() == WriteMode.IGNORE;
    Optional<List<String>> files = Listing.filesUnder(cluster, request.path());
    if (files.isEmpty()) {
      return ignores ? SaveMode.SAVE_MODE_IGNORE : SaveMode.SAVE_MODE_ERROR_IF_EXISTS;
    }
    // A stopped write leaves its folder, and the tasks of our first try may still have files there.
    if (files.get().isEmpty() && (hasStarted || !Listing.hasEntries(cluster, request.path()))) {
      return SaveMode.SAVE_MODE_APPEND;
    } else if (ignores) {
      return null;
    }
    throw request.mode() == WriteMode.OVERWRITE
        ? Backend.refusal(
            "An atomic overwrite of " + request.path(),
            "it deletes the old files first, so a failure would lose them. Write to a new path, or set `remote.allowOverwrite`")
        : WriteMode.alreadyExists(request.path());
  }

  static Command command(WriteOperation.Builder write, String query) {
    return Command.newBuilder().setWriteOperation(write.setInput(Relations.sql(query))).build();
  }
}
