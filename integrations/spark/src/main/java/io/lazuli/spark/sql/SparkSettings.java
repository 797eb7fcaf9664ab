package io.lazuli.spark.sql;

import io.lazuli.planner.expr.WrittenCall.Dialect;
import io.lazuli.planner.settings.Config;
import io.lazuli.planner.settings.Setting;
import io.lazuli.planner.settings.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The settings that a Spark session needs, so that a translation means what its plan does. */
public final class SparkSettings {
  private static final String PREFIX = "spark.sql.";

  /** Fixed, whatever the cluster's defaults are. */
  private static final Map<String, String> FIXED =
      Map.ofEntries(
          Map.entry("ansi.enabled", "true"),
          Map.entry("caseSensitive", "false"),
          Map.entry("timestampType", "TIMESTAMP_LTZ"),
          Map.entry("mapKeyDedupPolicy", "EXCEPTION"),
          Map.entry("legacy.timeParserPolicy", "CORRECTED"),
          // Otherwise ${...} in the name of a struct's field would be replaced.
          Map.entry("variable.substitute", "false"),
          // The analyzer has resolved positions, so a number that is left is a value.
          Map.entry("orderByOrdinal", "false"),
          // Spark resolves about one level of nested selects in each pass.
          Map.entry("analyzer.maxIterations", "100000"),
          Map.entry("cteRecursionRowLimit", "-1"),
          // Spark would read the folder code=007 as the number 7.
          Map.entry("sources.partitionColumnTypeInference.enabled", "false"),
          // Spark's plan for partitionBy would drop the query's own sort.
          Map.entry("optimizer.plannedWrite.enabled", "false"),
          Map.entry("sources.partitionOverwriteMode", "static"),
          // A row with too many fields is an error, whichever columns a query reads.
          Map.entry("csv.parser.columnPruning.enabled", "false"),
          Map.entry("files.ignoreCorruptFiles", "false"),
          Map.entry("files.ignoreMissingFiles", "false"),
          Map.entry("parquet.outputTimestampType", "TIMESTAMP_MICROS"));

  /** Spark has these too. Where the user has not set one, the cluster's value is the better. */
  private static final List<Setting<?>> TUNING =
      List.of(
          Settings.SHUFFLE_PARTITIONS,
          Settings.MAX_PARTITION_BYTES,
          Settings.BROADCAST_THRESHOLD,
          Settings.PREFER_SORT_MERGE,
          Settings.ADAPTIVE,
          Settings.SKEW_SPLITTING,
          Settings.SKEW_FACTOR,
          Settings.SKEW_THRESHOLD,
          Settings.COALESCE_PARTITIONS,
          Settings.ADVISORY_PARTITION_BYTES);

  private SparkSettings() {}

  /** Under Spark's keys. */
  public static Map<String, String> of(Config config) {
    return of(config, dialectOf(config));
  }

  static Map<String, String> of(Config config, Dialect dialect) {
    Map<String, String> settings = new HashMap<>();
    FIXED.forEach((key, value) -> settings.put(PREFIX + key, value));
    for (Setting<?> setting : TUNING) {
      if (!config.get(setting).equals(setting.defaultValue())) {
        settings.put(PREFIX + setting.key(), config.get(setting).toString());
      }
    }
    settings.put(PREFIX + "session.timeZone", dialect.zone().getId());
    settings.put(
        PREFIX + Settings.DECIMAL_PRECISION_LOSS.key(),
        String.valueOf(dialect.allowPrecisionLoss()));
    return settings;
  }

  static Dialect dialectOf(Config config) {
    return new Dialect(config.get(Settings.TIME_ZONE), config.get(Settings.DECIMAL_PRECISION_LOSS));
  }
}
