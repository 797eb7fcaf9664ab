package io.lazuli.exec.output;

import io.lazuli.errors.AnalysisException;
import io.lazuli.exec.files.EmptyValues;
import io.lazuli.exec.files.FolderNames;
import io.lazuli.exec.files.Manifest;
import io.lazuli.exec.files.WriteMode;
import io.lazuli.exec.storage.FileStorage;
import io.lazuli.exec.storage.Location;
import io.lazuli.types.DataType;
import io.lazuli.types.StructField;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** A folder of files that make one table. It decides what a write's mode means for them. */
final class TableFolder implements Destination {
  private final Location folder;
  private final WriteMode mode;
  private final Map<String, DataType> columns;
  private final WriteOptions options;
  private final OutputFormat format;
  private final LazyStaging staging;
  private final boolean isNew;
  private final boolean isSkipped;
  private boolean isPublished;

  TableFolder(
      Location folder,
      WriteMode mode,
      PartitionLayout layout,
      WriteOptions options,
      OutputFormat format)
      throws IOException {
    this.folder = folder;
    this.mode = mode;
    this.columns = layout.folderColumns();
    this.options = options;
    this.format = format;
    this.staging = new LazyStaging(folder.child(Manifest.FOLDER));
    FileStorage.Entry existing = folder.storage().stat(folder.path());
    isNew = existing == null;
    if (existing != null && !existing.isFolder()) {
      isSkipped = mode == WriteMode.IGNORE;
      if (!isSkipped) {
        throw mode == WriteMode.ERROR_IF_EXISTS
            ? WriteMode.alreadyExists(folder.toString())
            : new AnalysisException(
                "INVALID_PATH",
                folder
                    + " is a file, and this write makes a folder. To replace the file, overwrite it with the option singleFile.");
      }
    } else {
      Manifest manifest = Manifest.read(folder);
      FolderContents contents = new FolderContents(folder, manifest);
      // Files that another writer is moving in or out are judged at the commit, under the lock.
      boolean isSettled = Manifest.read(folder).revision().equals(manifest.revision());
      isSkipped = isSettled && !admits(manifest, contents, contents.exists());
      if (isSkipped && isRepeat(manifest)) {
        // The first write may have died after its commit. Both of these remove what it left.
        Commit.begin(folder).close();
        folder.storage().stage(folder.child(Manifest.FOLDER).path()).close();
      }
    }
  }

  @Override
  public String describe() {
    return folder.path();
  }

  @Override
  public boolean isSkipped() {
    return isSkipped;
  }

  @Override
  public FileStorage.StagedFile create(String path) throws IOException {
    return staging.create(folder.child(path).path());
  }

  @Override
  public void publish(List<Written> files, boolean hasRows) throws IOException {
    try (Commit commit = Commit.begin(folder)) {
      Manifest before = commit.manifest();
      FolderContents contents = new FolderContents(folder, before);
      if (!admits(before, contents, !contents.files().isEmpty())) {
        return;
      }
      List<Written> added =
          hasRows || !keepsOldFiles() || contents.files().isEmpty() ? files : List.of();
      List<String> replaced = replaced(contents, added);
      contents.requireReplaceable(replaced, format.extension());
      Set<String> writeIds = new LinkedHashSet<>(before.writeIds());
      Optional.ofNullable(options.writeId()).ifPresent(writeIds::add);
      Manifest next = Manifest.of(columns, writeIds, contents.withCompanions(replaced));
      commit.apply(added, next, contents.files().isEmpty());
      isPublished = true;
    }
  }

  @Override
  public void close() throws IOException {
    staging.close();
    if (!isSkipped
        && !isPublished
        && folder.storage().deleteIfEmpty(folder.child(Manifest.FOLDER).path())
        && isNew) {
      folder.storage().deleteIfEmpty(folder.path());
    }
  }

  /** Answers whether the write goes ahead, or fails if it must not. */
  private boolean admits(Manifest manifest, FolderContents contents, boolean exists)
      throws IOException {
    if (isRepeat(manifest) || (exists && mode == WriteMode.IGNORE)) {
      return false;
    }
    if (exists && mode == WriteMode.ERROR_IF_EXISTS) {
      throw WriteMode.alreadyExists(folder.toString());
    }
    if (!keepsOldFiles()) {
      contents.requireReplaceable(contents.files(), format.extension());
    } else if (!contents.files().isEmpty()) {
      contents.requireSameLayout(List.copyOf(columns.keySet()), format);
      manifest.requireTypes(columns, folder.toString());
    }
    return true;
  }

  private boolean isRepeat(Manifest manifest) {
    return options.writeId() != null && manifest.writeIds().contains(options.writeId());
  }

  private boolean keepsOldFiles() {
    return mode == WriteMode.APPEND || (options.isDynamic() && !columns.isEmpty());
  }

  private List<String> replaced(FolderContents contents, List<Written> added) {
    if (mode != WriteMode.OVERWRITE) {
      return List.of();
    }
    Set<List<String>> written =
        added.stream().map(file -> partitionOf(file.path())).collect(Collectors.toSet());
    return contents.files().stream()
        .filter(file -> !keepsOldFiles() || written.contains(partitionOf(file)))
        .toList();
  }

  /**
   * Other engines spell some values differently, so folders are compared by what they stand for.
   */
  private List<String> partitionOf(String file) {
    List<String> names = new ArrayList<>();
    for (String name : FolderContents.folderOf(EmptyValues.restored(file)).split("/", -1)) {
      String column = FolderNames.column(name);
      DataType type = columns.get(column);
      if (column != null && type != null) {
        names.add(FolderNames.respelt(name, new StructField(column, type)));
      }
    }
    return names;
  }
}
