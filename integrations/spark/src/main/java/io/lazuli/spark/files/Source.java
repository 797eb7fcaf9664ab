package io.lazuli.spark.files;

import io.lazuli.exec.backend.Backend;
import io.lazuli.exec.backend.ReadRequest;
import io.lazuli.planner.expr.Lists;
import io.lazuli.planner.plan.Table;
import io.lazuli.spark.connect.Cluster;
import io.lazuli.spark.connect.Relations;
import io.lazuli.spark.sql.Syntax;
import io.lazuli.types.DataType;
import io.lazuli.types.StructField;
import io.lazuli.types.StructType;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The files of one read, as they are being opened on the cluster. */
final class Source {
  private static final int HEAD_LINES = 1000;

  final Cluster cluster;
  final ReadRequest request;
  final Listing listing;

  /** A column of a table, and the SQL that computes it from what Spark reads. */
  record Column(StructField field, String value) {}

  /** The exact bytes of a file's first lines, with their ends. */
  record Head(String file, List<byte[]> lines) {
    boolean isWholeFile() {
      return lines.size() < HEAD_LINES;
    }
  }

  Source(Cluster cluster, ReadRequest request) {
    this.cluster = cluster;
    this.request = request;
    this.listing = Listing.of(cluster, request.paths());
  }

  /** A view of what Spark's reader gives: the files' own columns, then the folders' as text. */
  String view(Map<String, String> options, @Nullable StructType schema) {
    Map<String, String> all = new HashMap<>(options);
    all.putAll(listing.options());
    return cluster
        .views()
        .create(Relations.read(request.format(), listing.paths(), all, schema), this);
  }

  /** A view of the files' own columns, as Spark infers them. */
  String viewWithoutFolders(Map<String, String> options) {
    return flatView(request.format(), listing.paths(), options);
  }

  /** A view of lines that end at LF, in the column {@code value}, which keeps their bytes. */
  String lines(List<String> paths) {
    return flatView("text", paths, Map.of("lineSep", "\n"));
  }

  boolean isInFolderNames(String column) {
    return listing.folderColumns().stream()
        .anyMatch(folder -> folder.name().equalsIgnoreCase(column));
  }

  void refuseFolderColumnsAmong(List<String> own) {
    for (String name : own) {
      if (isInFolderNames(name)) {
        throw Backend.refusal(
            "Reading `" + name + "`, which is both in files and in folder names,",
            "it would pass over the values in the files");
      }
    }
  }

  /** A column that Spark has read, as the type that is declared for it, or else its folders'. */
  Column column(StructField read, String value, @Nullable StructType declared) {
    DataType type =
        Lists.<StructField>concat(
                declared == null ? List.of() : declared.fields(), listing.folderColumns())
            .stream()
            .filter(field -> field.name().equalsIgnoreCase(read.name()))
            .findFirst()
            .orElse(read)
            .dataType();
    return new Column(new StructField(read.name(), type), Syntax.cast(value, type));
  }

  /** The table of a view whose columns need only a cast. */
  Table table(String view, @Nullable StructType declared) {
    return table(
        cluster.schemaOf(view).fields().stream()
            .map(field -> column(field, Syntax.name(field.name()), declared))
            .toList(),
        view);
  }

  Table table(List<Column> columns, String from) {
    List<String> items =
        IntStream.range(0, columns.size())
            .mapToObj(i -> columns.get(i).value() + " AS column" + i)
            .toList();
    StructType schema = new StructType(columns.stream().map(Column::field).toList());
    return new ClusterTable(
        cluster, request, listing, schema, "SELECT " + String.join(", ", items) + " FROM " + from);
  }

  Head head(String file) {
    String path = ClusterPaths.of(file);
    String view = lines(List.of(ClusterPaths.literally(path)));
    return new Head(
        path,
        cluster.collect("SELECT hex(value) FROM " + view + " LIMIT " + HEAD_LINES).stream()
            .map(line -> HexFormat.of().parseHex(line.get(0) + "0A"))
            .toList());
  }

  private String flatView(String format, List<String> paths, Map<String, String> options) {
    Map<String, String> all = new HashMap<>(options);
    all.put("recursiveFileLookup", "true");
    return cluster.views().create(Relations.read(format, paths, all, null), this);
  }
}
