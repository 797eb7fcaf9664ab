package io.lazuli.exec.cache;

import io.lazuli.exec.backend.CacheLevel;
import io.lazuli.exec.exchange.BlockRef;
import io.lazuli.exec.exchange.Blocks;
import io.lazuli.exec.metrics.CacheMetrics;
import io.lazuli.exec.query.Execution;
import io.lazuli.exec.query.Job;
import io.lazuli.exec.query.Jobs;
import io.lazuli.planner.expr.Attribute;
import io.lazuli.planner.optimizer.rule.SortedRows;
import io.lazuli.planner.plan.LogicalPlan;
import io.lazuli.planner.settings.Config;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One cached plan. It keeps the plan's lineage, to compute just the partitions that it lacks. */
final class CacheEntry {

  private final long id;
  private final LogicalPlan plan;
  private final Config config;
  private final CacheLevel level;
  private final String callSite;
  private final Jobs jobs;
  private final CacheFill fill;
  private final Execution execution;
  private final ReentrantLock filling = new ReentrantLock();
  private final LongAdder reads = new LongAdder();
  private final LongAdder hits = new LongAdder();
  private volatile @Nullable CachedRows whole;
  private volatile boolean isDropped;

  CacheEntry(long id, CacheRequest request, Execution.Planner planner, Jobs jobs) {
    this.id = id;
    this.plan = request.plan();
    this.config = request.config();
    this.level = request.level();
    this.callSite = request.callSite();
    this.jobs = jobs;
    this.fill =
        new CacheFill(plan.schema(), SortedRows.areGivenBy(plan), level, jobs.workers().blocks());
    this.execution = Execution.resumable(plan, planner, fill);
  }

  LogicalPlan plan() {
    return plan;
  }

  CacheLevel level() {
    return level;
  }

  /** All the rows if they are stored, without retaining them. */
  @Nullable CachedRows peek() {
    CachedRows known = whole;
    if (known == null || !known.retain()) {
      return null;
    }
    known.release();
    return known;
  }

  /**
   * Retains at least the first {@code rowsNeeded} rows, computing the partitions that are missing.
   * Queries that arrive meanwhile wait, so that each is computed once.
   */
  CachedRows retainRows(String name, long rowsNeeded) {
    reads.increment();
    CachedRows known = retainWhole();
    if (known != null) {
      return known;
    }
    Job.lock(filling);
    try {
      known = retainWhole();
      return known != null ? known : compute(name, rowsNeeded);
    } finally {
      fill.releaseHeld();
      filling.unlock();
      if (isDropped) {
        drop();
      }
    }
  }

  /** Frees the rows, as soon as the queries that are reading or filling them are done. */
  void drop() {
    isDropped = true;
    if (filling.tryLock()) {
      try {
        whole = null;
        fill.restart();
        execution.retire();
      } finally {
        filling.unlock();
      }
    }
  }

  CacheMetrics metrics(String levelName) {
    List<StoredPartition> kept = fill.kept();
    List<BlockRef> refs = kept.stream().flatMap(partition -> partition.blocks().stream()).toList();
    Blocks blocks = jobs.workers().blocks();
    return new CacheMetrics(
        id,
        plan.output().stream().map(Attribute::name).collect(Collectors.joining(", ")),
        callSite,
        levelName,
        fill.partitions(),
        kept.size(),
        refs.stream().mapToLong(BlockRef::rows).sum(),
        refs.stream().filter(ref -> blocks.diskBytes(ref) == 0).mapToLong(BlockRef::bytes).sum(),
        refs.stream().mapToLong(blocks::diskBytes).sum(),
        reads.sum(),
        hits.sum(),
        fill.misses(),
        fill.evictions());
  }

  private @Nullable CachedRows retainWhole() {
    CachedRows known = whole;
    if (known == null || !known.retain()) {
      return null;
    }
    hits.add(known.partitions());
    return known;
  }

  private CachedRows compute(String name, long rowsNeeded) {
    long missesBefore = fill.misses();
    fill.holdStored();
    CachedRows rows = fill.heldRows(name, reads::sum, rowsNeeded);
    if (rows == null) {
      execution.complete(jobs.open("cache fill", config), Math.max(1, rowsNeeded));
      rows = Objects.requireNonNull(fill.heldRows(name, reads::sum, rowsNeeded));
    }
    hits.add(Math.max(0, rows.partitions() - (fill.misses() - missesBefore)));
    whole = rows.isWhole() ? rows : null;
    // A worker lost at this very moment is noticed by the first task that reads its blocks.
    rows.share();
    return rows;
  }
}
