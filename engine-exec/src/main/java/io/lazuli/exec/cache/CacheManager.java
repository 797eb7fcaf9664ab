package io.lazuli.exec.cache;

import io.lazuli.errors.ResourceException;
import io.lazuli.exec.backend.CacheLevel;
import io.lazuli.exec.files.FileTable;
import io.lazuli.exec.metrics.CacheMetrics;
import io.lazuli.exec.query.Execution;
import io.lazuli.exec.query.Jobs;
import io.lazuli.exec.query.StoredTable;
import io.lazuli.exec.storage.Location;
import io.lazuli.planner.expr.Evaluator;
import io.lazuli.planner.optimizer.rule.SortedRows;
import io.lazuli.planner.plan.Limit;
import io.lazuli.planner.plan.LogicalPlan;
import io.lazuli.planner.plan.Scan;
import io.lazuli.planner.plan.Table;
import io.lazuli.planner.rewrite.Canonical;
import io.lazuli.planner.settings.Config;
import io.lazuli.planner.stack.DeepStack;
import io.lazuli.planner.statistics.Estimator;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Knows which plans are cached, and puts their rows in their place. A cache fills on first use. */
public final class CacheManager {
  private static final String CHECKPOINT = "local checkpoint";

  private final Jobs jobs;
  private final Evaluator evaluator;
  private final List<CachedPlan> plans = new CopyOnWriteArrayList<>();
  private final Map<Table, CacheEntry> checkpoints = new ConcurrentHashMap<>();
  private final AtomicLong ids = new AtomicLong();
  private volatile boolean hasCheckpointed;

  public CacheManager(Jobs jobs, Evaluator evaluator) {
    this.jobs = jobs;
    this.evaluator = evaluator;
  }

  /** Marks a plan. One that is marked already keeps its level. */
  public synchronized void add(LogicalPlan plan, Config config, CacheLevel level, String callSite) {
    if (levelOf(plan) == null) {
      long id = ids.getAndIncrement();
      plans.add(
          new CachedPlan(
              new CacheRequest(plan, config, level, callSite),
              request -> new CacheEntry(id, request, new Planning(false), jobs)));
    }
  }

  /** Null if the plan is not cached. */
  public @Nullable CacheLevel levelOf(LogicalPlan plan) {
    return marked(plan).map(cached -> cached.entry().level()).findFirst().orElse(null);
  }

  /** Forgets a cached plan or a local checkpoint. Queries that are reading its rows can finish. */
  public void remove(LogicalPlan plan) {
    List<CachedPlan> marked = marked(plan).toList();
    marked.forEach(this::remove);
    // Undoing a cache must not cost the checkpoint under it, which cannot be computed again.
    CacheEntry checkpoint =
        marked.isEmpty() && plan instanceof Scan scan ? checkpoints.remove(scan.table()) : null;
    if (checkpoint != null) {
      checkpoint.drop();
    }
  }

  /** Forgets every cached plan. Local checkpoints stay, since they cannot be computed again. */
  public void clear() {
    plans.forEach(this::remove);
  }

  /** Frees the rows of the caches that read a place, after a write there. */
  public void invalidate(Location place) {
    plans.stream()
        .filter(cached -> cached.reads(table -> table.reads(place)))
        .forEach(cached -> DeepStack.runOver(cached.entry().plan(), cached::dropRows));
  }

  /** Computes a plan now, and returns its stored rows as a table with no lineage. */
  public Table checkpoint(LogicalPlan plan, Config config, String callSite) {
    CacheRequest request = new CacheRequest(plan, config, CacheLevel.MEMORY_AND_DISK, callSite);
    CacheEntry entry = new CacheEntry(ids.getAndIncrement(), request, planner(), jobs);
    try {
      CachedRows rows = entry.retainRows(CHECKPOINT, Limit.ALL);
      rows.release();
      hasCheckpointed = true;
      checkpoints.put(rows, entry);
      return rows;
    } catch (RuntimeException | Error e) {
      entry.drop();
      throw e;
    }
  }

  public List<CacheMetrics> metrics() {
    return Stream.concat(
            plans.stream().map(CachedPlan::entry).map(entry -> entry.metrics(entry.level().name())),
            checkpoints.values().stream().map(entry -> entry.metrics("LOCAL_CHECKPOINT")))
        .sorted(Comparator.comparingLong(CacheMetrics::id))
        .toList();
  }

