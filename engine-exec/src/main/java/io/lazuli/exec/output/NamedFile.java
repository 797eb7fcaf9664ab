package io.lazuli.exec.output;

import io.lazuli.errors.AnalysisException;
import io.lazuli.exec.files.WriteMode;
import io.lazuli.exec.storage.FileStorage;
import io.lazuli.exec.storage.Location;
import java.io.IOException;
import java.util.List;

/** One file at the very path that the user gave. */
final class NamedFile implements Destination {
  private final Location file;
  private final WriteMode mode;
  private final LazyStaging staging;
  private final boolean exists;

  NamedFile(Location file, WriteMode mode) throws IOException {
    this.file = file;
    this.mode = mode;
    FileStorage.Entry existing = file.storage().stat(file.path());
    Location folder = file.parent();
    if (mode == WriteMode.APPEND) {
      throw new AnalysisException(
          "INVALID_SAVE_MODE", "One named file cannot be appended to. Append to a folder.");
    }
    exists = existing != null;
    if (exists && mode == WriteMode.ERROR_IF_EXISTS) {
      throw WriteMode.alreadyExists(file.toString());
    }
    if (folder == null
        || (existing != null && existing.isFolder() && mode == WriteMode.OVERWRITE)) {
      throw new AnalysisException(
          "INVALID_PATH", file + " is a folder, which one file does not replace. Name a file.");
    }
    staging = new LazyStaging(folder);
  }

  @Override
  public String describe() {
    return file.path();
  }

  @Override
  public boolean isSkipped() {
    return exists && mode == WriteMode.IGNORE;
  }

  @Override
  public FileStorage.StagedFile create(String path) throws IOException {
    return staging.create(file.path());
  }

  @Override
  public void publish(List<Written> files, boolean hasRows) throws IOException {
    FileStorage.StagedFile only = Written.only(files);
    if (mode == WriteMode.OVERWRITE) {
      only.sync();
      only.publish();
    } else if (!only.publishIfAbsent() && mode == WriteMode.ERROR_IF_EXISTS) {
      throw WriteMode.alreadyExists(file.toString());
    }
  }

  @Override
  public void close() throws IOException {
    staging.close();
  }
}
