package io.lazuli.shuffle.net;

import io.lazuli.shuffle.store.BlockCodec;
import io.lazuli.shuffle.store.BlockStore;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Connects the workers of one session. Each serves its store on a loopback port, to clients that
 * know the session's random secret. No thread, port or connection exists before a fetch needs it.
 */
public final class ShuffleNetwork<T> implements AutoCloseable {

  private record Route(int fromWorker, int ownerWorker) {}

  private final List<BlockStore<T>> stores;
  private final BlockCodec<T> codec;
  private final Duration timeout;
  private final Map<Integer, BlockServer> servers = new HashMap<>();
  private final Map<Route, BlockClient<T>> clients = new HashMap<>();
  private final byte[] secret = new byte[Protocol.SECRET_BYTES];
  private final Queue<SendFault> faults = new ConcurrentLinkedQueue<>();
  private @Nullable EventLoops loops;
  private boolean closed;

  /**
   * Worker {@code i} owns {@code stores.get(i)}. Closing the network leaves the stores open.
   *
   * @param timeout after which a silent peer is given up
   */
  public ShuffleNetwork(List<BlockStore<T>> stores, BlockCodec<T> codec, Duration timeout) {
    this.stores = List.copyOf(stores);
    this.codec = codec;
    this.timeout = timeout;
  }

  /**
   * Fetches copies of some of the owner's blocks. All of them are held until the last has arrived,
   * so the caller bounds its memory by how much it asks for. A broken or silent connection is tried
   * again a few times; after that the future fails with a {@link FetchFailedException}.
   *
   * <p>The future is completed on a network thread, so what depends on it must not block.
   */
  public CompletableFuture<Fetched<T>> fetch(int fromWorker, int ownerWorker, long[] blockIds) {
    return fetch(fromWorker, ownerWorker, blockIds, null);
  }

  /** The same with only some {@linkplain BlockCodec#select parts} of each block, or all if null. */
  public synchronized CompletableFuture<Fetched<T>> fetch(
      int fromWorker, int ownerWorker, long[] blockIds, int @Nullable [] parts) {
    Objects.checkIndex(fromWorker, stores.size());
    Objects.checkIndex(ownerWorker, stores.size());
    if (closed) {
      return CompletableFuture.failedFuture(BlockClient.closedFailure(ownerWorker));
    }
    if (blockIds.length == 0) {
      return CompletableFuture.completedFuture(new Fetched<>(List.of(), 0));
    }
    return clients
        .computeIfAbsent(new Route(fromWorker, ownerWorker), this::newClient)
        .fetch(blockIds, parts);
  }

  /** Makes one more of the next blocks that any worker sends stop halfway. */
  public void breakNextSend(SendFault fault) {
    faults.add(fault);
  }

  /** Closes a worker's port and all its connections. A later fetch would open new ones. */
  public void disconnect(int worker) {
    BlockServer server;
    synchronized (this) {
      if (closed) {
        return;
      }
      List<Route> cut =
          clients.keySet().stream()
              .filter(route -> route.fromWorker == worker || route.ownerWorker == worker)
              .toList();
      cut.forEach(route -> Objects.requireNonNull(clients.remove(route)).close());
      server = servers.remove(worker);
    }
    if (server != null) {
      server.close();
    }
  }

  /** Fails the fetches that are under way, and frees every port and thread. */
  @Override
  public void close() {
    EventLoops started;
    List<BlockServer> listening;
    synchronized (this) {
      if (closed) {
        return;
      }
      closed = true;
      clients.values().forEach(BlockClient::close);
      listening = List.copyOf(servers.values());
      started = loops;
    }
    listening.forEach(BlockServer::close);
    if (started != null) {
      started.close();
    }
  }

  /** Where a worker listens. It starts to, if it has not yet. */
  public synchronized Endpoint endpoint(int worker) {
    EventLoops started = loops();
    return servers
        .computeIfAbsent(
            worker,
            key ->
                new BlockServer(
                    stores.get(worker),
                    started.forWorker(worker),
                    new Endpoint(worker, new CompletableFuture<>(), secret, timeout),
                    faults))
        .endpoint();
  }

  private BlockClient<T> newClient(Route route) {
    return new BlockClient<>(
        endpoint(route.ownerWorker), loops().forWorker(route.fromWorker), codec);
  }

  private EventLoops loops() {
    if (loops == null) {
      new SecureRandom().nextBytes(secret);
      loops = new EventLoops(Math.min(stores.size(), Runtime.getRuntime().availableProcessors()));
    }
    return loops;
  }
}
