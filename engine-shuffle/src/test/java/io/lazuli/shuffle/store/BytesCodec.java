package io.lazuli.shuffle.store;

import java.util.SplittableRandom;

/** Blocks that are their own encoding. */
public final class BytesCodec implements BlockCodec<byte[]> {
  /** A block of random bytes that the seed alone decides. */
  public static byte[] block(int seed, int length) {
    byte[] bytes = new byte[length];
    new SplittableRandom(seed).nextBytes(bytes);
    return bytes;
  }

  @Override
  public byte[] encode(byte[] block) {
    return block;
  }

  @Override
  public byte[] select(byte[] block, int[] parts) {
    byte[] picked = new byte[parts.length];
    for (int i = 0; i < parts.length; i++) {
      picked[i] = block[parts[i]];
    }
    return picked;
  }

  @Override
  public byte[] decode(byte[] bytes) {
    return bytes.clone();
  }
}
