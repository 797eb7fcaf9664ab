package io.lazuli.shuffle.store;

import io.lazuli.shuffle.memory.MemoryBudget;
import io.lazuli.shuffle.memory.Reservation;
import io.lazuli.shuffle.memory.Resident;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One worker's blocks. A block is held by reference while the budget has room, and is otherwise
 * encoded and written to disk, where it then stays. It is thread-safe.
 */
public final class BlockStore<T> implements AutoCloseable {
  private final MemoryBudget budget;
  private final BlockCodec<T> codec;
  private final DiskFaults faults = new DiskFaults();
  private final SegmentFiles disk;
  private final IdTable<Entry> entries = new IdTable<>();
  private long memoryBytes;
  private boolean closed;

  /** The store makes its own folder under {@code tempRoot}, when the first block goes to disk. */
  public BlockStore(MemoryBudget budget, Path tempRoot, BlockCodec<T> codec) {
    this.budget = budget;
    this.codec = codec;
    this.disk = new SegmentFiles(tempRoot, faults);
  }

  /**
   * Takes over a block that retains {@code bytes} of memory, and returns its id.
   *
   * @throws StorageException if it had to go to disk and could not
   * @throws IllegalStateException if the store is closed
   */
  public long put(T block, long bytes) {
    return put(block, bytes, () -> {});
  }

  /**
   * The same, with something to call, on any thread, before the block goes to disk. It may remove
   * it.
   */
  public long put(T block, long bytes, Runnable onEviction) {
    return put(new Entry(block, bytes, onEviction), true);
  }

  /** Takes over a block, and writes it to disk at once. */
  public long putOnDisk(T block, long bytes) {
    return put(new Entry(block, bytes, () -> {}), false);
  }

  /** Pushes the least recently used blocks in the budget to disk, until one of this size fits. */
  public void makeRoom(long bytes) {
    try (Reservation room = budget.newReservation()) {
      room.tryResize(bytes);
    }
  }

  private long put(Entry entry, boolean mayStayInMemory) {
    long id = register(entry);
    if (!mayStayInMemory || !budget.admit(entry)) {
      try {
        entry.evict();
      } catch (RuntimeException e) {
        remove(id);
        throw e;
      }
    }
    return id;
  }

  /**
   * Opens a block for reading.
   *
   * @throws BlockLostException if it was removed, or its file is missing or damaged
   */
  public Pinned<T> pin(long id) {
    Entry entry = find(id);
    T block = entry.block;
    if (block == null) {
      return new Pinned<>(codec.decode(read(id, entry)), true, budget, null);
    }
    // A block on its way to disk can no longer be pinned, but our reference to it is still good.
    return new Pinned<>(block, false, budget, budget.pin(entry) ? entry : null);
  }

  /**
   * A block as its codec's bytes. One that is on disk is not decoded on the way.
   *
   * @throws BlockLostException if it was removed, or its file is missing or damaged
   */
  public byte[] encoded(long id) {
    Entry entry = find(id);
    T block = entry.block;
    return block == null ? read(id, entry) : codec.encode(block);
  }

  /** The same for some {@linkplain BlockCodec#select parts} of a block. */
  public byte[] encoded(long id, int[] parts) {
    try (Pinned<T> pinned = pin(id)) {
      return codec.encode(codec.select(pinned.block(), parts));
    }
  }

  /** Frees a block, if it is still there. Those who have pinned it can finish reading. */
  public void remove(long id) {
    Entry entry;
    Extent extent;
    synchronized (this) {
      entry = entries.remove(id);
      if (entry == null) {
        return;
      }
      entry.removed = true;
      extent = entry.extent;
      if (extent == null) {
        memoryBytes -= entry.bytes();
      }
    }
    budget.release(entry);
    if (extent != null) {
      disk.free(extent);
    }
  }

  public boolean contains(long id) {
    return entries.get(id) != null;
  }

  /** Whether a block can be read. One on disk is read back to find out. */
  public boolean isIntact(long id) {
    try {
      Entry entry = find(id);
      if (entry.block == null) {
        read(id, entry);
      }
      return true;
    } catch (BlockLostException e) {
      return false;
    }
  }

  /** A block's size on disk, or 0 if it is not there. */
  public synchronized long diskBytes(long id) {
    Entry entry = entries.get(id);
    return entry == null || entry.extent == null ? 0 : entry.extent.length();
  }

  /**
   * Moves a block to disk and says where it lies, so that it can be damaged on purpose; or null if
   * it is gone.
   */
  public @Nullable DiskLocation expose(long id) {
    Entry entry = entries.get(id);
    if (entry == null) {
      return null;
    }
    budget.release(entry);
    entry.evict();
    synchronized (this) {
      return entry.removed || entry.extent == null ? null : disk.expose(entry.extent);
    }
  }

  public DiskFaults faults() {
    return faults;
  }

  public synchronized int blockCount() {
    return entries.size();
  }

  /** The size of the blocks that are in memory. */
  public synchronized long memoryBytes() {
    return memoryBytes;
  }

  /** The encoded size of the blocks that are on disk. */
  public long diskBytes() {
    return disk.liveBytes();
  }

  /** Frees every block. */
  public void clear() {
    long[] ids;
    synchronized (this) {
      ids = entries.ids();
    }
    for (long id : ids) {
      remove(id);
    }
  }

  /** Frees every block and deletes the folder. */
  @Override
  public void close() {
    synchronized (this) {
      closed = true;
    }
    clear();
    disk.close();
  }

  private synchronized long register(Entry entry) {
    if (closed) {
      throw new IllegalStateException("The block store is closed.");
    }
    memoryBytes += entry.bytes();
    return entries.add(entry);
  }

  private Entry find(long id) {
    Entry entry = entries.get(id);
    if (entry == null) {
      throw new BlockLostException(id, "the store does not have it.", null);
    }
    return entry;
  }

  private byte[] read(long id, Entry entry) {
    return disk.read(id, Objects.requireNonNull(entry.extent));
  }

  /** Records where a block now is, or answers false if it was removed while being written. */
  private synchronized boolean moved(Entry entry, Extent extent) {
    if (entry.removed || entry.extent != null) {
      return false;
    }
    entry.extent = extent;
    entry.block = null;
    memoryBytes -= entry.bytes();
    return true;
  }

  private final class Entry extends Resident {
    /** Cleared after {@link #extent} is set, so that a reader always finds one of them. */
    volatile @Nullable T block;

    @Nullable Extent extent;
    volatile boolean removed;
    private final Runnable onEviction;

    Entry(T block, long bytes, Runnable onEviction) {
      super(bytes);
      this.block = block;
      this.onEviction = onEviction;
    }

    @Override
    protected void evict() {
      onEviction.run();
      T held = block;
      Extent written = removed || held == null ? null : disk.write(codec.encode(held));
      if (written != null && !moved(this, written)) {
        disk.free(written);
      }
    }
  }
}
