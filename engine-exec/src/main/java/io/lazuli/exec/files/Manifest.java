package io.lazuli.exec.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lazuli.errors.AnalysisException;
import io.lazuli.errors.DataException;
import io.lazuli.exec.storage.FileStorage;
import io.lazuli.exec.storage.Location;
import io.lazuli.types.DataType;
import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The record of the writes to a folder. The folder's rows are those of all its files but the hidden
 * ones, so replacing the manifest shows new files and hides old ones in one step. Between writes it
 * hides nothing, and other engines can ignore it.
 *
 * @param revision differs between any two manifests
 * @param columns the types of the columns that are in folder names
 * @param writeIds the ids that users gave to the writes that were committed
 * @param hidden relative paths of files that are not committed yet, or have been replaced
 */
public record Manifest(
    String revision, Map<String, DataType> columns, Set<String> writeIds, Set<String> hidden) {
  /** The subfolder that holds the manifest, the lock and staged files. */
  public static final String FOLDER = "_lazuli";

  public static final String PATH = FOLDER + "/manifest";

  /** What a folder without a manifest has. */
  public static final Manifest NONE = new Manifest("", Map.of(), Set.of(), Set.of());

  private static final String HEADER = "lazuli-manifest ";
  private static final int FORMAT_VERSION = 1;

  /** A new revision with this content. */
  public static Manifest of(
      Map<String, DataType> columns, Set<String> writeIds, Set<String> hidden) {
    return new Manifest(UUID.randomUUID().toString(), columns, writeIds, hidden);
  }

  public static Manifest read(Location folder) throws IOException {
    return parse(folder.storage().load(folder.child(PATH).path()), folder);
  }

  public static Manifest parse(FileStorage.@Nullable Document document, Location folder) {
    return document == null
        ? NONE
        : parse(
            new String(document.bytes(), UTF_8).lines().toList(), folder.child(PATH).toString());
  }

  /** The manifest that has these lines. The path is for errors. */
  public static Manifest parse(List<String> lines, String path) {
    if (lines.isEmpty() || !lines.get(0).startsWith(HEADER)) {
      throw damaged(path, "it is not a manifest");
    }
    if (!lines.get(0).equals(HEADER + FORMAT_VERSION)) {
      throw new DataException(
          "UNSUPPORTED_MANIFEST_VERSION",
          path
              + " has format version "
              + lines.get(0).substring(HEADER.length())
              + ", and this Lazuli reads version "
              + FORMAT_VERSION
              + ". Use a newer Lazuli.");
    }
    if (lines.size() < 3 || !lines.get(lines.size() - 1).equals("end")) {
      throw damaged(path, "it is cut short");
    }
    Manifest manifest =
        new Manifest(
            lines.get(1), new LinkedHashMap<>(), new LinkedHashSet<>(), new LinkedHashSet<>());
    for (int line = 2; line < lines.size() - 1; line++) {
      try {
        manifest.add(lines.get(line).split(" ", -1));
      } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
        throw damaged(path, "line " + (line + 1) + " is not valid");
      }
    }
    return manifest;
  }

  public Manifest hiding(Set<String> files) {
    return of(columns, writeIds, files);
  }

  /** Fails if a write would add to the folder under other types than those recorded. */
  public void requireTypes(Map<String, DataType> added, String folder) {
    added.forEach(
        (name, type) -> {
          DataType written = columns.getOrDefault(name, type);
          if (!type.equals(written)) {
            throw new AnalysisException(
                "CANNOT_MERGE_SCHEMAS",
                "`%s` is %s in %s, but %s in this write. Cast it."
                    .formatted(name, written.sql(), folder, type.sql()));
          }
        });
  }

  /** Whether the two differ only in their revision. */
  public boolean saysTheSameAs(Manifest other) {
    return equals(new Manifest(revision, other.columns, other.writeIds, other.hidden));
  }

  public byte[] bytes() {
    StringBuilder text = new StringBuilder(HEADER + FORMAT_VERSION + "\n" + revision + "\n");
    columns.forEach(
        (name, type) -> text.append("column " + encode(name) + " " + type.sql() + "\n"));
    writeIds.forEach(id -> text.append("write " + encode(id) + "\n"));
    hidden.forEach(file -> text.append("hidden " + encode(file) + "\n"));
    return text.append("end\n").toString().getBytes(UTF_8);
  }

  private void add(String[] words) {
    String value = URLDecoder.decode(words[1], UTF_8);
    switch (words[0]) {
      case "column" -> columns.put(value, FolderNames.typeNamed(words[2]));
      case "write" -> writeIds.add(value);
      case "hidden" -> hidden.add(value);
      default -> throw new IllegalArgumentException(words[0]);
    }
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8);
  }

  private static DataException damaged(String path, String problem) {
    return new DataException(
        "FAILED_READ_FILE.MALFORMED",
        "Cannot read "
            + path
            + ": "
            + problem
            + ". If the last write to the folder finished, the manifest can be deleted.");
  }
}
