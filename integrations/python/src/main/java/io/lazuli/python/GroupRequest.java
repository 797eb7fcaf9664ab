package io.lazuli.python;

import io.lazuli.errors.ResourceException;
import io.lazuli.exec.batch.Batch;
import io.lazuli.exec.batch.BatchBuilder;
import io.lazuli.exec.batch.Vector;
import io.lazuli.exec.batch.VectorBuilder;
import io.lazuli.exec.operator.OperatorMemory;
import io.lazuli.exec.operator.TaskContext;
import io.lazuli.exec.user.RowsCode;
import io.lazuli.exec.user.UserCode;
import io.lazuli.planner.expr.Lists;
import io.lazuli.planner.settings.Settings;
import io.lazuli.planner.text.ByteSizes;
import io.lazuli.types.AtomicType;
import io.lazuli.types.DataType;
import io.lazuli.types.StructField;
import io.lazuli.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Whole groups that wait to be sent. They are gathered first, and their results taken whole, so
 * that a process is never held by a task that waits for its input or for its consumer.
 */
final class GroupRequest {
  /** The rows, their Arrow stream as it grows, and the finished stream. */
  private static final int COPIES = 3;

  private final Invocation invocation;
  private final StructType keyType;
  private final StructType rowType;
  private final TaskContext task;
  private final OperatorMemory memory;
  private final int mostRows;
  private final long mostGroupBytes;
  private final BatchBuilder keys = new BatchBuilder();
  private final VectorBuilder sizes = VectorBuilder.of(AtomicType.BIGINT);
  private final List<Batch> rows = new ArrayList<>();
  private final BatchBuilder lastRows = new BatchBuilder();
  private long rowCount;
  private long builtBytes;

  GroupRequest(Invocation invocation, StructType keyType, StructType rowType, TaskContext task) {
    this.invocation = invocation;
    this.keyType = keyType;
    this.rowType = rowType;
    this.task = task;
    memory = task.newMemory("group for a Python function");
    mostRows = task.config().get(Settings.PYTHON_BATCH_ROWS);
    mostGroupBytes = task.config().get(Settings.PYTHON_GROUP_BYTES);
  }

  void add(Batch key, RowsCode.Input source) {
    keys.append(key);
    long rowsBefore = rowCount;
    long bytesBefore = bytes();
    for (Batch batch = source.nextRows(); batch != null; batch = source.nextRows()) {
      lastRows.append(batch);
      rowCount += batch.count();
      if (bytes() - bytesBefore > mostGroupBytes) {
        throw tooLarge(rowCount - rowsBefore);
      }
      if (lastRows.sizeInBytes() >= Batch.TARGET_BYTES) {
        builtBytes += lastRows.sizeInBytes();
        rows.add(lastRows.build());
        memory.resize(COPIES * builtBytes);
      }
    }
    sizes.appendLong(rowCount - rowsBefore);
  }

  boolean isFull() {
    return rowCount >= mostRows || bytes() >= Batch.TARGET_BYTES;
  }

  /** Calls the function for each group, gives its rows to the output, and starts again. */
  void send(Consumer<Batch> output) {
    if (rowCount == 0) {
      return;
    }
    rows.add(lastRows.build());
    rows.removeIf(batch -> batch.count() == 0);
    List<Vector> columns = Lists.concat(List.of(sizes.view()), List.of(keys.view().columns()));
    StructType groupType =
        new StructType(
            Lists.concat(List.of(new StructField("size", AtomicType.BIGINT)), keyType.fields()));
    Batch groups = new Batch(columns.toArray(Vector[]::new), sizes.size());
    List<byte[]> streams =
        List.of(
            ArrowBytes.write(groupType, invocation.zone(), List.of(groups)),
            ArrowBytes.write(rowType, invocation.zone(), rows));
    rows.clear();
    byte[] reply = invocation.call(streams, task.partition(), this::describe);
    memory.resize(reply.length > Batch.TARGET_BYTES ? 2L * reply.length : 0);
    ArrowBytes.read(reply, task.batchRows(), output);
    memory.resize(0);
    keys.clear();
    sizes.clear();
    rowCount = 0;
    builtBytes = 0;
  }

  private long bytes() {
    return builtBytes + lastRows.sizeInBytes();
  }

  private String describe(int group) {
    return group >= 0 || keys.size() == 1
        ? "the group " + key(Math.max(group, 0))
        : keys.size() + " groups that start with " + key(0);
  }

  private String key(int group) {
    List<DataType> types = keyType.fields().stream().map(StructField::dataType).toList();
    return UserCode.brief(UserCode.values(keys.view().columns(), types, group));
  }

  private ResourceException tooLarge(long rowsSoFar) {
    return new ResourceException(
        "PYTHON_GROUP_TOO_LARGE",
        ("The group %s of `%s` is over python.maxGroupBytes (%s) after %s rows. Select fewer columns,"
                + " group by a finer key, raise the setting, or use a Java function, which streams.")
            .formatted(
                key(keys.size() - 1),
                invocation.function().name(),
                ByteSizes.format(mostGroupBytes),
                rowsSoFar));
  }
}
