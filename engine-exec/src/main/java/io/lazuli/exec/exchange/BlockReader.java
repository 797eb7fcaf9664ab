package io.lazuli.exec.exchange;

import io.lazuli.exec.batch.Batch;
import io.lazuli.exec.operator.Counter;
import io.lazuli.exec.operator.Source;
import io.lazuli.exec.operator.TaskContext;
import io.lazuli.shuffle.net.Fetched;
import io.lazuli.shuffle.store.Pinned;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/**
 * Reads blocks in order: its own worker's by reference, and the others over Netty. It fetches one
 * window of blocks ahead, which bounds the bytes in flight.
 */
final class BlockReader implements Source {
  private static final long WINDOW_BYTES = 1 << 20;

  private final Blocks blocks;
  private final List<BlockRef> refs;
  private final int @Nullable [] columns;
  private final BlockKind kind;
  private final TaskContext task;
  private Window current;
  private Window ahead;
  private int position;
  private @Nullable Pinned<Batch> pinned;

  /** Null for the columns stands for all. */
  BlockReader(
      Blocks blocks,
      List<BlockRef> refs,
      int @Nullable [] columns,
      BlockKind kind,
      TaskContext task) {
    this.blocks = blocks;
    this.refs = refs;
    this.columns = columns;
    this.kind = kind;
    this.task = task;
    this.current = new Window(0);
    this.ahead = new Window(current.end);
  }

  @Override
  public @Nullable Batch next() {
    close();
    if (position == refs.size()) {
      return null;
    }
    if (position == current.end) {
      current = ahead;
      ahead = new Window(current.end);
      return Batch.EMPTY;
    }
    BlockRef ref = refs.get(position++);
    if (ref.worker() != task.worker()) {
      return current.take(ref.worker());
    }
    blocks.aboutToRead(ref, kind);
    pinned = blocks.pin(ref);
    task.count(
        kind == BlockKind.CACHE ? Counter.CACHE_BYTES_READ : Counter.LOCAL_BYTES_READ, ref.bytes());
    task.count(Counter.DISK_BYTES_READ, pinned.fromDisk() ? ref.bytes() : 0);
    return columns == null ? pinned.block() : pinned.block().project(columns);
  }

  @Override
  public @Nullable CompletableFuture<?> blocker() {
    if (position == current.end || refs.get(position).worker() == task.worker()) {
      return null;
    }
    CompletableFuture<?> fetch = current.fetchFrom(refs.get(position).worker());
    return fetch.isDone() ? null : fetch;
  }

  @Override
  public void close() {
    if (pinned != null) {
      pinned.close();
      pinned = null;
    }
  }

  /** A run of blocks whose remote ones have been asked for, in one request to each owner. */
  private final class Window {
    final int end;
    private final Map<Integer, CompletableFuture<Fetched<Batch>>> fetches = new HashMap<>();
    private final Map<Integer, Iterator<Batch>> arrived = new HashMap<>();

    Window(int start) {
      Map<Integer, List<BlockRef>> byOwner = new HashMap<>();
      int next = start;
      for (long bytes = 0; next < refs.size() && bytes < WINDOW_BYTES; next++) {
        BlockRef ref = refs.get(next);
        if (ref.worker() != task.worker()) {
          blocks.aboutToRead(ref, kind);
          byOwner.computeIfAbsent(ref.worker(), owner -> new ArrayList<>()).add(ref);
          bytes += ref.bytes();
        }
      }
      this.end = next;
      byOwner.forEach(
          (owner, wanted) -> fetches.put(owner, blocks.fetch(task.worker(), wanted, columns)));
    }

    CompletableFuture<Fetched<Batch>> fetchFrom(int owner) {
      return Objects.requireNonNull(fetches.get(owner));
    }

    private Fetched<Batch> arrival(int owner) {
      try {
        return fetchFrom(owner).join();
      } catch (CompletionException e) {
        throw e.getCause() instanceof RuntimeException cause ? cause : e;
      }
    }

    Batch take(int owner) {
      return arrived
          .computeIfAbsent(
              owner,
              unused -> {
                Fetched<Batch> fetched = arrival(owner);
                task.count(Counter.REMOTE_BYTES_READ, fetched.wireBytes());
                return fetched.blocks().iterator();
              })
          .next();
    }
  }
}
