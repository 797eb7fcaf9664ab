package io.lazuli.shuffle.net;

import static io.lazuli.shuffle.store.BytesCodec.block;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.lazuli.shuffle.store.BytesCodec;
import io.lazuli.shuffle.store.Checksums;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The client against a scripted owner that misbehaves in the middle of a block. */
@Timeout(60)
class BlockClientTest {
  enum Fault {
    GOES_SILENT,
    RESETS,
    FLIPS_A_BIT,
    ANNOUNCES_TWO_GIGABYTES
  }

  @ParameterizedTest
  @EnumSource
  void aPassingFaultCostsARetry(Fault fault) throws IOException {
    assertThat(fetchFromFaultyOwner(fault, 1).join().blocks())
        .containsExactly(block(1, 99), block(2, 99));
  }

  @ParameterizedTest
  @EnumSource
  void aLastingFaultFailsTheFetch(Fault fault) throws IOException {
    Throwable failure =
        catchThrowable(fetchFromFaultyOwner(fault, BlockClient.ATTEMPTS)::join).getCause();
    assertThat(failure).hasMessageContaining("worker 7").hasMessageContaining("tried 3 times");
    assertThat(((FetchFailedException) failure).blockLost()).isFalse();
  }

  private static CompletableFuture<Fetched<byte[]>> fetchFromFaultyOwner(Fault fault, int times)
      throws IOException {
    try (ServerSocket listener = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
        EventLoops loops = new EventLoops(1)) {
      var address = CompletableFuture.completedFuture(listener.getLocalSocketAddress());
      Duration timeout = Duration.ofMillis(fault == Fault.GOES_SILENT ? 400 : 30_000);
      Endpoint owner = new Endpoint(7, address, new byte[Protocol.SECRET_BYTES], timeout);
      var fetch =
          new BlockClient<>(owner, loops.forWorker(0), new BytesCodec())
              .fetch(new long[] {1, 2}, null);
      for (int i = 0; i < Math.min(times + 1, BlockClient.ATTEMPTS); i++) {
        try (Socket socket = listener.accept()) {
          serve(socket, i < times ? fault : null);
        }
      }
      fetch.exceptionally(failure -> null).join();
      return fetch;
    }
  }

  private static void serve(Socket socket, Fault fault) throws IOException {
    DataInputStream in = new DataInputStream(socket.getInputStream());
    DataOutputStream out = new DataOutputStream(socket.getOutputStream());
    in.readNBytes(Protocol.SECRET_BYTES);
    int count = in.readInt();
    LongBuffer ids = ByteBuffer.wrap(in.readNBytes(count * Long.BYTES)).asLongBuffer();
    assertThat(in.readInt()).isEqualTo(Protocol.WHOLE_BLOCKS);
    for (int due = count; due > 0; due--) {
      byte[] block = block((int) ids.get(), 99);
      if (due == 1 && fault != null) {
        misbehave(socket, out, block, fault);
      } else {
        out.writeInt(block.length);
        out.writeInt(Checksums.of(block));
        out.write(block);
      }
    }
  }

  private static void misbehave(Socket socket, DataOutputStream out, byte[] block, Fault fault)
      throws IOException {
    out.writeInt(fault == Fault.ANNOUNCES_TWO_GIGABYTES ? Integer.MAX_VALUE : block.length);
    out.writeInt(Checksums.of(block));
    block[0] ^= 1;
    if (fault != Fault.ANNOUNCES_TWO_GIGABYTES) {
      out.write(block, 0, fault == Fault.FLIPS_A_BIT ? block.length : 10);
    }
    if (fault == Fault.RESETS) {
      socket.setSoLinger(true, 0);
    } else {
      assertThat(socket.getInputStream().read()).as("the client hangs up").isEqualTo(-1);
    }
  }
}
