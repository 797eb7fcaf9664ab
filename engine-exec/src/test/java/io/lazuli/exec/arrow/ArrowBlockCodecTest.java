package io.lazuli.exec.arrow;

import static io.lazuli.exec.arrow.RandomVectors.rowsOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lazuli.exec.batch.Batch;
import io.lazuli.exec.batch.BytesVector;
import io.lazuli.exec.batch.DictionaryVector;
import io.lazuli.exec.batch.IntVector;
import io.lazuli.exec.batch.IntegerVector;
import io.lazuli.exec.batch.LongVector;
import io.lazuli.exec.batch.Rows;
import io.lazuli.exec.batch.Vector;
import io.lazuli.shuffle.memory.MemoryBudget;
import io.lazuli.shuffle.net.ShuffleNetwork;
import io.lazuli.shuffle.store.BlockCodec;
import io.lazuli.shuffle.store.BlockStore;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArrowBlockCodecTest {
  private final ArrowBlockCodec codec = new ArrowBlockCodec();

  @Test
  void randomBatchesComeBackWithTheirValuesAndBounds() {
    for (int seed = 0; seed < 300; seed++) {
      Batch batch = new RandomVectors(seed).batch(200);
      Batch copy = codec.decode(codec.encode(batch));
      assertThat(rowsOf(copy)).as("seed %d", seed).isEqualTo(rowsOf(batch));
      for (int i = 0; i < batch.columns().length; i++) {
        if (batch.column(i) instanceof IntegerVector before) {
          IntegerVector after = (IntegerVector) copy.column(i);
          assertThat(List.of(after.min(), after.max(), after.width()))
              .isEqualTo(List.of(before.min(), before.max(), before.width()));
        }
      }
    }
  }

  @Test
  void onlySelectedRowsAreWritten() {
    Batch batch = new Batch(new Vector[] {new LongVector(new long[] {5, 6, 7}, 3, null)}, 3);
    Batch selected = batch.select(new int[] {0, 2}, 2);
    assertThat(rowsOf(codec.decode(codec.encode(selected)))).isEqualTo(rowsOf(selected));
  }

  @Test
  void rowsWithoutColumnsKeepTheirCount() {
    assertThat(codec.decode(codec.encode(new Batch(new Vector[0], 4096))).count()).isEqualTo(4096);
  }

  @Test
  void unusedDictionaryEntriesAreLeftOut() {
    int entries = 60_000;
    BytesVector dictionary =
        new BytesVector(Rows.firstN(entries + 1), new byte[entries], entries, null);
    IntVector codes = new IntVector(new int[] {59_999, 7, 59_999}, 3, null);
    byte[] bytes =
        codec.encode(new Batch(new Vector[] {new DictionaryVector(codes, dictionary)}, 3));
    assertThat(bytes.length).isLessThan(1000);
    assertThat(((DictionaryVector) codec.decode(bytes).column(0)).dictionary().size()).isEqualTo(2);
  }

  @Test
  void aStreamCutAnywhereIsRefused() {
    byte[] bytes = codec.encode(new RandomVectors(3).batch(10));
    for (int length = 0; length < bytes.length; length++) {
      byte[] cut = Arrays.copyOf(bytes, length);
      assertThatThrownBy(() -> codec.decode(cut)).hasMessageContaining("not a valid Arrow stream");
    }
  }

  @Test
  void aChangedByteGivesAClearErrorOrABatchThatIsSafeToRead() {
    int refused = 0;
    for (int seed = 0; seed < 40; seed++) {
      Random random = new Random(seed);
      byte[] bytes = codec.encode(new RandomVectors(seed).batch(6));
      for (int i = 0; i < 500; i++) {
        byte[] changed = bytes.clone();
        changed[random.nextInt(changed.length)] = (byte) random.nextInt();
        Batch batch;
        try {
          batch = codec.decode(changed);
        } catch (IllegalArgumentException e) {
          assertThat(e).hasMessageContaining("not a valid Arrow stream");
          refused++;
          continue;
        }
        for (Vector column : batch.columns()) {
          IntStream.range(0, batch.count()).forEach(row -> RandomVectors.valueOf(column, row));
        }
      }
    }
    assertThat(refused).isPositive();
  }

  @Test
  void arrowsOwnReaderAcceptsTheBytesSentOverNetty(@TempDir Path temp) throws IOException {
    List<byte[]> received = new CopyOnWriteArrayList<>();
    BlockCodec<Batch> tap =
        new BlockCodec<>() {
          @Override
          public Batch select(Batch block, int[] columns) {
            return block.project(columns);
          }

          @Override
          public byte[] encode(Batch block) {
            return codec.encode(block);
          }

          @Override
          public Batch decode(byte[] bytes) {
            received.add(bytes.clone());
            return codec.decode(bytes);
          }
        };
    List<Batch> sent =
        IntStream.range(0, 100).mapToObj(i -> new RandomVectors(i).batch(100)).toList();
    MemoryBudget budget = new MemoryBudget(100_000);
    try (BlockStore<Batch> reader = new BlockStore<>(budget, temp, tap);
        BlockStore<Batch> owner = new BlockStore<>(budget, temp, tap);
        ShuffleNetwork<Batch> network =
            new ShuffleNetwork<>(List.of(reader, owner), tap, Duration.ofSeconds(30))) {
      long[] ids =
          sent.stream().mapToLong(batch -> owner.put(batch, batch.sizeInBytes())).toArray();
      assertThat(network.fetch(0, 1, ids).join().blocks()).hasSameSizeAs(sent);
    }
    for (int i = 0; i < sent.size(); i++) {
      assertThat(readWithArrow(received.get(i))).as("seed %d", i).isEqualTo(rowsOf(sent.get(i)));
    }
  }

  private static List<List<Object>> readWithArrow(byte[] bytes) throws IOException {
    try (BufferAllocator allocator = new RootAllocator();
        ArrowStreamReader reader =
            new ArrowStreamReader(new ByteArrayInputStream(bytes), allocator)) {
      assertThat(reader.loadNextBatch()).isTrue();
      VectorSchemaRoot root = reader.getVectorSchemaRoot();
      List<List<Object>> rows =
          IntStream.range(0, root.getRowCount())
              .mapToObj(row -> valuesOf(root.getFieldVectors(), row, reader))
              .toList();
      assertThat(reader.loadNextBatch()).isFalse();
      return rows;
    }
  }

  private static List<Object> valuesOf(
      List<FieldVector> vectors, int row, DictionaryProvider dictionaries) {
    return vectors.stream().map(vector -> valueOf(vector, row, dictionaries)).toList();
  }

  private static Object valueOf(FieldVector vector, int row, DictionaryProvider dictionaries) {
    if (vector.isNull(row)) {
      return null;
    }
    DictionaryEncoding encoding = vector.getField().getDictionary();
    if (encoding != null) {
      int code = (int) ((BaseIntVector) vector).getValueAsLong(row);
      return valueOf(dictionaries.lookup(encoding.getId()).getVector(), code, dictionaries);
    }
    if (vector instanceof ListVector list) {
      return IntStream.range(list.getElementStartIndex(row), list.getElementEndIndex(row))
          .mapToObj(element -> valueOf(list.getDataVector(), element, dictionaries))
          .toList();
    }
    if (vector.getField().getType() instanceof ArrowType.Struct) {
      return valuesOf(vector.getChildrenFromFields(), row, dictionaries);
    }
    Object value = vector.getObject(row);
    if (value instanceof byte[] text) {
      return new String(text, StandardCharsets.ISO_8859_1);
    }
    return value instanceof Double ? value : new BigInteger(value.toString());
  }
}
