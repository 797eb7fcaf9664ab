package io.lazuli.spark.files;

import io.lazuli.errors.AnalysisException;
import io.lazuli.exec.backend.Backend;
import io.lazuli.exec.files.FolderNames;
import io.lazuli.spark.connect.Cluster;
import io.lazuli.spark.connect.Relations;
import io.lazuli.types.AtomicType;
import io.lazuli.types.DataType;
import io.lazuli.types.StructField;
import io.lazuli.types.StructType;
import java.net.URI;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.connect.proto.AnalyzePlanRequest;
import org.apache.spark.connect.proto.Relation;

/**
 * The files at some paths, as the cluster finds them.
 *
 * @param folderColumns the columns that folders such as {@code year=2024} add
 * @param isNested whether some files are in subfolders that are not named so
 * @param version differs if a file has changed, or the session is another
 */
record Listing(
    List<String> files, List<StructField> folderColumns, boolean isNested, String version) {
  static Listing of(Cluster cluster, List<String> paths) {
    Relation everything = everything(paths);
    List<String> files = inputFiles(cluster, everything);
    StructType line = new StructType().add("a line of the file", AtomicType.STRING);
    Relation partitioned = Relations.read("text", paths, Map.of(), line);
    List<StructField> folderColumns =
        cluster.schemaOf(cluster.views().create(partitioned, line)).fieldNames().stream()
            .skip(1)
            .map(name -> new StructField(name, typeOf(name, files)))
            .toList();
    // Spark reads either all subfolders, or the columns in their names.
    boolean isNested = inputFiles(cluster, partitioned).size() < files.size();
    if (isNested && !folderColumns.isEmpty()) {
      throw Backend.refusal(
          "Reading " + paths + ", which has both key=value folders and other subfolders,",
          "it would pass over the files in the others");
    }
    String digest =
        "SELECT CAST(bit_xor(xxhash64(path, length, modificationTime)) AS STRING) FROM "
            + cluster.views().create(everything, line);
    return new Listing(
        files, folderColumns, isNested, cluster.sessionId() + cluster.collect(digest));
  }

  /** The options that make a reader find just these files. */
  Map<String, String> options() {
    // Spark's cache takes two reads with the same paths and options for the same rows.
    return Map.of("recursiveFileLookup", String.valueOf(isNested), "lazuliVersion", version);
  }

  /** The visible files at a path; or nothing, if there is no such path. */
  static Optional<List<String>> filesUnder(Cluster cluster, String path) {
    return matching(cluster, literally(path));
  }

  /** Whether a folder has anything in it, if only a running write's hidden files. */
  static boolean hasEntries(Cluster cluster, String folder) {
    return matching(cluster, literally(folder) + "/*").isPresent();
  }

  /** The visible files under all that a glob matches; or nothing, if it matches no entry. */
  private static Optional<List<String>> matching(Cluster cluster, String glob) {
    try {
      return Optional.of(inputFiles(cluster, everything(List.of(glob))));
    } catch (AnalysisException e) {
      if (e.getErrorClass().equals("PATH_NOT_FOUND")) {
        return Optional.empty();
      }
      throw e;
    }
  }

  /** The glob that matches just this path. */
  static String literally(String path) {
    return path.replaceAll("[\\\\*?\\[\\]{}]", "\\\\$0");
  }

  private static Relation everything(List<String> paths) {
    return Relations.read("binaryFile", paths, Map.of("recursiveFileLookup", "true"), null);
  }

  private static List<String> inputFiles(Cluster cluster, Relation source) {
    AnalyzePlanRequest.InputFiles.Builder request =
        AnalyzePlanRequest.InputFiles.newBuilder().setPlan(Relations.plan(source));
    return cluster
        .analyze(AnalyzePlanRequest.newBuilder().setInputFiles(request))
        .getInputFiles()
        .getFilesList()
        .stream()
        .sorted()
        .toList();
  }

  private static DataType typeOf(String column, List<String> files) {
    Set<String> texts = new HashSet<>();
    for (String file : files) {
      for (String folder : URI.create(file).getPath().split("/", -1)) {
        if (column.equalsIgnoreCase(FolderNames.column(folder))) {
          texts.add(folder.substring(folder.indexOf('=') + 1));
        }
      }
    }
    return FolderNames.inferredType(texts);
  }
}
