package io.lazuli.exec.arrow;

import io.lazuli.exec.batch.Batch;
import io.lazuli.exec.batch.BatchBuilder;
import io.lazuli.shuffle.store.BlockCodec;
import java.nio.BufferUnderflowException;

/**
 * Encodes a batch as a complete Arrow IPC stream: a schema, a dictionary batch for each dictionary
 * column, and one record batch.
 *
 * <p>Vectors do not know their SQL types, so the schema describes storage: Int8 to Int64, Float64,
 * Binary, Decimal128, List and Struct.
 */
public final class ArrowBlockCodec implements BlockCodec<Batch> {
  @Override
  public byte[] encode(Batch batch) {
    return StreamWriter.write(batch.selection() == null ? batch : BatchBuilder.copyOf(batch));
  }

  @Override
  public Batch select(Batch batch, int[] columns) {
    return batch.project(columns);
  }

  @Override
  public Batch decode(byte[] bytes) {
    try {
      return StreamReader.read(bytes);
    } catch (IllegalArgumentException | IndexOutOfBoundsException | BufferUnderflowException e) {
      // FlatBuffers follows offsets unchecked, so a bad one shows up as a read past the end.
      throw new IllegalArgumentException("The block is not a valid Arrow stream: " + e, e);
    }
  }
}
