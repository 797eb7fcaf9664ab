package io.lazuli.shuffle.store;

/** Turns a block into bytes and back, for the disk and the network. It must be thread-safe. */
public interface BlockCodec<T> {
  byte[] encode(T block);

  /**
   * Rebuilds a block, which must not keep the array.
   *
   * @throws IllegalArgumentException if the bytes are not an encoded block
   */
  T decode(byte[] bytes);

  /** A block of just the parts at these positions, such as some of a batch's columns. */
  T select(T block, int[] parts);
}
