package io.lazuli.shuffle.net;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What travels on a connection. The client sends the secret once, and then one request at a time.
 *
 * <pre>
 * request   int count, that many block ids as longs; int count, that many parts as ints
 * response  for each block: int length, int CRC-32C, then the bytes
 * </pre>
 *
 * <p>The parts are those of each block that are wanted, and a count of -1 asks for whole blocks.
 *
 * <p>A negative length says why a block cannot be sent. The bytes are then a message, whose length
 * stands in place of the checksum, and the server closes the connection.
 */
final class Protocol {
  static final int SECRET_BYTES = 32;
  static final int HEADER_BYTES = 8;

  /** A longer fetch is sent as several requests. */
  static final int MAX_IDS = 8192;

  static final int MAX_PARTS = 1 << 20;
  static final int WHOLE_BLOCKS = -1;

  static final int MAX_BLOCK_BYTES = 1 << 30;
  static final int MAX_MESSAGE_BYTES = 4096;

  static final int BLOCK_LOST = -1;
  static final int SERVER_FAILED = -2;

  private Protocol() {}

  static ByteBuf request(long[] ids, int from, int count, int @Nullable [] parts) {
    ByteBuf request = Unpooled.buffer(2 * Integer.BYTES + Long.BYTES * count).writeInt(count);
    for (int i = from; i < from + count; i++) {
      request.writeLong(ids[i]);
    }
    if (parts == null) {
      return request.writeInt(WHOLE_BLOCKS);
    }
    request.writeInt(parts.length);
    Arrays.stream(parts).forEach(request::writeInt);
    return request;
  }

  static ByteBuf header(int length, int checksum) {
    return Unpooled.buffer(HEADER_BYTES).writeInt(length).writeInt(checksum);
  }

  static ByteBuf refusal(int status, String message) {
    byte[] text = message.getBytes(StandardCharsets.UTF_8);
    int length = Math.min(text.length, MAX_MESSAGE_BYTES);
    return header(status, length).writeBytes(text, 0, length);
  }
}
