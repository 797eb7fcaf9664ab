package io.lazuli.exec.output;

import io.lazuli.errors.AnalysisException;
import io.lazuli.exec.files.WriteMode;
import io.lazuli.exec.operator.WriteTarget;
import io.lazuli.exec.storage.Location;
import io.lazuli.exec.storage.Locations;
import io.lazuli.planner.settings.Config;
import io.lazuli.types.StructType;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;

/** Makes the targets that write files. Each checks what it can at once, and creates nothing yet. */
public final class FileTargets {
  private FileTargets() {}

  /** A folder of files or, with the option {@code singleFile}, one file, from one partition. */
  public static WriteTarget at(
      String path,
      OutputFormat.Factory format,
      StructType schema,
      WriteMode mode,
      List<String> partitionBy,
      Map<String, String> given,
      Config config) {
    WriteOptions options = WriteOptions.of(given);
    PartitionLayout layout = new PartitionLayout(schema, partitionBy);
    OutputFormat files = format.create(layout.fileSchema(), options.formatOptions(), config);
    Location place = Locations.parse(path, config);
    try {
      Destination destination =
          options.isSingleFile()
              ? new NamedFile(place.resolved(), mode)
              : new TableFolder(place.resolved(), mode, layout, options, files);
      if (options.isSingleFile()) {
        requireOneFile(options, partitionBy, "one named file");
      }
      return new FileTarget(destination, files, layout, options);
    } catch (IOException e) {
      throw FileTarget.failed(place.path(), e);
    }
  }

  /** Checks the columns and options of a write into a folder that another engine is to make. */
  public static OutputFormat formatOfFolder(
      OutputFormat.Factory format,
      StructType schema,
      List<String> partitionBy,
      Map<String, String> given,
      Config config) {
    return format.create(
        new PartitionLayout(schema, partitionBy).fileSchema(),
        WriteOptions.of(given).formatOptions(),
        config);
  }

  /** The bytes of one file, from one partition. The stream is flushed and left open. */
  public static WriteTarget to(
      OutputStream out,
      OutputFormat.Factory format,
      StructType schema,
      List<String> partitionBy,
      Map<String, String> given,
      Config config) {
    OutputFormat checked = formatOfStream(format, schema, partitionBy, given, config);
    return new FileTarget(
        new UserStream(out, config),
        checked,
        new PartitionLayout(schema, List.of()),
        WriteOptions.of(given));
  }

  /** Sets a format up for a stream, and refuses the options that need a folder. */
  public static OutputFormat formatOfStream(
      OutputFormat.Factory format,
      StructType schema,
      List<String> partitionBy,
      Map<String, String> given,
      Config config) {
    WriteOptions options = WriteOptions.of(given);
    requireOneFile(options, partitionBy, "a stream");
    return format.create(schema, options.formatOptions(), config);
  }

  private static void requireOneFile(
      WriteOptions options, List<String> partitionBy, String output) {
    if (!partitionBy.isEmpty()
        || options.writeId() != null
        || options.targetBytes() != Long.MAX_VALUE
        || options.maxRows() != Long.MAX_VALUE) {
      throw new AnalysisException(
          "INVALID_OPTIONS",
          "partitionBy, writeId, targetFileSize and maxRecordsPerFile need a folder, not "
              + output
              + ".");
    }
  }
}
