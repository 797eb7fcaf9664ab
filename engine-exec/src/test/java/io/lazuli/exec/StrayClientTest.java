package io.lazuli.exec;

import static org.assertj.core.api.Assertions.assertThat;

import io.lazuli.exec.backend.ResultBatches;
import io.lazuli.exec.batch.Batch;
import io.lazuli.exec.exchange.Blocks;
import io.lazuli.planner.expr.Attribute;
import io.lazuli.planner.plan.Range;
import io.lazuli.planner.plan.Repartition;
import io.lazuli.planner.settings.Config;
import io.lazuli.shuffle.net.Endpoint;
import io.lazuli.types.AtomicType;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Clients that have no business on a session's own shuffle port, while a query is using it. */
@Timeout(60)
class StrayClientTest {
  private static final long ROWS = 3_000_000;
  private static final int BLOCK_LOST = -1;
  private static final int WHOLE_BLOCKS = -1;

  @Test
  void theyGetNoDataAndTheQueryIsUnharmed() throws IOException {
    Config config =
        Config.DEFAULTS.with("workers", "2").with("threads", "2").with("memory.limit", "16m");
    Range numbers = new Range(Attribute.fresh("id", AtomicType.BIGINT, false), 0, ROWS, 1, 4);
    try (Engine engine = new Engine(config);
        ResultBatches result =
            engine.execute(
                new Repartition(Repartition.Kind.ROUND_ROBIN, 16, List.of(), numbers), config)) {
      Blocks blocks = engine.workers().blocks();
      long sum = sum(result.next());
      long servedBefore = blocks.bytesServedBy(1);
      Endpoint server = blocks.network().endpoint(1);
      byte[] secret = server.secret();
      byte[] wrong = secret.clone();
      wrong[wrong.length - 1] ^= 1;

      assertThat(answer(server, request(new byte[0], 8, new long[8], WHOLE_BLOCKS))).isEmpty();
      assertThat(answer(server, request(wrong, 1, new long[1], WHOLE_BLOCKS))).isEmpty();
      assertThat(answer(server, request(secret, Integer.MAX_VALUE, new long[0], WHOLE_BLOCKS)))
          .isEmpty();
      assertThat(answer(server, request(secret, 1, new long[1], Integer.MAX_VALUE))).isEmpty();
      ByteBuffer refusal =
          ByteBuffer.wrap(answer(server, request(secret, 1, new long[] {1L << 50}, WHOLE_BLOCKS)));
      assertThat(refusal.getInt()).isEqualTo(BLOCK_LOST);
      assertThat(refusal.getInt())
          .as("the length of the message, after which it closes")
          .isEqualTo(refusal.remaining());

      for (Batch batch = result.next(); batch != null; batch = result.next()) {
        sum += sum(batch);
      }
      assertThat(sum).isEqualTo(ROWS * (ROWS - 1) / 2);
      assertThat(blocks.bytesServedBy(1)).isGreaterThan(servedBefore);
      assertThat(engine.workers().memory()).allMatch(worker -> worker.blocks() == 0);
    }
  }

  private static long sum(Batch batch) {
    return IntStream.range(0, batch.count())
        .mapToLong(i -> batch.column(0).getLong(batch.row(i)))
        .sum();
  }

  private static byte[] request(byte[] secret, int count, long[] ids, int parts) {
    ByteBuffer request =
        ByteBuffer.allocate(secret.length + 2 * Integer.BYTES + Long.BYTES * ids.length);
    request.put(secret).putInt(count).asLongBuffer().put(ids);
    return request.putInt(request.capacity() - Integer.BYTES, parts).array();
  }

  /** All that the server sends before it closes the connection. */
  private static byte[] answer(Endpoint server, byte[] request) throws IOException {
    try (Socket socket = new Socket()) {
      socket.connect(server.address().join());
      socket.setSoTimeout(20_000);
      socket.getOutputStream().write(request);
      try {
        return socket.getInputStream().readAllBytes();
      } catch (SocketException reset) {
        return new byte[0];
      }
    }
  }
}
