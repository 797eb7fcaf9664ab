package io.lazuli.spark.files;

import io.lazuli.exec.backend.Backend;
import io.lazuli.exec.files.EmptyValues;
import io.lazuli.exec.files.Manifest;
import io.lazuli.spark.connect.Cluster;
import io.lazuli.spark.connect.Relations;
import io.lazuli.types.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** Reads what the embedded engine has recorded beside the files that it wrote. */
final class Manifests {
  /** Spark's own writer counts files in three digits. */
  private static final Pattern OUR_FILE = Pattern.compile("/part-[^/]*-c\\d{6}[^/]*$");

  private static final Pattern BELOW_TABLE = Pattern.compile("(/[^/=]+=[^/]*)*/[^/]*$");

  private Manifests() {}

  /** The types of folder columns. Files that only our own reader gets right are refused. */
  static Map<String, DataType> folderTypes(Cluster cluster, List<String> files) {
    Map<String, Manifest> manifests = new HashMap<>();
    Map<String, DataType> types = new HashMap<>();
    for (String file : files) {
      String path = ClusterPaths.of(file);
      if (!OUR_FILE.matcher(path).find()) {
        continue;
      }
      String table = BELOW_TABLE.matcher(path).replaceFirst("");
      Manifest manifest = manifests.computeIfAbsent(table, folder -> read(cluster, folder));
      if (manifest.hidden().contains(path.substring(table.length() + 1))) {
        throw Backend.refusal(
            "Reading " + table + ", where a write has not finished,",
            "it would see both old and new files. The next write by an embedded session tidies up");
      } else if (!EmptyValues.restored(path).equals(path)) {
        throw Backend.refusal(
            "Reading " + table + ", which has the empty string in a partition column,",
            "it would take that for NULL");
      }
      manifest.columns().forEach(types::putIfAbsent);
    }
    return types;
  }

  private static Manifest read(Cluster cluster, String folder) {
    String path = folder + "/" + Manifest.PATH;
    String glob = ClusterPaths.literally(path);
    if (Listing.matching(cluster, glob).isEmpty()) {
      return Manifest.NONE;
    }
    String view =
        cluster
            .views()
            .create(Relations.read("text", List.of(glob), Map.of("wholetext", "true"), null), glob);
    return Manifest.parse(
        cluster.collect("SELECT value FROM " + view).stream()
            .flatMap(row -> Objects.requireNonNull(row.get(0)).lines())
            .toList(),
        path);
  }
}
