package io.lazuli.shuffle.net;

import static io.lazuli.shuffle.store.BytesCodec.block;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.lazuli.shuffle.memory.MemoryBudget;
import io.lazuli.shuffle.store.BlockStore;
import io.lazuli.shuffle.store.BytesCodec;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class ShuffleNetworkTest {
  private final BytesCodec codec = new BytesCodec();
  private List<BlockStore<byte[]>> stores;
  private ShuffleNetwork<byte[]> network;

  @BeforeEach
  void open(@TempDir Path temp) {
    MemoryBudget budget = new MemoryBudget(1 << 20);
    stores = Stream.generate(() -> new BlockStore<>(budget, temp, codec)).limit(3).toList();
    network = new ShuffleNetwork<>(stores, codec, Duration.ofSeconds(30));
  }

  @AfterEach
  void close() {
    network.close();
    stores.forEach(BlockStore::close);
  }

  @Test
  void blocksOfAnySizeArriveInOrderFromMemoryAndDisk() {
    int[] sizes = {0, 1, 4096, 5 << 20, 0, 300_000, 17, 0};
    List<byte[]> blocks = Arrays.stream(sizes).mapToObj(size -> block(size, size)).toList();
    Fetched<byte[]> fetched = network.fetch(0, 1, put(1, blocks)).join();
    assertThat(Arrays.deepEquals(fetched.blocks().toArray(), blocks.toArray())).isTrue();
    assertThat(fetched.wireBytes()).isEqualTo(Arrays.stream(sizes).sum() + 8L * sizes.length);
  }

  @Test
  void onlyTheWantedPartsTravelFromMemoryAndDisk() {
    byte[] block = block(1, 1000);
    long[] ids = {stores.get(1).put(block, 1000), stores.get(1).putOnDisk(block, 1000)};
    byte[] parts = {block[999], block[0]};
    Fetched<byte[]> fetched = network.fetch(0, 1, ids, new int[] {999, 0}).join();
    assertThat(fetched.blocks()).containsExactly(parts, parts);
    assertThat(fetched.wireBytes()).isEqualTo(2 * (Protocol.HEADER_BYTES + 2));
    assertThat(network.fetch(0, 1, ids, new int[0]).join().blocks())
        .containsExactly(new byte[0], new byte[0]);
    assertThat(network.fetch(0, 1, ids).join().blocks()).containsExactly(block, block);
  }

  @Test
  void manyLongFetchesRunAtOnceBetweenAllWorkers() {
    List<byte[]> blocks =
        IntStream.range(0, Protocol.MAX_IDS + 5).mapToObj(i -> block(i, 9)).toList();
    List<CompletableFuture<Fetched<byte[]>>> fetches = new ArrayList<>();
    for (int owner = 0; owner < 3; owner++) {
      long[] ids = put(owner, blocks);
      for (int i = 0; i < 4; i++) {
        fetches.add(network.fetch((owner + 1 + i % 2) % 3, owner, ids));
      }
    }
    for (CompletableFuture<Fetched<byte[]>> fetch : fetches) {
      assertThat(Arrays.deepEquals(fetch.join().blocks().toArray(), blocks.toArray())).isTrue();
    }
  }

  @Test
  void aLostBlockFailsOnlyItsOwnFetch() {
    long[] ids = put(1, List.of(block(1, 10)));
    var failing = network.fetch(0, 1, new long[] {ids[0], 12345});
    var following = network.fetch(0, 1, ids);
    FetchFailedException failure = (FetchFailedException) catchThrowable(failing::join).getCause();
    assertThat(failure).hasMessageContaining("worker 1").hasMessageContaining("12345");
    assertThat(failure.blockLost()).isTrue();
    assertThat(following.join().blocks()).containsExactly(block(1, 10));
  }

  @Test
  void aClientWithAWrongSecretOrAnAbsurdCountGetsNothing() throws IOException {
    long[] ids = put(1, List.of(block(1, 10)));
    Endpoint server = network.endpoint(1);
    byte[] wrongSecret =
        ByteBuffer.allocate(48).put(new byte[32]).putInt(1).putLong(ids[0]).putInt(-1).array();
    byte[] absurdParts =
        ByteBuffer.allocate(48)
            .put(server.secret())
            .putInt(1)
            .putLong(ids[0])
            .putInt(Integer.MAX_VALUE)
            .array();
    byte[] absurdCount =
        ByteBuffer.allocate(36).put(server.secret()).putInt(Integer.MAX_VALUE).array();
    assertThat(answerTo(server, wrongSecret)).isEmpty();
    assertThat(answerTo(server, absurdCount)).isEmpty();
    assertThat(answerTo(server, absurdParts)).isEmpty();
    assertThat(network.fetch(0, 1, ids).join().blocks()).containsExactly(block(1, 10));
  }

  @Test
  void aClientThatNeverSendsTheSecretIsDropped() throws IOException {
    try (var impatient = new ShuffleNetwork<>(stores, codec, Duration.ofMillis(50))) {
      assertThat(answerTo(impatient.endpoint(1), new byte[0])).isEmpty();
    }
  }

  @Test
  void closingEndsEveryFetchAndFreesThePortAndTheThreads() throws IOException {
    long[] ids = put(1, List.of(block(1, 1 << 20)));
    InetSocketAddress address = (InetSocketAddress) network.endpoint(1).address().join();
    assertThat(address.getAddress().isLoopbackAddress()).isTrue();
    var fetches = Stream.generate(() -> network.fetch(0, 1, ids)).limit(50).toList();
    network.close();
    assertThat(fetches).allMatch(CompletableFuture::isDone);
    assertThat(network.fetch(0, 1, ids)).isCompletedExceptionally();
    assertThat(Thread.getAllStackTraces().keySet())
        .extracting(Thread::getName)
        .noneMatch(name -> name.startsWith("lazuli-shuffle") || name.startsWith("globalEvent"));
    try (ServerSocket samePort = new ServerSocket(address.getPort(), 1, address.getAddress())) {
      assertThat(samePort.isBound()).isTrue();
    }
  }

  private long[] put(int worker, List<byte[]> blocks) {
    return blocks.stream()
        .mapToLong(block -> stores.get(worker).put(block, block.length))
        .toArray();
  }

  private static byte[] answerTo(Endpoint server, byte[] request) throws IOException {
    try (Socket socket = new Socket()) {
      socket.connect(server.address().join());
      socket.setSoTimeout(20_000);
      socket.getOutputStream().write(request);
      try {
        return socket.getInputStream().readNBytes(1);
      } catch (SocketException reset) {
        return new byte[0];
      }
    }
  }
}
