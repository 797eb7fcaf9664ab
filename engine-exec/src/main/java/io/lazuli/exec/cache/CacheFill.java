package io.lazuli.exec.cache;

import io.lazuli.exec.backend.CacheLevel;
import io.lazuli.exec.exchange.Blocks;
import io.lazuli.exec.operator.Sink;
import io.lazuli.exec.operator.StageTarget;
import io.lazuli.exec.operator.TaskContext;
import io.lazuli.planner.physical.Exchange;
import io.lazuli.planner.physical.Stage;
import io.lazuli.types.StructType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Gathers one query's partitions of a cache: those that are stored, and those that it computes. */
final class CacheFill implements StageTarget {
  private final StructType schema;
  private final boolean isSorted;
  private final CacheLevel level;
  private final Blocks blocks;
  private final AtomicLong misses = new AtomicLong();
  private final AtomicLong evictions = new AtomicLong();

  /** The latest copy of each partition, whether or not it is still there. */
  private final Map<Integer, StoredPartition> stored = new TreeMap<>();

  /** Those that are retained for the query that is filling the cache now. */
  private final Map<Integer, StoredPartition> held = new HashMap<>();

  private Exchange.Result layout = new Exchange.Result(List.of(), null);
  private int partitions;
  private volatile long evictionsBefore;

  CacheFill(StructType schema, boolean isSorted, CacheLevel level, Blocks blocks) {
    this.schema = schema;
    this.isSorted = isSorted;
    this.level = level;
    this.blocks = blocks;
  }

  /** Retains every partition that is still there, so that none goes while the rest are computed. */
  synchronized void holdStored() {
    evictionsBefore = evictions.get();
    stored.forEach(
        (number, partition) -> {
          if (partition.retain()) {
            held.put(number, partition);
          }
        });
  }

  /** All the rows, or the first partitions if they have enough; null if some are missing. */
  synchronized @Nullable CachedRows heldRows(String name, LongSupplier reads, long rowsNeeded) {
    List<StoredPartition> first = new ArrayList<>();
    long rows = 0;
    for (StoredPartition next; (next = held.get(first.size())) != null; ) {
      first.add(next);
      rows += next.rows();
    }
    boolean isWhole = partitions > 0 && first.size() == partitions;
    return isWhole || (partitions > 0 && rows >= rowsNeeded)
        ? new CachedRows(name, reads, schema, isSorted, blocks, first, isWhole ? layout : null)
        : null;
  }

  synchronized void releaseHeld() {
    held.values().forEach(StoredPartition::release);
    held.clear();
  }

  synchronized int partitions() {
    return partitions;
  }

  synchronized List<StoredPartition> kept() {
    return stored.values().stream().filter(StoredPartition::isKept).toList();
  }

  long misses() {
    return misses.get();
  }

  long evictions() {
    return evictions.get();
  }

  @Override
  public synchronized void expect(Stage stage) {
    layout = (Exchange.Result) stage.exchange();
    partitions = stage.tasks();
  }

  @Override
  public Sink open(TaskContext task) {
    return new CacheWriter(
        this, new StoredPartition(blocks, level, evictions::incrementAndGet), schema.size(), task);
  }

  /** Pushes out the least recently used blocks, until that starts to cost this cache its own. */
  void makeRoom(int worker, long bytes) {
    if (level != CacheLevel.DISK_ONLY && evictions.get() == evictionsBefore) {
      blocks.makeRoom(worker, bytes);
    }
  }

  synchronized void commit(int number, StoredPartition partition) {
    misses.incrementAndGet();
    StoredPartition replaced = stored.put(number, partition);
    if (replaced != null) {
      replaced.disown();
    }
    replaced = held.put(number, partition);
    if (replaced != null) {
      replaced.release();
    }
  }

  @Override
  public synchronized boolean hasLost(int task) {
    StoredPartition partition = held.get(task);
    if (partition != null && !partition.isWhole()) {
      held.remove(task);
      partition.release();
    }
    return !held.containsKey(task);
  }

  @Override
  public synchronized void restart() {
    releaseHeld();
    stored.values().forEach(StoredPartition::disown);
    stored.clear();
  }
}
