package io.lazuli.spark.files;

import io.lazuli.errors.AnalysisException;
import io.lazuli.errors.LazuliException;
import io.lazuli.exec.backend.Backend;
import io.lazuli.exec.files.FolderNames;
import io.lazuli.spark.connect.Cluster;
import io.lazuli.spark.connect.Relations;
import io.lazuli.types.AtomicType;
import io.lazuli.types.DataType;
import io.lazuli.types.StructField;
import io.lazuli.types.StructType;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.connect.proto.AnalyzePlanRequest;
import org.apache.spark.connect.proto.Relation;

/**
 * The files at some paths, as the cluster finds them.
 *
 * @param paths the globs by which Spark finds them
 * @param folderColumns the columns that folders such as {@code year=2024} add
 * @param options what makes a reader find just these files and columns
 * @param version differs if a file has changed, or the session is another
 */
record Listing(
    List<String> paths,
    List<String> files,
    List<StructField> folderColumns,
    Map<String, String> options,
    String version) {
  static Listing of(Cluster cluster, List<String> given) {
    List<String> paths = new ArrayList<>();
    Set<String> bases = new LinkedHashSet<>();
    for (String path : given) {
      // A name that exists as it is written is not taken for a glob.
      String literal = ClusterPaths.literally(path);
      boolean isGlob = !literal.equals(path) && matching(cluster, literal).isEmpty();
      paths.add(isGlob ? path : literal);
      bases.add(isGlob ? ClusterPaths.fixedPart(path) : path);
    }
    Relation everything = everything(paths);
    List<String> files = inputFiles(cluster, everything);
    if (files.isEmpty()) {
      throw new AnalysisException(
          "UNABLE_TO_INFER_SCHEMA", "There are no files to read in " + given + ".");
    }
    if (paths.size() > 1 && matchCount(cluster, paths, files) > files.size()) {
      throw Backend.refusal(
          "Reading " + given + ", of which two match the same file,",
          "it would read that once. Use union to read it twice");
    }
    String digest =
        "SELECT CAST(bit_xor(xxhash64(path, length, modificationTime)) AS STRING) FROM "
            + cluster.views().create(everything, files);
    String version = cluster.sessionId() + cluster.collect(digest);
    List<Map<String, String>> values =
        files.stream().map(file -> folderValues(bases, file)).toList();
    List<String> names = values.stream().flatMap(own -> own.keySet().stream()).distinct().toList();
    // Spark's cache takes two reads with the same paths and options for the same rows.
    Map<String, String> options = new HashMap<>(Map.of("lazuliVersion", version));
    // Spark reads either all subfolders, or the columns in their names.
    options.put("recursiveFileLookup", String.valueOf(names.isEmpty()));
    if (!names.isEmpty() && bases.size() == 1) {
      options.put("basePath", bases.iterator().next());
    }
    if (values.stream().anyMatch(own -> own.size() < names.size())
        || (!names.isEmpty() && !findsAll(cluster, paths, options, files.size(), names))) {
      throw Backend.refusal(
          "Reading "
              + given
              + ", whose files are not all in one tree of the folders "
              + names
              + ",",
          "it would pass over some files or columns");
    }
    Map<String, DataType> written = Manifests.folderTypes(cluster, files);
    List<StructField> columns = new ArrayList<>();
    for (String name : names) {
      Set<String> texts = values.stream().map(own -> own.get(name)).collect(Collectors.toSet());
      columns.add(
          new StructField(name, written.getOrDefault(name, FolderNames.inferredType(texts))));
    }
    return new Listing(paths, files, columns, options, version);
  }

  /** The visible files at a path; or nothing, if there is no such path. */
  static Optional<List<String>> filesUnder(Cluster cluster, String path) {
    return matching(cluster, ClusterPaths.literally(path));
  }

  /** Whether a folder has anything in it, if only a running write's hidden files. */
  static boolean hasEntries(Cluster cluster, String folder) {
    return matching(cluster, ClusterPaths.literally(folder) + "/*").isPresent();
  }

  /** The visible files under all that a glob matches; or nothing, if it matches no entry. */
  static Optional<List<String>> matching(Cluster cluster, String glob) {
    try {
      return Optional.of(inputFiles(cluster, everything(List.of(glob))));
    } catch (AnalysisException e) {
      if (e.getErrorClass().equals("PATH_NOT_FOUND")) {
        return Optional.empty();
      }
      throw e;
    }
  }

  /** How many files the paths match one by one. A file's own name needs no request. */
  private static int matchCount(Cluster cluster, List<String> paths, List<String> files) {
    Set<String> names =
        files.stream()
            .flatMap(file -> Stream.of(ClusterPaths.of(file), URI.create(file).getPath()))
            .map(ClusterPaths::literally)
            .collect(Collectors.toSet());
    return paths.stream()
        .mapToInt(
            path -> names.contains(path) ? 1 : matching(cluster, path).orElse(List.of()).size())
        .sum();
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

  private static boolean findsAll(
      Cluster cluster,
      List<String> paths,
      Map<String, String> options,
      int files,
      List<String> columns) {
    StructType line = new StructType().add("a line of the file", AtomicType.STRING);
    Relation partitioned = Relations.read("text", paths, options, line);
    List<String> found;
    try {
      found = cluster.schemaOf(cluster.views().create(partitioned, line)).fieldNames();
    } catch (LazuliException e) {
      if (e.getErrorClass().startsWith("CONFLICTING_")) {
        return false;
      }
      throw e;
    }
    return found.subList(1, found.size()).equals(columns)
        && inputFiles(cluster, partitioned).size() == files;
  }

  /** The folders that a path spells out give no columns. */
  private static Map<String, String> folderValues(Set<String> bases, String file) {
    Map<String, String> values = new LinkedHashMap<>();
    String rest =
        file.contains("=")
            ? bases.stream()
                .map(base -> ClusterPaths.below(base, file))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("")
            : "";
    for (String folder : rest.substring(0, rest.lastIndexOf('/') + 1).split("/", -1)) {
      String column = FolderNames.column(folder);
      if (column != null) {
        values.put(column, folder.substring(folder.indexOf('=') + 1));
      }
    }
    return values;
  }
}
