package io.lazuli.exec.cache;

import io.lazuli.exec.batch.Batch;
import io.lazuli.exec.exchange.BlockRef;
import io.lazuli.exec.exchange.Blocks;
import io.lazuli.exec.exchange.InputLostException;
import io.lazuli.exec.operator.Source;
import io.lazuli.exec.operator.TaskContext;
import io.lazuli.exec.query.StoredTable;
import io.lazuli.exec.scan.FilteredSource;
import io.lazuli.exec.scan.RangeMatch;
import io.lazuli.exec.scan.SampledSelectivity;
import io.lazuli.exec.scan.ScanFilter;
import io.lazuli.exec.scan.ScanRequest;
import io.lazuli.exec.scan.Split;
import io.lazuli.planner.expr.And;
import io.lazuli.planner.expr.Attribute;
import io.lazuli.planner.expr.Expression;
import io.lazuli.planner.physical.Exchange;
import io.lazuli.planner.physical.Partitioning;
import io.lazuli.planner.plan.ColumnStatistics;
import io.lazuli.planner.plan.Scan;
import io.lazuli.planner.plan.Table;
import io.lazuli.planner.settings.Config;
import io.lazuli.planner.values.ValueRange;
import io.lazuli.types.StructType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Some whole partitions of a cache, as a table: all of them, or the first few for a limit. */
public final class CachedRows implements StoredTable {
  private static final int SAMPLE_ROWS = 2048;
  private static final long MIN_SPLIT_ROWS = 16_384;
  private static final long MAX_EXCERPT_ROWS = 262_144;
  private static final int SPLITS_PER_THREAD = 4;

  /** With fewer rows than this, one task is done before several could merge their results. */
  private static final long MIN_EXCERPT_SPLIT_ROWS = 32_768;

  private final String name;
  private final LongSupplier reads;
  private final StructType schema;
  private final boolean isSorted;
  private final Blocks blocks;
  private final List<StoredPartition> partitions;
  private final Exchange.@Nullable Result layout;
  private final long rows;
  private final List<ColumnStatistics> statistics;
  private volatile @Nullable Batch sample;

  /** The layout is null if these are only the first partitions. */
  CachedRows(
      String name,
      LongSupplier reads,
      StructType schema,
      boolean isSorted,
      Blocks blocks,
      List<StoredPartition> partitions,
      Exchange.@Nullable Result layout) {
    this.name = name;
    this.reads = reads;
    this.schema = schema;
    this.isSorted = isSorted;
    this.blocks = blocks;
    this.partitions = partitions;
    this.layout = layout;
    this.rows = partitions.stream().mapToLong(StoredPartition::rows).sum();
    this.statistics = IntStream.range(0, schema.size()).mapToObj(this::summarize).toList();
  }

  /** How many times a query has asked for the cache that these rows are from. */
  public long reads() {
    return reads.getAsLong();
  }

  int partitions() {
    return partitions.size();
  }

  boolean isWhole() {
    return layout != null;
  }

  /** Adds a user to partitions that are known to have one. */
  void share() {
    partitions.forEach(StoredPartition::share);
  }

  @Override
  public boolean retain() {
    List<StoredPartition> retained = partitions.stream().filter(StoredPartition::retain).toList();
    if (retained.size() < partitions.size()) {
      retained.forEach(StoredPartition::release);
    }
    return retained.size() == partitions.size();
  }

  @Override
  public void release() {
    partitions.forEach(StoredPartition::release);
  }

  @Override
  public boolean verify() {
    return partitions.stream().filter(StoredPartition::verify).count() == partitions.size();
  }

  @Override
  public String describe() {
    return name;
  }

  @Override
  public StructType schema() {
    return schema;
  }

  @Override
  public boolean isSorted() {
    return isSorted;
  }

  @Override
  public double estimatedRows() {
    return (double) rows;
  }

  @Override
  public ColumnStatistics statistics(int column) {
    return statistics.get(column);
  }

  @Override
  public double sampledSelectivity(Scan scan) {
    Batch known = sample;
    try {
      if (known == null) {
        known =
            blocks.sample(
                partitions.stream().flatMap(part -> part.blocks().stream()).toList(), SAMPLE_ROWS);
        sample = known;
      }
    } catch (InputLostException e) {
      return Double.NaN; // The scan will meet the same loss, and recover from it.
    }
    return SampledSelectivity.of(scan, known, rows);
  }

