package io.lazuli.spark.connect;

import io.lazuli.exec.arrow.read.IpcReader;
import io.lazuli.exec.backend.ResultBatches;
import io.lazuli.exec.batch.Batch;
import io.lazuli.exec.batch.Vector;
import io.lazuli.planner.values.Constants;
import io.lazuli.types.AtomicType;
import io.lazuli.types.StructType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.spark.connect.proto.ExecutePlanResponse;
import org.jspecify.annotations.Nullable;

/** A query's rows, as the cluster sends them: each response holds a short Arrow stream. */
public final class ArrowResult implements ResultBatches {
  private final Execution execution;
  private @Nullable IpcReader reader;

  /** Waits for the schema, which Spark sends once it has analysed the query. */
  ArrowResult(Execution execution) {
    this.execution = execution;
    ExecutePlanResponse response = execution.next();
    while (response != null && !response.hasSchema()) {
      response = execution.next();
    }
  }

  @Override
  public @Nullable Batch next() {
    try {
      Batch batch = reader == null ? null : reader.next();
      while (batch == null) {
        ExecutePlanResponse response = execution.next();
        if (response == null) {
          return null;
        }
        if (response.hasArrowBatch()) {
          reader = new IpcReader(response.getArrowBatch().getData().newInput());
          batch = reader.next();
        }
      }
      return batch;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads to the end, and returns each row as the text of its columns, which must be strings. */
  List<List<@Nullable String>> asText() {
    List<List<@Nullable String>> rows = new ArrayList<>();
    try (execution) {
      for (Batch batch = next(); batch != null; batch = next()) {
        for (int row = 0; row < batch.count(); row++) {
          List<@Nullable String> values = new ArrayList<>();
          for (Vector column : batch.columns()) {
            values.add(Objects.toString(Constants.read(column, row, AtomicType.STRING), null));
          }
          rows.add(values);
        }
      }
    }
    return rows;
  }

  /** Reads to the end, and returns the columns. Spark sends them even if there is no row. */
  StructType schema() {
    while (next() != null) {
      // Only the types are wanted.
    }
    return Objects.requireNonNull(reader).schema();
  }

  @Override
  public void close() {
    execution.close();
  }
}
