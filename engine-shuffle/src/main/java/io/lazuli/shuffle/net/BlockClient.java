package io.lazuli.shuffle.net;

import io.lazuli.shuffle.store.BlockCodec;
import io.lazuli.shuffle.store.Checksums;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Fetches from one owner, a request at a time, over a connection that it opens when needed. If the
 * connection breaks, it asks on a new one for the blocks that are still missing.
 *
 * <p>All but {@link #fetch} and {@link #close} runs on the client's event loop.
 */
final class BlockClient<T> {
  static final int ATTEMPTS = 3;

  private final Endpoint owner;
  private final EventLoop loop;
  private final BlockCodec<T> codec;
  private final Queue<Fetch<T>> waiting = new ArrayDeque<>();
  private @Nullable Fetch<T> current;
  private @Nullable Connection connection;
  private volatile boolean closed;

  BlockClient(Endpoint owner, EventLoop loop, BlockCodec<T> codec) {
    this.owner = owner;
    this.loop = loop;
    this.codec = codec;
  }

  CompletableFuture<Fetched<T>> fetch(long[] ids, int @Nullable [] parts) {
    Fetch<T> fetch = new Fetch<>(ids.clone(), parts);
    loop.execute(
        () -> {
          waiting.add(fetch);
          startNext();
        });
    return fetch.result;
  }

  /** Fails all fetches and closes the connection. */
  void close() {
    closed = true;
    loop.execute(
        () -> {
          if (connection != null) {
            connection.hangUp();
          }
          connection = null;
          if (current != null) {
            fail(current, closedFailure(owner.worker()));
          }
        });
  }

  static FetchFailedException closedFailure(int ownerWorker) {
    return new FetchFailedException(ownerWorker, false, "the network is closed.", null);
  }

  private void startNext() {
    while (current == null && !waiting.isEmpty()) {
      Fetch<T> fetch = waiting.remove();
      if (closed) {
        fetch.result.completeExceptionally(closedFailure(owner.worker()));
      } else if (!fetch.result.isDone()) { // The caller may have cancelled it.
        current = fetch;
        proceed(fetch);
      }
    }
  }

  private void proceed(Fetch<T> fetch) {
    if (fetch.missing() == 0) {
      current = null;
      fetch.result.complete(new Fetched<>(fetch.blocks, fetch.wireBytes));
      startNext();
    } else if (connection == null) {
      connect();
    } else {
      connection.request(fetch);
    }
  }

  private void fail(Fetch<T> fetch, FetchFailedException failure) {
    current = null;
    fetch.result.completeExceptionally(failure);
    startNext();
  }

  private void connect() {
    Connection opening = new Connection();
    connection = opening;
    var unused =
        owner
            .address()
            .whenCompleteAsync(
                (address, failure) -> {
                  if (failure == null && !closed) {
                    connect(opening, address);
                  } else {
                    retry(opening, failure);
                  }
                },
                loop);
  }

  private void connect(Connection opening, SocketAddress address) {
    ChannelFuture connecting =
        new Bootstrap()
            .group(loop)
            .channel(NioSocketChannel.class)
            .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, (int) owner.timeout().toMillis())
            .disableResolver()
            .handler(opening)
            .connect(address);
    connecting.addListener(
        connected -> {
          if (!connected.isSuccess()) {
            retry(opening, connected.cause());
          }
        });
  }

  private void retry(Connection failed, Throwable cause) {
    if (connection != failed) {
      return;
    }
    connection = null;
    Fetch<T> fetch = current;
    if (fetch == null) {
      return;
    }
    if (closed) {
      fail(fetch, closedFailure(owner.worker()));
    } else if (cause instanceof FetchFailedException refusal) {
      fail(fetch, refusal);
    } else if (++fetch.attempts < ATTEMPTS) {
      proceed(fetch);
    } else {
      String reason = cause.getMessage() + " (tried " + ATTEMPTS + " times).";
      fail(fetch, new FetchFailedException(owner.worker(), false, reason, cause));
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A void promise reports to exceptionCaught.
  private final class Connection extends FrameReader {
    private @Nullable ChannelHandlerContext context;
    private int blocksDue;

    Connection() {
      super(128 << 10, owner.timeout());
    }

    @Override
    public void channelActive(ChannelHandlerContext active) {

      active.write(Unpooled.wrappedBuffer(owner.secret()), active.voidPromise());
      if (connection == this && current != null) {
        request(current);
      }
    }

    @Override
    public void channelRegistered(ChannelHandlerContext registered) {
      context = registered;
    }

    void hangUp() {
      if (context != null) {
        var unused = context.close();
      }
    }

    @Override
    void broken(Throwable cause) {
      retry(this, cause);
    }

    void request(Fetch<T> fetch) {
      ChannelHandlerContext active = Objects.requireNonNull(context);
      blocksDue = Math.min(fetch.missing(), Protocol.MAX_IDS);
      expectBlock(fetch);
      startClock(active);
      active.writeAndFlush(
          Protocol.request(fetch.ids, fetch.blocks.size(), blocksDue, fetch.parts),
          active.voidPromise());
    }

    private void expectBlock(Fetch<T> fetch) {
      expect(
          Protocol.HEADER_BYTES,
          bytes -> {
            ByteBuffer header = ByteBuffer.wrap(bytes);
            int length = header.getInt();
            int checksum = header.getInt();
            if (length < 0) {
              expectRefusal(length, checksum);
            } else {
              expect(within(length, Protocol.MAX_BLOCK_BYTES), b -> received(fetch, b, checksum));
            }
          });
    }

    private void expectRefusal(int status, int messageLength) {
      expect(
          within(messageLength, Protocol.MAX_MESSAGE_BYTES),
          bytes -> {
            String message = new String(bytes, StandardCharsets.UTF_8);
            throw new FetchFailedException(
                owner.worker(), status == Protocol.BLOCK_LOST, message, null);
          });
    }

    private void received(Fetch<T> fetch, byte[] block, int checksum) {
      if (Checksums.of(block) != checksum) {
        throw new IllegalArgumentException("a block arrived with the wrong checksum");
      }
      fetch.blocks.add(codec.decode(block));
      fetch.wireBytes += Protocol.HEADER_BYTES + block.length;
      if (--blocksDue > 0) {
        expectBlock(fetch);
      } else if (connection == this) {
        stopClock();
        proceed(fetch);
      }
    }

    private static int within(int length, int limit) {
      if (length < 0 || length > limit) {
        throw new IllegalArgumentException(
            "the peer announced " + length + " bytes, but the limit is " + limit);
      }
      return length;
    }
  }
}
