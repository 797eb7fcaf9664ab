package io.lazuli.spark.sql;

/** A table on the cluster, some of whose columns may come from the names of its folders. */
public interface Partitioned {
  boolean isFolderColumn(int position);
}
