package io.lazuli.exec.files;

import io.lazuli.errors.AnalysisException;
import java.util.Locale;

/** What a write does if its path exists already. */
public enum WriteMode {
  ERROR_IF_EXISTS,
  APPEND,
  OVERWRITE,
  IGNORE;

  /** The mode with one of Spark's names, in any letter case. */
  public static WriteMode named(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "error", "errorifexists", "default" -> ERROR_IF_EXISTS;
      case "append" -> APPEND;
      case "overwrite" -> OVERWRITE;
      case "ignore" -> IGNORE;
      default ->
          throw new AnalysisException(
              "INVALID_SAVE_MODE",
              "'" + name + "' is not a save mode. Use error, append, overwrite or ignore.");
    };
  }

  /** The error of {@link #ERROR_IF_EXISTS}. */
  public static AnalysisException alreadyExists(String path) {
    return new AnalysisException(
        "PATH_ALREADY_EXISTS",
        "Path "
            + path
            + " already exists. Set the mode to \"overwrite\" to replace it, or \"append\" to add to it.");
  }
}
