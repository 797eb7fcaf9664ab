package io.lazuli.spark.connect;

import io.lazuli.errors.QueryCancelledException;
import io.lazuli.errors.ResourceException;
import io.lazuli.planner.cancel.Cancellation;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.spark.connect.proto.ExecutePlanResponse;
import org.apache.spark.connect.proto.GetStatusResponse.OperationStatus.OperationState;
import org.apache.spark.connect.proto.Plan;
import org.apache.spark.sql.util.CloseableIterator;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** A query or command on the cluster. Closing it before its end, from any thread, cancels it. */
final class Execution implements AutoCloseable {
  /** With these, the tries to stop it are spread over a minute and a half. */
  private static final long FIRST_PAUSE_MILLIS = 20;

  private static final double PAUSE_GROWTH = 1.1;

  /** How long a cancelled write waits to learn what became of it. */
  static final long OUTCOME_SECONDS = 30;

  private final Operation operation;
  private final Requests requests;
  private final Plan plan;
  private final Cancellation.Check wanted;
  private final Consumer<Execution> onEnd;
  private final CompletableFuture<Boolean> isKnownToHaveEnded = new CompletableFuture<>();
  private @Nullable CompletableFuture<?> pending;
  private volatile boolean isClosed;
  private volatile boolean hasSucceeded;
  private volatile boolean hasFailed;
  private volatile @Nullable CloseableIterator<ExecutePlanResponse> responses;

  Execution(
      Operation operation,
      Requests requests,
      Plan plan,
      Cancellation.Check wanted,
      Consumer<Execution> onEnd) {
    this.operation = operation;
    this.requests = requests;
    this.plan = plan;
    this.wanted = wanted;
    this.onEnd = onEnd;
  }

  /** The next response, or null after the last. The first call sends the plan. */
  @Nullable ExecutePlanResponse next() {
    ExecutePlanResponse response = null;
    try {
      response = hasSucceeded ? null : requests.await(start(this::receive), this::checkWanted);
      return response;
    } finally {
      if (response == null) {
        close();
      }
    }
  }

  /** Runs a command to its end. */
  void run() {
    try {
      requests.await(start(this::receiveAll), this::checkWanted);
    } finally {
      close();
    }
  }

  /** Runs a write. If it is cancelled, this waits to learn whether that came too late. */
  void commit() {
    try {
      run();
    } catch (QueryCancelledException cancelled) {
      if (!isKnownToHaveEnded.completeOnTimeout(false, OUTCOME_SECONDS, TimeUnit.SECONDS).join()) {
        throw new ResourceException(
            "SPARK_FAILED",
            "Spark has not confirmed that the write has stopped. Look at its path before you use it.",
            cancelled);
      } else if (!hasSucceeded) {
        throw cancelled;
      }
    }
  }

  @Override
  public synchronized void close() {
    if (isClosed) {
      return;
    }
    isClosed = true;
    CompletableFuture<?> last = pending;
    if (last == null || hasSucceeded || hasFailed) {
      end(true);
    } else {
      var unused =
          requests.start(() -> stop(last)).whenComplete((ended, e) -> end(e == null && ended));
    }
  }

  /** The request is never interrupted, for Spark's client would then interrupt the operation. */
  private synchronized <T extends @Nullable Object> CompletableFuture<T> start(
      Callable<T> request) {
    checkWanted();
    CompletableFuture<T> result = requests.start(request);
    pending = result;
    return result;
  }

  private @Nullable ExecutePlanResponse receive() {
    try {
      CloseableIterator<ExecutePlanResponse> stream = responses;
      if (stream == null) {
        stream = operation.client().execute(plan, Option.apply(operation.id()));
        responses = stream;
      }
      hasSucceeded = !stream.hasNext();
      return hasSucceeded ? null : stream.next();
    } catch (Exception e) {
      // After a lost connection, the job may still be running.
      hasFailed = SparkErrors.isClassified(e);
      throw e;
    }
  }

  private boolean receiveAll() {
    while (receive() != null) {
      // The responses only report progress.
    }
    return true;
  }

  /** Returns whether the operation has ended. */
  private boolean stop(CompletableFuture<?> lastRequest) throws Exception {
    double pause = FIRST_PAUSE_MILLIS;
    for (int tries = 0; mayRun(lastRequest); tries++) {
      if (tries == Operation.MAX_STOPS) {
        return false;
      }
      operation.tryToStop();
      Thread.sleep((long) pause);
      pause *= PAUSE_GROWTH;
    }
    lastRequest.handle((response, failure) -> true).get(OUTCOME_SECONDS, TimeUnit.SECONDS);
    CloseableIterator<ExecutePlanResponse> stream = responses;
    if (stream != null) {
      stream.close();
    }
    return true;
  }

  /** The server does not know a plan that is still on its way. */
  private boolean mayRun(CompletableFuture<?> lastRequest) {
    if (hasSucceeded || hasFailed) {
      return false;
    }
    boolean hasArrived = lastRequest.isDone();
    OperationState state =
        operation
            .client()
            .getOperationStatuses(seq(List.of(operation.id())), seq(List.of()), seq(List.of()))
            .getOperationStatuses(0)
            .getState();
    return state == OperationState.OPERATION_STATE_RUNNING
        || (state == OperationState.OPERATION_STATE_UNKNOWN && !hasArrived);
  }

  private static <T> Seq<T> seq(List<T> items) {
    return CollectionConverters.asScala(items).toSeq();
  }

  private void end(boolean hasEnded) {
    operation.end(!hasEnded);
    onEnd.accept(this);
    isKnownToHaveEnded.complete(hasEnded);
  }

  private void checkWanted() {
    wanted.throwIfCancelled();
    if (isClosed) {
      throw new QueryCancelledException("The query or its session was closed.");
    }
  }
}
