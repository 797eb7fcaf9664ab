package io.lazuli.exec.cache;

import io.lazuli.exec.scan.ReadableTable;
import io.lazuli.exec.scan.Split;
import io.lazuli.planner.settings.Config;
import io.lazuli.types.StructType;
import java.util.Collections;
import java.util.List;

/** Stands for a cache that no action has filled yet, so that {@code explain} need not fill it. */
record UnfilledCache(StructType schema, boolean isSorted, double estimatedRows)
    implements ReadableTable {
  @Override
  public boolean isColumnar() {
    return true;
  }

  @Override
  public String describe() {
    return "cache (not filled yet)";
  }

  @Override
  public List<Split> splits(Config config, int threads) {
    Split unreadable =
        (request, task) -> {
          throw new IllegalStateException("A cache is filled before it is read");
        };
    return Collections.nCopies(threads, unreadable);
  }
}
