package io.lazuli.spark.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lazuli.errors.LazuliException;
import io.lazuli.errors.ResourceException;
import io.lazuli.exec.backend.Backend;
import io.lazuli.exec.files.EmptyValues;
import io.lazuli.exec.files.Manifest;
import io.lazuli.spark.connect.Cluster;
import io.lazuli.spark.connect.Relations;
import io.lazuli.spark.sql.Syntax;
import io.lazuli.types.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.spark.connect.proto.WriteOperation;
import org.apache.spark.connect.proto.WriteOperation.SaveMode;

/** Reads and writes what is recorded beside a table's files. */
final class Manifests {
  /** Spark's own writer counts files in three digits. */
  private static final Pattern OUR_FILE = Pattern.compile("/part-[^/]*-c\\d{6}[^/]*$");

  private static final Pattern BELOW_TABLE = Pattern.compile("(/[^/=]+=[^/]*)*/[^/]*$");

  /** Spark writes only folders, so this one stands for the manifest of a table that it has made. */
  private static final String ON_SPARK = Manifest.FOLDER + "/columns";

  private Manifests() {}

  /** Records the types of a new table's folder columns. */
  static void record(
      Cluster cluster, String table, Map<String, DataType> columns, Map<String, String> settings) {
    String text = new String(Manifest.of(columns, Set.of(), Set.of()).bytes(), UTF_8);
    WriteOperation.Builder write =
        WriteOperation.newBuilder()
            .setSource("text")
            .setPath(table + "/" + ON_SPARK)
            .setMode(SaveMode.SAVE_MODE_OVERWRITE);
    try {
      cluster.writeRegardless(
          Writes.command(write, "SELECT " + Syntax.string(text.strip())), settings);
    } catch (LazuliException e) {
      throw new ResourceException(
          "SPARK_FAILED",
          "All rows were written to %s, but not the types of its partition columns. Read it with a schema."
              .formatted(table),
          e);
    }
  }

  /** What the embedded engine has recorded of a table, or else what {@link #record} has. */
  static Manifest of(Cluster cluster, String table) {
    return read(cluster, table + "/" + Manifest.PATH)
        .or(() -> read(cluster, table + "/" + ON_SPARK))
        .orElse(Manifest.NONE);
  }

  /** The types of folder columns. Files that only our own reader gets right are refused. */
  static Map<String, DataType> folderTypes(Cluster cluster, List<String> files) {
    Map<String, Manifest> manifests = new HashMap<>();
    Function<String, Manifest> manifestOf =
        folder -> manifests.computeIfAbsent(folder, unread -> of(cluster, unread));
    Map<String, Integer> tableLevels = new HashMap<>();
    Map<String, DataType> types = new HashMap<>();
    for (String file : files) {
      String path = ClusterPaths.of(file);
      boolean isOurs = OUR_FILE.matcher(path).find();
      List<String> folders = possibleTables(path);
      if (!isOurs && folders.size() == 1) {
        continue; // It has no folder columns, and no write of ours can have hidden it.
      }
      // Each look is a request, so one file stands for all of its tree.
      int level =
          tableLevels.computeIfAbsent(folders.get(0), top -> tableLevel(folders, manifestOf));
      String table = folders.get(Math.min(level, folders.size() - 1));
      Manifest manifest = manifestOf.apply(table);
      if (manifest.hidden().contains(path.substring(table.length() + 1))) {
        throw Backend.refusal(
            "Reading " + table + ", where a write has not finished,",
            "it would see both old and new files. The next write by an embedded session tidies up");
      } else if (isOurs && !EmptyValues.restored(path).equals(path)) {
        throw Backend.refusal(
            "Reading " + table + ", which has the empty string in a partition column,",
            "it would take that for NULL");
      }
      manifest.columns().forEach(types::putIfAbsent);
    }
    return types;
  }

  /** From the outermost in. A write may have gone straight into one such as {@code lake/day=1}. */
  private static List<String> possibleTables(String file) {
    int top = BELOW_TABLE.matcher(file).replaceFirst("").length();
    return IntStream.iterate(top, end -> end >= 0, end -> file.indexOf('/', end + 1))
        .mapToObj(end -> file.substring(0, end))
        .toList();
  }

  private static int tableLevel(List<String> folders, Function<String, Manifest> manifestOf) {
    return IntStream.range(0, folders.size())
        .filter(level -> !manifestOf.apply(folders.get(level)).equals(Manifest.NONE))
        .findFirst()
        .orElse(0);
  }

  private static Optional<Manifest> read(Cluster cluster, String path) {
    String glob = ClusterPaths.literally(path);
    if (Listing.matching(cluster, glob).orElse(List.of()).isEmpty()) {
      return Optional.empty();
    }
    String view =
        cluster
            .views()
            .create(Relations.read("text", List.of(glob), Map.of("wholetext", "true"), null), glob);
    return Optional.of(
        Manifest.parse(
            cluster.collect("SELECT value FROM " + view).stream()
                .flatMap(row -> Objects.requireNonNull(row.get(0)).lines())
                .toList(),
            path));
  }
}
