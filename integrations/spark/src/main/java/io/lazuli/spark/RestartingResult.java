package io.lazuli.spark;

import io.lazuli.errors.LazuliException;
import io.lazuli.exec.backend.ResultBatches;
import io.lazuli.exec.batch.Batch;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The rows of a query that starts over in another form, once, after a certain kind of failure. */
final class RestartingResult implements ResultBatches {
  private final Predicate<LazuliException> isCured;
  private @Nullable Supplier<ResultBatches> restart;
  private @Nullable LongConsumer keepOnly;
  private boolean hasGivenRows;
  private volatile ResultBatches current;
  private volatile boolean isClosed;

  RestartingResult(
      ResultBatches first, Predicate<LazuliException> isCured, Supplier<ResultBatches> restart) {
    this.current = first;
    this.isCured = isCured;
    this.restart = restart;
  }

  @Override
  public void onTakeBack(LongConsumer keepOnly) {
    this.keepOnly = keepOnly;
    current.onTakeBack(keepOnly);
  }

  @Override
  public @Nullable Batch next() {
    try {
      Batch batch = current.next();
      hasGivenRows = true;
      return batch;
    } catch (LazuliException failure) {
      Supplier<ResultBatches> once = restart;
      LongConsumer takeBack = keepOnly;
      if (once == null || !isCured.test(failure) || (hasGivenRows && takeBack == null)) {
        throw failure;
      }
      restart = null;
      current = once.get();
      if (takeBack != null) {
        takeBack.accept(0);
        current.onTakeBack(takeBack);
      }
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