  /** Plans a query over the caches, filling those that it needs. */
  public Execution.Planner planner() {
    return new Planning(true);
  }

  /**
   * Replaces the cached subplans as a query would, but fills nothing, and reports the plans that it
   * would fill first.
   */
  public LogicalPlan preview(
      LogicalPlan plan, boolean includingRoot, Consumer<LogicalPlan> unfilled) {
    Subplans.Replacer replacer =
        (node, rowsNeeded) -> {
          CacheEntry entry = includingRoot || node != plan ? entryFor(node) : null;
          Table rows = entry == null ? null : entry.peek();
          if (entry != null && rows == null) {
            unfilled.accept(entry.plan());
            rows =
                new UnfilledCache(
                    node.schema(),
                    SortedRows.areGivenBy(node),
                    new Estimator().estimate(node).rows());
          }
          return rows == null ? null : scanOf(rows, node);
        };
    return plans.isEmpty() ? plan : Subplans.replace(plan, replacer);
  }

  private void remove(CachedPlan cached) {
    plans.remove(cached);
    cached.drop();
  }

  private Stream<CachedPlan> marked(LogicalPlan plan) {
    Canonical key = Canonical.of(plan);
    return plans.stream().filter(cached -> cached.is(key));
  }

  private @Nullable CacheEntry entryFor(LogicalPlan node) {
    Canonical key = Canonical.of(node);
    for (CachedPlan cached : plans) {
      if (cached.matches(key)) {
        return cached.entry();
      }
    }
    return null;
  }

  /**
   * Brings the caches that a plan contains up to date with their files, and the plan too, so that
   * one query never sees two versions of the same files.
   */
  private LogicalPlan withLatestFiles(LogicalPlan plan) {
    List<CachedPlan> overFiles =
        plans.stream().filter(cached -> cached.reads(table -> true)).toList();
    if (overFiles.isEmpty()) {
      return plan;
    }
    Map<FileTable, FileTable> latest = new HashMap<>();
    Subplans.forEach(
        plan,
        node -> {
          Canonical key = Canonical.of(node);
          overFiles.stream()
              .filter(cached -> cached.mayBe(key, node))
              .forEach(cached -> cached.refresh(latest));
        });
    return latest.entrySet().stream().allMatch(pair -> pair.getKey() == pair.getValue())
        ? plan
        : Subplans.replaceTables(plan, latest);
  }

  private static Scan scanOf(Table rows, LogicalPlan node) {
    return new Scan(rows, node.output(), node.output(), List.of());
  }

  private static StoredTable retainCheckpoint(CachedRows rows) {
    if (!rows.retain()) {
      throw new ResourceException(
          "CHECKPOINT_RDD_BLOCK_ID_NOT_FOUND",
          "The rows of a local checkpoint are gone: a lost worker or a damaged file took them, or it was unpersisted. It has no lineage to compute them from. Compute it again, or use checkpoint(), which outlives workers.");
    }
    return rows;
  }

  /** {@code includingRoot} is false for a plan that is about to fill its own cache. */
  private final class Planning implements Execution.Planner {
    private final boolean includingRoot;

    Planning(boolean includingRoot) {
      this.includingRoot = includingRoot;
    }

    @Override
    public LogicalPlan substitute(LogicalPlan plan, Consumer<StoredTable> retained) {
      if (plans.isEmpty() && !hasCheckpointed) {
        return plan;
      }
      Subplans.Replacer replacer =
          (node, rowsNeeded) -> {
            if (node instanceof Scan scan && scan.table() instanceof CachedRows checkpoint) {
              retained.accept(retainCheckpoint(checkpoint));
              return node;
            }
            CacheEntry entry = includingRoot || node != plan ? entryFor(node) : null;
            if (entry == null) {
              return null;
            }
            CachedRows rows = entry.retainRows("cache", rowsNeeded);
            retained.accept(rows);
            return scanOf(rows, node);
          };
      return Subplans.replace(includingRoot ? withLatestFiles(plan) : plan, replacer);
    }

    @Override
    public Evaluator evaluator() {
      return evaluator;
    }
  }
}
