package io.lazuli.spark.files;

import io.lazuli.errors.DataException;
import io.lazuli.errors.ResourceException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A sample of a cluster's file, put where our own reader can open it. */
final class ScratchFile {
  private ScratchFile() {}

  /**
   * Writes the lines where only this user can read them, uses them, and deletes them.
   *
   * @param original the path that errors name. Our reader also heeds how its name starts
   */
  static <T extends @Nullable Object> T with(
      String original, List<byte[]> lines, Function<Path, T> use) {
    try {
      String start = original.matches(".*/part-\\d{5}-[^/]*") ? "part-00000-" : "";
      Path file = Files.createTempFile(start + "lazuli-sample", ".csv").toRealPath();
      try {
        try (OutputStream out = Files.newOutputStream(file)) {
          for (byte[] line : lines) {
            out.write(line);
          }
        }
        return use.apply(file);
      } catch (DataException e) {
        throw new DataException(
            e.getErrorClass(), e.getDetail().replace(file.toString(), original));
      } finally {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new ResourceException(
          "FAILED_READ_FILE", "Cannot keep a sample of a CSV file: " + e, e);
    }
  }
}
