package io.lazuli.spark;

import io.lazuli.exec.arrow.IpcWriter;
import io.lazuli.exec.batch.Batch;
import io.lazuli.exec.scan.MemoryTable;
import io.lazuli.spark.connect.Cluster;
import io.lazuli.spark.connect.Relations;
import io.lazuli.spark.files.Types;
import io.lazuli.spark.sql.Syntax;
import io.lazuli.types.DataType;
import io.lazuli.types.DayTimeIntervalType;
import io.lazuli.types.StructField;
import io.lazuli.types.StructType;
import io.lazuli.types.YearMonthIntervalType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.Iterator;
import java.util.Map;
import java.util.StringJoiner;
import java.util.WeakHashMap;
import org.apache.spark.connect.proto.LocalRelation;
import org.apache.spark.connect.proto.Relation;
import org.sparkproject.com.google.protobuf.ByteString;

/** Sends rows in memory to the cluster as Arrow, once for each table. */
final class Uploads {
  /** Far below the 128 MB that a server takes in one message. */
  private static final int CHUNK_BYTES = 16 << 20;

  private final Cluster cluster;
  private final Map<MemoryTable, Upload> uploads = Collections.synchronizedMap(new WeakHashMap<>());

  private static final class Upload {
    final String view;
    boolean isSent;

    Upload(String view) {
      this.view = view;
    }
  }

  Uploads(Cluster cluster) {
    this.cluster = cluster;
  }

  /** The view that will have the rows once they are sent. */
  String viewOf(MemoryTable table) {
    return uploadOf(table).view;
  }

  void send(MemoryTable table) {
    Upload upload = uploadOf(table);
    synchronized (upload) {
      if (!upload.isSent) {
        cluster.views().create(upload.view, Relations.sql(chunks(table)), table);
        upload.isSent = true;
      }
    }
  }

  private Upload uploadOf(MemoryTable table) {
    return uploads.computeIfAbsent(table, key -> new Upload(cluster.views().newName()));
  }

  /** Sends the rows, and returns a query that reads them. */
  private String chunks(MemoryTable table) {
    if (table.schema().size() == 0) {
      return "SELECT * FROM range(" + table.batches().stream().mapToLong(Batch::count).sum() + ")";
    }
    StructType schema = (StructType) Types.replacing(table.schema(), Uploads::inArrow);
    StringJoiner columns = new StringJoiner(", ");
    for (int i = 0; i < schema.size(); i++) {
      columns.add(Syntax.cast("f" + i, table.schema().field(i).dataType()) + " AS f" + i);
    }
    StringJoiner union = new StringJoiner(" UNION ALL ");
    Iterator<Batch> batches = table.batches().iterator();
    do {
      LocalRelation.Builder chunk =
          LocalRelation.newBuilder()
              .setData(nextChunk(schema, batches))
              .setSchema(Syntax.type(schema));
      String view =
          cluster.views().create(Relation.newBuilder().setLocalRelation(chunk).build(), table);
      union.add("SELECT * FROM " + view);
    } while (batches.hasNext());
    return "SELECT " + columns + " FROM (" + union + ")";
  }

  /**
   * Spark's Arrow reader knows only the widest intervals, and needs the names of fields to differ.
   */
  private static DataType inArrow(DataType type) {
    if (type instanceof StructType struct) {
      return Syntax.numbered(struct.fields().stream().map(StructField::dataType).toList());
    } else if (type instanceof YearMonthIntervalType) {
      return YearMonthIntervalType.DEFAULT;
    }
    return type instanceof DayTimeIntervalType ? DayTimeIntervalType.DEFAULT : type;
  }

  private static ByteString nextChunk(StructType schema, Iterator<Batch> batches) {
    ByteString.Output bytes = ByteString.newOutput();
    try {
      IpcWriter writer = IpcWriter.stream(bytes, schema, ZoneOffset.UTC);
      while (batches.hasNext() && bytes.size() < CHUNK_BYTES) {
        writer.write(batches.next());
      }
      writer.finish();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteString();
  }
}
