package io.lazuli.spark.files;

import io.lazuli.exec.backend.Backend;
import io.lazuli.exec.backend.WriteRequest;
import io.lazuli.exec.files.WriteMode;
import io.lazuli.planner.expr.Attribute;
import io.lazuli.planner.expr.Lists;
import io.lazuli.planner.settings.Config;
import io.lazuli.planner.settings.Settings;
import io.lazuli.spark.connect.Cluster;
import io.lazuli.spark.connect.Relations;
import io.lazuli.spark.sql.Syntax;
import io.lazuli.spark.sql.Translation;
import io.lazuli.types.AtomicType;
import java.util.List;
import java.util.Map;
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
                          "quoteAll",
                          "encoding",
                          "charset")),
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

  private final WriteRequest request;
  private final Map<String, String> options;
  private final boolean mayDelete;
  private boolean hasStarted;

  public Writes(WriteRequest request, Config config) {
    Options format = FORMATS.get(request.format());
    if (format == null) {
      throw Backend.refusal("Writing " + request.format(), "it has no such format");
    }
    this.request = request;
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
    if (mayDelete) {
      refuseOwnInput(cluster, query);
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
            .addAllPartitioningColumns(request.partitionBy())
            .putAllOptions(options);
    hasStarted = true;
    send.accept(command(write, checkingFolderNames(query)));
  }

  private void refuseOwnInput(Cluster cluster, Translation query) {
    Set<String> read =
        query.tables().stream()
            .flatMap(table -> table.files().stream())
            .collect(Collectors.toSet());
    if (!read.isEmpty()
        && Listing.filesUnder(cluster, request.path()).orElse(List.of()).stream()
            .anyMatch(read::contains)) {
      throw Backend.refusal(
          "Overwriting " + request.path() + " with a query that reads it",
          "it would delete the files before it read them");
    }
  }

  /** Spark would put the empty string in the folder for NULL. */
  private String checkingFolderNames(Translation query) {
    String sql = query.named();
    for (Attribute column : query.output()) {
      if (column.type() == AtomicType.STRING
          && request.partitionBy().stream().anyMatch(column.name()::equalsIgnoreCase)) {
        String problem =
            "Spark cannot name a folder for the empty string in `"
                + column.name()
                + "`. Use nullif.";
        sql =
            "SELECT * FROM (%s) WHERE if(%s = '', raise_error(%s), true)"
                .formatted(sql, Syntax.name(column.name()), Syntax.string(problem));
      }
    }
    return sql;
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

  private static Command command(WriteOperation.Builder write, String query) {
    return Command.newBuilder().setWriteOperation(write.setInput(Relations.sql(query))).build();
  }
}
