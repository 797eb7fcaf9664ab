package io.lazuli.exec.exchange;

import io.lazuli.exec.arrow.ArrowBlockCodec;
import io.lazuli.exec.batch.Batch;
import io.lazuli.exec.batch.BatchBuilder;
import io.lazuli.exec.memory.BlockLedger;
import io.lazuli.exec.memory.MemoryPool;
import io.lazuli.exec.metrics.WorkerMemory;
import io.lazuli.exec.operator.Source;
import io.lazuli.exec.operator.TaskContext;
import io.lazuli.shuffle.net.FetchFailedException;
import io.lazuli.shuffle.net.Fetched;
import io.lazuli.shuffle.net.ShuffleNetwork;
import io.lazuli.shuffle.store.BlockCodec;
import io.lazuli.shuffle.store.BlockLostException;
import io.lazuli.shuffle.store.BlockStore;
import io.lazuli.shuffle.store.DiskFaults;
import io.lazuli.shuffle.store.DiskLocation;
import io.lazuli.shuffle.store.Pinned;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A session's block stores, one for each worker, and the network between them. */
public final class Blocks implements AutoCloseable {
  private static final long MAX_SAMPLE_BYTES = 4 << 20;
  private static final int MAX_SAMPLED_BLOCKS = 512;

  /** G1 never moves huge arrays, so past this they go to disk before they can cut up the heap. */
  private static final long MAX_BYTES_AROUND_HUGE_ARRAYS = Runtime.getRuntime().maxMemory() / 16;

  private final List<BlockStore<Batch>> stores;
  private final List<BlockLedger> ledgers;
  private final BlockCodec<Batch> codec = new ArrowBlockCodec();
  private final Set<Integer> deadWorkers = ConcurrentHashMap.newKeySet();
  private final AtomicInteger losses = new AtomicInteger();
  private final AtomicLongArray bytesFetched;
  private final AtomicLongArray bytesServed;
  private final Map<BlockKind, BlockDamage> pendingDamage = new ConcurrentHashMap<>();
  private final Duration networkTimeout;
  private @Nullable ShuffleNetwork<Batch> network;

  public Blocks(List<MemoryPool> pools, Path tempRoot, Duration networkTimeout) {
    this.networkTimeout = networkTimeout;
    this.stores =
        pools.stream()
            .map(pool -> new BlockStore<>(pool.storageBudget(), tempRoot, codec))
            .toList();
    this.ledgers =
        IntStream.range(0, pools.size())
            .mapToObj(i -> new BlockLedger(pools.get(i), stores.get(i), pools.size()))
            .toList();
    this.bytesFetched = new AtomicLongArray(stores.size());
    this.bytesServed = new AtomicLongArray(stores.size());
  }

  /** Stores a compact batch that keeps {@code bytes} of memory alive. */
  public BlockRef put(int worker, Batch block, long bytes) {
    boolean fragmentsHeap =
        block.paddingBytes() > 0
            && stores.get(worker).memoryBytes() * stores.size() > MAX_BYTES_AROUND_HUGE_ARRAYS;
    return fragmentsHeap ? putOnDisk(worker, block, bytes) : put(worker, block, bytes, () -> {});
  }

  /** The same, with something to call when the block is about to leave memory. */
  public BlockRef put(int worker, Batch block, long bytes, Runnable onEviction) {
    ledgers.get(worker).adding();
    long id = stores.get(worker).put(block, bytes + block.paddingBytes(), onEviction);
    return new BlockRef(worker, id, block.count(), bytes);
  }

  public BlockRef putOnDisk(int worker, Batch block, long bytes) {
    ledgers.get(worker).adding();
    return new BlockRef(worker, stores.get(worker).putOnDisk(block, bytes), block.count(), bytes);
  }

  /** Pushes the least recently used blocks out of memory, until one of this size fits. */
  public void makeRoom(int worker, long bytes) {
    stores.get(worker).makeRoom(bytes);
  }

  public boolean exists(BlockRef block) {
    return !deadWorkers.contains(block.worker()) && stores.get(block.worker()).contains(block.id());
  }

  /** Whether a block can be read. One on disk is read back to find out. */
  public boolean isIntact(BlockRef block) {
    return exists(block) && stores.get(block.worker()).isIntact(block.id());
  }

  /** The size of a block on disk, or 0 if it is not there. */
  public long diskBytes(BlockRef block) {
    return stores.get(block.worker()).diskBytes(block.id());
  }

  /** Goes up whenever a worker's blocks vanish, so that their owners know when to look. */
  public int losses() {
    return losses.get();
  }

  public long bytesFetchedBy(int worker) {
    return bytesFetched.get(worker);
  }

  public long bytesServedBy(int worker) {
    return bytesServed.get(worker);
  }

  /** Drops a worker's blocks and cuts its connections. */
  public void lose(int worker, boolean isReplaced) {
    if (isReplaced) {
      deadWorkers.remove(worker);
    } else {
      deadWorkers.add(worker);
    }
    stores.get(worker).clear();
    ledgers.get(worker).removed();
    losses.incrementAndGet();
    network().disconnect(worker);
  }

