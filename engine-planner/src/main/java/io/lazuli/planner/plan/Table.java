package io.lazuli.planner.plan;

import io.lazuli.types.StructType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Data that a {@link Scan} reads: files, rows in memory or a cache. Equal tables hold the same
 * rows.
 */
public interface Table {
  /**
   * The names of the columns that tell a row's file, where its part of that starts and how long it
   * is, and when the file was changed.
   */
  List<String> FILE_COLUMNS =
      List.of(
          "input_file_name()",
          "input_file_block_start()",
          "input_file_block_length()",
          "input_file_modified_millis()");

  /** What reading a table a second time is sure to give. */
  enum Rereading {
    SAME_ORDER,
    SAME_ROWS,
    MAY_DIFFER
  }

  default Rereading rereading() {
    return Rereading.SAME_ORDER;
  }

  /** Whether reading some of its columns costs nothing for the others. */
  default boolean isColumnar() {
    return false;
  }

  /** Whether its rows lie in the order of a sort, which filters and projections must keep. */
  default boolean isSorted() {
    return false;
  }

  /** How plans show it, such as {@code parquet flights/}. */
  String describe();

  StructType schema();

  /** The URIs of the files that it reads, if any. */
  default List<String> files() {
    return List.of();
  }

  /** The number of rows: exact if known, otherwise a guess. */
  double estimatedRows();

  /** What metadata says about a column, by its position in the schema. */
  default ColumnStatistics statistics(int column) {
    return ColumnStatistics.UNKNOWN;
  }

  /**
   * The fraction of rows that pass a scan's filters, measured on a sample, or NaN if the table has
   * no cheap sample.
   */
  default double sampledSelectivity(Scan scan) {
    return Double.NaN;
  }

  /** A table with the same schema, which may lack rows that the scan's filters would drop. */
  default Table prunedFor(Scan scan) {
    return this;
  }

  /**
   * The same rows in about this many tasks, each of which has all the rows with its values of a
   * column; or null if the rows are not known to lie that way.
   */
  default @Nullable Table cutBy(int column, int tasks) {
    return null;
  }

  /** A table with the same schema, which may give null for the unused fields of these columns. */
  default Table withOnly(Map<Integer, FieldUse> partlyUsed) {
    return this;
  }

  /** The same rows with the {@link #FILE_COLUMNS} too, or null if they are not read from files. */
  default @Nullable Table withFileColumns() {
    return null;
  }
}
