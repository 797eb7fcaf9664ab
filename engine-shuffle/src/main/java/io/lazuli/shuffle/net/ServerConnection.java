package io.lazuli.shuffle.net;

import io.lazuli.shuffle.store.BlockLostException;
import io.lazuli.shuffle.store.BlockStore;
import io.lazuli.shuffle.store.Checksums;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Serves one client from a store, encoding blocks only as fast as the client takes them. */
final class ServerConnection extends FrameReader {
  /** The JDK copies all that it is asked to write, even if the socket takes only a part. */
  private static final int SLICE_BYTES = 128 << 10;

  private final BlockStore<?> store;
  private final byte[] secret;
  private final Queue<SendFault> faults;
  private LongBuffer unsent = LongBuffer.allocate(0);
  private int @Nullable [] parts;

  ServerConnection(BlockStore<?> store, byte[] secret, Duration timeout, Queue<SendFault> faults) {
    super(4096, timeout);
    this.store = store;
    this.secret = secret;
    this.faults = faults;
  }

  @Override
  public void channelActive(ChannelHandlerContext context) {
    startClock(context);
    expect(
        Protocol.SECRET_BYTES,
        offered -> {
          if (!MessageDigest.isEqual(secret, offered)) {
            throw new IllegalArgumentException("The client's secret is wrong.");
          }
          stopClock();
          expectRequest(context);
        });
  }

  @Override
  public void channelWritabilityChanged(ChannelHandlerContext context) {
    // Netty may call this from within a flush, so the next blocks wait for their own turn.
    if (context.channel().isWritable() && unsent.hasRemaining()) {
      context.executor().execute(() -> send(context));
    }
  }

  @Override
  void broken(Throwable cause) {
    dropUnsent();
  }

  private void expectRequest(ChannelHandlerContext context) {
    expect(
        Integer.BYTES,
        header -> {
          int count = ByteBuffer.wrap(header).getInt();
          if (count < 1 || count > Protocol.MAX_IDS) {
            throw new IllegalArgumentException("A client asked for " + count + " blocks at once.");
          }
          expect(count * Long.BYTES + Integer.BYTES, rest -> expectParts(context, rest));
        });
  }

  private void expectParts(ChannelHandlerContext context, byte[] idsAndCount) {
    int count = ByteBuffer.wrap(idsAndCount).getInt(idsAndCount.length - Integer.BYTES);
    if (count < Protocol.WHOLE_BLOCKS || count > Protocol.MAX_PARTS) {
      throw new IllegalArgumentException("A client asked for " + count + " parts of a block.");
    }
    expect(
        Math.max(0, count) * Integer.BYTES,
        bytes -> {
          int[] wanted = new int[bytes.length / Integer.BYTES];
          ByteBuffer.wrap(bytes).asIntBuffer().get(wanted);
          parts = count == Protocol.WHOLE_BLOCKS ? null : wanted;
          unsent = ByteBuffer.wrap(idsAndCount).asLongBuffer();
          send(context);
        });
  }

  private void send(ChannelHandlerContext context) {
    try {
      while (unsent.hasRemaining() && context.channel().isWritable()) {
        byte[] block =
            parts == null ? store.encoded(unsent.get()) : store.encoded(unsent.get(), parts);
        SendFault fault = faults.poll();
        write(context, block, fault == null ? block.length : block.length / 2);
        if (fault != null) {
          breakOff(context, fault);
          return;
        }
        if (!unsent.hasRemaining()) {
          expectRequest(context);
        }
      }
      context.flush();
    } catch (BlockLostException e) {
      refuse(context, Protocol.BLOCK_LOST, String.valueOf(e.getMessage()));
    } catch (RuntimeException | OutOfMemoryError e) {
      refuse(context, Protocol.SERVER_FAILED, e.toString());
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A void promise reports to exceptionCaught.
  private static void write(ChannelHandlerContext context, byte[] block, int end) {
    if (block.length > Protocol.MAX_BLOCK_BYTES) {
      throw new IllegalStateException(
          "A block has " + block.length + " bytes; the limit is " + Protocol.MAX_BLOCK_BYTES + ".");
    }
    context.write(Protocol.header(block.length, Checksums.of(block)), context.voidPromise());
    for (int at = 0; at < end; at += SLICE_BYTES) {
      int length = Math.min(SLICE_BYTES, end - at);
      context.write(Unpooled.wrappedBuffer(block, at, length), context.voidPromise());
    }
  }

  private void breakOff(ChannelHandlerContext context, SendFault fault) {
    dropUnsent();
    context.flush();
    if (fault == SendFault.RESET) {
      context.channel().config().setOption(ChannelOption.SO_LINGER, 0);
      var unused = context.close();
    }
  }

  private void refuse(ChannelHandlerContext context, int status, String message) {
    dropUnsent();
    context
        .writeAndFlush(Protocol.refusal(status, message))
        .addListener(ChannelFutureListener.CLOSE);
  }

  private void dropUnsent() {
    unsent.position(unsent.limit());
  }
}
