package io.lazuli.exec.output;

import io.lazuli.errors.AnalysisException;
import io.lazuli.exec.files.FolderNames;
import io.lazuli.exec.files.InputFile;
import io.lazuli.exec.files.Manifest;
import io.lazuli.exec.storage.FileStorage;
import io.lazuli.exec.storage.Location;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a folder holds before a write, and whether that write may add to it or replace it. */
final class FolderContents {
  /** Other engines read only the files that these logs list. */
  private static final Set<String> FOREIGN_LOGS =
      Set.of("_delta_log", "_spark_metadata", ".hoodie");

  private static final Set<String> SUMMARIES = Set.of("_SUCCESS", "_metadata", "_common_metadata");

  private final Location folder;
  private final boolean exists;

  /** Relative paths of the files that readers see. */
  private final List<String> visible = new ArrayList<>();

  /** Relative paths of files that readers pass over. */
  private final Set<String> passedOver = new HashSet<>();

  private @Nullable InputFile newest;

  FolderContents(Location folder, Manifest manifest) throws IOException {
    this.folder = folder;
    FileStorage storage = folder.storage();
    FileStorage.Entry itself = storage.stat(folder.path());
    List<FileStorage.Entry> files =
        itself == null
            ? List.of()
            : storage.walk(
                folder.path(),
                name ->
                    FolderNames.isHidden(name)
                        && !name.equals(Manifest.FOLDER)
                        && !FOREIGN_LOGS.contains(name));
    for (FileStorage.Entry file : files) {
      String path = file.path().substring(folder.prefix().length());
      if (Arrays.stream(path.split("/", -1)).anyMatch(FolderNames::isHidden)) {
        passedOver.add(path);
      } else if (!manifest.hidden().contains(path)) {
        visible.add(path);
        if (newest == null || file.modified() > newest.modified()) {
          newest = InputFile.of(folder, file);
        }
      }
    }
    Collections.sort(visible);
    // The remains of a first write that never committed are not a table.
    exists =
        itself != null
            && (!visible.isEmpty() || storage.stat(folder.child(Manifest.FOLDER).path()) == null);
  }

  boolean exists() {
    return exists;
  }

  List<String> files() {
    return visible;
  }

  /** The relative path of a file's folder: empty, or with a slash at its end. */
  static String folderOf(String file) {
    return file.substring(0, file.lastIndexOf('/') + 1);
  }

  /** Fails unless new files of this kind make one table with those that are there. */
  void requireSameLayout(List<String> columns, OutputFormat format) {
    requireNoForeignLog();
    visible.forEach(
        file -> PartFiles.requireSameLayout(folder.toString(), file, columns, format.extension()));
    if (newest != null) {
      format.requireFitWith(newest);
    }
  }

  /** Fails unless the files are one table's, and not reached through a link to elsewhere. */
  void requireReplaceable(List<String> files, String extension) throws IOException {
    requireNoForeignLog();
    Set<String> checkedFolders = new HashSet<>();
    for (String file : files) {
      if (!PartFiles.isReplaceable(file, extension)
          || (checkedFolders.add(folderOf(file)) && isLinked(file))) {
        throw PartFiles.notReplaceable(folder.toString(), file);
      }
    }
  }

  /**
   * Those files, with the checksums, summaries and inner manifests that would be wrong without
   * them.
   */
  Set<String> withCompanions(List<String> files) {
    Set<String> all = new LinkedHashSet<>(files);
    for (String file : files) {
      String parent = folderOf(file);
      Stream.concat(Stream.of(file.substring(parent.length())), SUMMARIES.stream())
          .flatMap(name -> Stream.of(parent + name, parent + "." + name + ".crc"))
          .filter(passedOver::contains)
          .forEach(all::add);
    }
    return all;
  }

  private void requireNoForeignLog() {
    for (String path : passedOver) {
      if (PartFiles.folderNames(path).anyMatch(FOREIGN_LOGS::contains)) {
        throw new AnalysisException(
            "INVALID_PATH",
            folder
                + " has another engine's log of its files, "
                + folderOf(path)
                + ", which this write would leave wrong. Use another folder.");
      }
    }
  }

  private boolean isLinked(String file) throws IOException {
    Location parent = Objects.requireNonNull(folder.child(file).parent());
    return !parent.resolved().equals(parent);
  }
}