  /** Damages the next block of a kind that any task reads, just before it does. */
  public void damageNextRead(BlockKind kind, BlockDamage damage) {
    pendingDamage.put(kind, damage);
  }

  public void failDisk(int worker, DiskFaults.Step step, int nth) {
    stores.get(worker).faults().fail(step, nth);
  }

  /** Reads blocks in order. They are never overwritten, so a reader may keep them. */
  public Source read(List<BlockRef> blocks, BlockKind kind, TaskContext task) {
    return new BlockReader(this, blocks, null, kind, task);
  }

  /** Reads some columns of a cache's blocks. No others cross the network. */
  public Source readCached(List<BlockRef> blocks, int[] columns, TaskContext task) {
    return new BlockReader(this, blocks, columns, BlockKind.CACHE, task);
  }

  public void remove(Collection<BlockRef> blocks) {
    blocks.forEach(block -> stores.get(block.worker()).remove(block.id()));
    ledgers.forEach(BlockLedger::removed);
  }

  /** About {@code wanted} rows, drawn evenly from all the blocks and the same each time. */
  public Batch sample(List<BlockRef> blocks, int wanted) {
    long rows = blocks.stream().mapToLong(BlockRef::rows).sum();
    long bytes = blocks.stream().mapToLong(BlockRef::bytes).sum();
    int stride = blocks.size() / MAX_SAMPLED_BLOCKS + 1;
    double rate = stride * Math.min((double) wanted / rows, (double) MAX_SAMPLE_BYTES / bytes);
    SplittableRandom random = new SplittableRandom(rows);
    BatchBuilder sample = new BatchBuilder();
    double owed = 0.5;
    for (int i = 0; i < blocks.size(); i += stride) {
      BlockRef block = blocks.get(i);
      owed += rate * block.rows();
      int count = (int) Math.min(owed, block.rows());
      owed -= count;
      if (count > 0) {
        // One row from each of several equal stretches, so that no rhythm in the data is favoured.
        int[] picked =
            IntStream.range(0, count)
                .map(
                    n ->
                        random.nextInt(
                            (int) ((long) block.rows() * n / count),
                            (int) (block.rows() * (n + 1L) / count)))
                .toArray();
        try (Pinned<Batch> pinned = pin(block)) {
          sample.append(pinned.block(), picked, 0, count);
        }
      }
    }
    return sample.build();
  }

  boolean isCrowded(int worker) {
    return ledgers.get(worker).isCrowded();
  }

  /** What a worker holds in its store, beside what it has reserved from its pool. */
  public WorkerMemory memoryOf(int worker, MemoryPool pool, long overheadBytes) {
    BlockStore<Batch> store = stores.get(worker);
    return new WorkerMemory(
        worker,
        pool.size(),
        pool.executionBytes(),
        store.memoryBytes(),
        store.diskBytes(),
        store.blockCount(),
        overheadBytes);
  }

  Pinned<Batch> pin(BlockRef block) {
    try {
      return stores.get(block.worker()).pin(block.id());
    } catch (BlockLostException e) {
      throw new InputLostException(e);
    }
  }

  void aboutToRead(BlockRef block, BlockKind kind) {
    BlockDamage damage = pendingDamage.isEmpty() ? null : pendingDamage.remove(kind);
    DiskLocation location = damage == null ? null : stores.get(block.worker()).expose(block.id());
    if (damage != null && location != null) {
      damage.inflict(location);
    }
  }

  /** Fetches some blocks of one other worker. */
  CompletableFuture<Fetched<Batch>> fetch(
      int reader, List<BlockRef> wanted, int @Nullable [] columns) {
    int owner = wanted.get(0).worker();
    if (deadWorkers.contains(owner)) {
      return CompletableFuture.failedFuture(
          new InputLostException("Worker " + owner + " was lost."));
    }
    return network()
        .fetch(reader, owner, wanted.stream().mapToLong(BlockRef::id).toArray(), columns)
        .handle(
            (fetched, failure) -> {
              if (failure != null) {
                boolean isLost =
                    (failure instanceof FetchFailedException refusal && refusal.blockLost())
                        || !wanted.stream().allMatch(this::exists);
                throw new CompletionException(isLost ? new InputLostException(failure) : failure);
              }
              bytesFetched.addAndGet(reader, fetched.wireBytes());
              bytesServed.addAndGet(owner, fetched.wireBytes());
              return fetched;
            });
  }

  /** The network between the workers, which is made when first needed. */
  public synchronized ShuffleNetwork<Batch> network() {
    if (network == null) {
      network = new ShuffleNetwork<>(stores, codec, networkTimeout);
    }
    return network;
  }

  @Override
  public synchronized void close() {
    if (network != null) {
      network.close();
    }
    stores.forEach(BlockStore::close);
    ledgers.forEach(BlockLedger::removed);
  }
}
