package io.lazuli.python;

import io.lazuli.errors.AnalysisException;
import io.lazuli.errors.LazuliException;
import io.lazuli.errors.QueryCancelledException;
import io.lazuli.exec.user.WorkerHelpers;
import io.lazuli.planner.cancel.Cancellation;
import io.lazuli.planner.settings.Config;
import io.lazuli.planner.settings.Settings;
import io.lazuli.planner.text.ByteSizes;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A worker's Python processes: at most one for each of its threads, each lent for one request. A
 * thread that waits on a pipe cannot be woken, so a watcher kills the process of a cancelled task.
 * It also holds the processes to {@code executor.memoryOverhead}.
 */
final class ProcessPool implements WorkerHelpers.Helper {
  private static final long WATCH_MILLIS = 50;
  private static final long DEFAULT_BYTES_FOR_A_THREAD = 1L << 30;

  private final Config config;
  private final int capacity;
  private final long limit;
  private final Deque<PythonProcess> idle = new ArrayDeque<>();
  private final Map<PythonProcess, Cancellation.Check> busy = new HashMap<>();
  private final Thread watcher = new Thread(this::watch, "lazuli-python-watcher");
  private boolean isClosed;

  private ProcessPool(WorkerHelpers worker) {
    config = worker.config();
    capacity = worker.threads();
    long overhead = config.get(Settings.EXECUTOR_MEMORY_OVERHEAD);
    limit = overhead == Settings.AUTO ? capacity * DEFAULT_BYTES_FOR_A_THREAD : overhead;
    watcher.setDaemon(true);
    watcher.start();
  }

  /** The pool of the worker that runs this thread's task. */
  static ProcessPool current() {
    WorkerHelpers worker = WorkerHelpers.current();
    if (worker == null) {
      throw new AnalysisException(
          "UNSUPPORTED_FEATURE.PYTHON_FUNCTION_AS_CONSTANT",
          "A Python function cannot stand where the planner needs a constant. Call it in a select list.");
    }
    return worker.get(ProcessPool.class, ProcessPool::new);
  }

  Config config() {
    return config;
  }

  byte[] call(Invocation invocation, List<byte[]> streams) throws ProcessLost {
    PythonProcess process = borrow();
    try {
      return process.call(invocation, streams);
    } finally {
      giveBack(process);
    }
  }

  @Override
  public long bytes() {
    return processes().stream().mapToLong(PythonProcess::residentBytes).sum();
  }

  @Override
  public void close() {
    synchronized (this) {
      isClosed = true;
      notifyAll();
    }
    processes().forEach(PythonProcess::kill);
    watcher.interrupt();
    try {
      watcher.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized PythonProcess borrow() {
    Cancellation.check();
    while (!isClosed && busy.size() == capacity) {
      try {
        wait(WATCH_MILLIS);
      } catch (InterruptedException e) {
        // Only a cancellation, which is checked next, ends the wait.
      }
      Cancellation.check();
    }
    if (isClosed) {
      throw new QueryCancelledException("The session is closed.");
    }
    while (!idle.isEmpty() && !idle.element().isReusable()) {
      idle.pop().kill(); // It ended while it was idle, and may have left children.
    }
    PythonProcess process = idle.isEmpty() ? new PythonProcess(config) : idle.pop();
    busy.put(process, Cancellation.current());
    return process;
  }

  private synchronized void giveBack(PythonProcess process) {
    busy.remove(process);
    if (process.isReusable()) {
      idle.push(process);
    } else {
      process.kill();
    }
    notifyAll();
  }

  private synchronized List<PythonProcess> processes() {
    return Stream.concat(idle.stream(), busy.keySet().stream()).toList();
  }

  private void watch() {
    try {
      while (true) {
        Thread.sleep(WATCH_MILLIS);
        killCancelled();
        long used = bytes();
        if (used > limit) {
          relieve(used);
        }
      }
    } catch (InterruptedException e) {
      // The pool is closed.
    }
  }

  private synchronized void killCancelled() {
    busy.forEach(
        (process, task) -> {
          try {
            task.throwIfCancelled();
          } catch (LazuliException cancelled) {
            process.kill();
          }
        });
  }

  /**
   * Kills the largest process. An idle one is replaced when it is needed, and a busy one fails its
   * query.
   */
  private synchronized void relieve(long used) {
    Map<PythonProcess, Long> sizes = new HashMap<>();
    processes().forEach(process -> sizes.put(process, process.residentBytes()));
    // The sum is taken again, since the watcher may have killed one a moment ago.
    if (sizes.values().stream().mapToLong(Long::longValue).sum() <= limit) {
      return;
    }
    PythonProcess largest =
        Collections.max(idle.isEmpty() ? busy.keySet() : idle, Comparator.comparing(sizes::get));
    idle.remove(largest);
    largest.killForMemory(
        "The worker's Python processes held %s, over executor.memoryOverhead (%s). Raise it, or lower python.maxBatchRows."
            .formatted(ByteSizes.format(used), ByteSizes.format(limit)));
  }
}