  /** An excerpt, if the filters rule out most blocks and the partitions mean nothing. */
  @Override
  public Table prunedFor(Scan scan) {
    List<Expression> safe = scan.filters().stream().filter(filter -> !filter.canFail()).toList();
    if (keepsPartitions() || rows < MAX_EXCERPT_ROWS || safe.isEmpty()) {
      return this;
    }
    Expression filter = And.of(safe);
    Map<Attribute, Integer> positions = new HashMap<>();
    filter.references().forEach(column -> positions.put(column, scan.columns().indexOf(column)));
    Predicate<ValueRange[]> mayMatch =
        ranges ->
            RangeMatch.of(filter, column -> ranges[Objects.requireNonNull(positions.get(column))])
                != ScanFilter.Match.NONE;
    List<List<BlockRef>> kept = new ArrayList<>();
    long keptRows = 0;
    int keptBlocks = 0;
    for (StoredPartition partition : partitions) {
      List<BlockRef> matching = partition.blocksWhere(mayMatch);
      keptRows += BlockRuns.rowsOf(matching);
      keptBlocks += matching.size();
      if (keptRows > Math.min(rows / 4, MAX_EXCERPT_ROWS)) {
        return this;
      } else if (!matching.isEmpty()) {
        kept.addAll(BlockRuns.even(matching, BlockRuns.rowsOf(matching) / MIN_EXCERPT_SPLIT_ROWS));
      }
    }
    return new CachedExcerpt(this, kept, keptBlocks + " of its blocks");
  }

  @Override
  public @Nullable Table cutBy(int column, int tasks) {
    if (keepsPartitions()) {
      return null;
    }
    List<BlockRef> all = new ArrayList<>();
    List<ValueRange> ranges = new ArrayList<>();
    for (StoredPartition partition : partitions) {
      all.addAll(partition.blocks());
      ranges.addAll(partition.rangesOf(column));
    }
    List<List<BlockRef>> runs = BlockRuns.apart(all, ranges, tasks);
    return runs == null
        ? null
        : new CachedExcerpt(this, runs, "cut between values of " + schema.field(column).name());
  }

  @Override
  public @Nullable Partitioning partitioning(List<Attribute> columns) {
    Exchange.Result filled = layout;
    Partitioning kept = filled == null ? null : filled.partitioning();
    return filled == null || kept == null
        ? null
        : kept.renamed(
            key ->
                filled.columns().contains(key)
                    ? columns.get(filled.columns().indexOf(key))
                    : key.withFreshId());
  }

  /**
   * Each partition is read where it is stored: by one task if the partitioning means something, or
   * else by several.
   */
  @Override
  public List<Split> splits(Config config, int threads) {
    double splitRows = Math.max(MIN_SPLIT_ROWS, (double) rows / (threads * SPLITS_PER_THREAD));

    List<Split> splits = new ArrayList<>();
    for (StoredPartition partition : partitions) {
      long wanted = keepsPartitions() ? 1 : Math.round(partition.rows() / splitRows);
      BlockRuns.even(partition.blocks(), wanted).forEach(run -> splits.add(splitOf(run)));
    }
    return splits;
  }

  /** Whether each partition must stay one task, because a plan may rely on what is in it. */
  private boolean keepsPartitions() {
    return layout == null || layout.partitioning() != null;
  }

  Split splitOf(List<BlockRef> run) {
    return new CachedSplit(blocks, run);
  }

  private ColumnStatistics summarize(int column) {
    ColumnSummary all = new ColumnSummary();
    partitions.forEach(partition -> all.add(partition.summary(column)));
    return all.statistics(schema.field(column).dataType());
  }

  private record CachedSplit(Blocks blocks, List<BlockRef> refs) implements Split {
    @Override
    public Source open(ScanRequest request, TaskContext task) {
      return new FilteredSource(blocks.readCached(refs, request.columns(), task), request);
    }

    @Override
    public int worker() {
      return refs.isEmpty() ? ANY_WORKER : refs.get(refs.size() / 2).worker();
    }
  }
}
