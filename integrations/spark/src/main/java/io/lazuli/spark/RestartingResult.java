package io.lazuli.spark;

import io.lazuli.errors.DataException;
import io.lazuli.exec.backend.ResultBatches;
import io.lazuli.exec.batch.Batch;
import java.util.Objects;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The rows of a query that starts over in another form if it fails on a value. */
final class RestartingResult implements ResultBatches {
  private @Nullable Supplier<ResultBatches> restart;
  private @Nullable LongConsumer keepOnly;
  private volatile ResultBatches current;
  private volatile boolean isClosed;

  RestartingResult(ResultBatches first, Supplier<ResultBatches> restart) {
    this.current = first;
    this.restart = restart;
  }

  @Override
  public void onTakeBack(LongConsumer keepOnly) {
    this.keepOnly = keepOnly;
  }

  @Override
  public @Nullable Batch next() {
    try {
      return current.next();
    } catch (DataException failure) {
      Supplier<ResultBatches> once = restart;
      if (once == null) {
        throw failure;
      }
      restart = null;
      current = once.get();
      Objects.requireNonNull(keepOnly).accept(0);
      if (isClosed) {
        current.close();
      }
      return current.next();
    }
  }

  @Override
  public void close() {
    isClosed = true;
    current.close();
  }
}
