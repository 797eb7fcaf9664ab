package io.lazuli.exec.output;

import io.lazuli.errors.AnalysisException;
import io.lazuli.exec.files.FolderNames;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the path of a file, relative to its folder, tells a write into that folder. */
public final class PartFiles {
  private static final Pattern PART_FILE = Pattern.compile("part-(r-)?\\d{5}.*|\\d{6}_\\d+");
  private static final Pattern COMPRESSED = Pattern.compile("\\.(gz|zst|bz2|snappy|lz4|deflate)$");

  private PartFiles() {}

  /** Fails unless files with these partition columns and this extension make one table with it. */
  public static void requireSameLayout(
      String folder, String file, List<String> columns, String extension) {
    List<String> found =
        folderNames(file).map(FolderNames::column).filter(Objects::nonNull).toList();
    if (!found.equals(columns)) {
      throw new AnalysisException(
          "CONFLICTING_PARTITION_COLUMN_NAMES",
          "%s in %s is partitioned by %s, but this write by %s. Give partitionBy the same columns."
              .formatted(file, folder, found, columns));
    }
    String kind = kindOf(file);
    if (isPartFile(file) && !kind.isEmpty() && !kind.equals(kindOf(extension))) {
      throw new AnalysisException(
          "INVALID_PATH",
          "Cannot add %s files to %s, which holds %s. Use another folder."
              .formatted(extension, folder, file));
    }
  }

  /**
   * Whether it is named as engines name their output, or with the extension, and is in partition
   * folders only.
   */
  public static boolean isReplaceable(String file, String extension) {
    return (isPartFile(file) || kindOf(file).equals(kindOf(extension)))
        && folderNames(file).allMatch(name -> FolderNames.column(name) != null);
  }

  public static AnalysisException notReplaceable(String folder, String file) {
    return new AnalysisException(
        "UNSUPPORTED_OVERWRITE.PATH",
        "Overwriting %s would delete %s, which does not look like a part of this table. Move it away, or write to another folder."
            .formatted(folder, file));
  }

  static Stream<String> folderNames(String file) {
    String[] names = file.split("/", -1);
    return Arrays.stream(names, 0, names.length - 1);
  }

  private static boolean isPartFile(String file) {
    return PART_FILE.matcher(file.substring(FolderContents.folderOf(file).length())).matches();
  }

  /** The extension that tells the format, whatever the compression. */
  private static String kindOf(String file) {
    String name = file.substring(FolderContents.folderOf(file).length()).toLowerCase(Locale.ROOT);
    name = COMPRESSED.matcher(name).replaceFirst("");
    return name.contains(".") ? name.substring(name.lastIndexOf('.')) : "";
  }
}
