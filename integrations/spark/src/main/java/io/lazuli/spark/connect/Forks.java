package io.lazuli.spark.connect;

import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.sql.connect.client.SparkConnectClient;
import org.jspecify.annotations.Nullable;

/**
 * Copies of a session on the server, each lent to one query at a time. A copy has the views and
 * settings of the moment when it was made. The last is kept, since a new one starts cold.
 */
final class Forks {
  /** A server ends a session that it has not heard from for a while, by default an hour. */
  private static final Duration MAX_SILENCE = Duration.ofMinutes(1);

  private final SparkConnectClient parent;
  private final Requests requests;
  private final Set<Fork> open = ConcurrentHashMap.newKeySet();
  private long version;
  private long parentUsedAt = System.nanoTime();
  private @Nullable Fork idle;

  record Fork(SparkConnectClient client, long version) {}

  Forks(SparkConnectClient parent, Requests requests) {
    this.parent = parent;
    this.requests = requests;
  }

  /** Says that the session's views or settings have changed. */
  synchronized void outdate() {
    version++;
  }

  /** Keeps the session from expiring while only its copies work. An idle copy may have expired. */
  synchronized void keepAlive() {
    if (System.nanoTime() - parentUsedAt > MAX_SILENCE.toNanos()) {
      parentUsedAt = System.nanoTime();
      outdate();
      requests.send(() -> Clients.set(parent, Map.of()));
    }
  }

  Operation begin() {
    Fork fork = take();
    return ForkedOperation.in(fork, mayStillRun -> giveBack(fork, !mayStillRun));
  }

  synchronized void giveBack(Fork fork, boolean isReusable) {
    if (isReusable && idle == null && fork.version() == version) {
      idle = fork;
    } else {
      requests.send(() -> end(fork));
    }
  }

  void close() {
    open.forEach(this::end);
  }

  Fork take() {
    long wanted;
    synchronized (this) {
      keepAlive();
      Fork last = idle;
      idle = null;
      if (last != null && last.version() == version) {
        return last;
      } else if (last != null) {
        giveBack(last, false);
      }
      wanted = version;
    }
    Fork fork = new Fork(parent.cloneSession(), wanted);
    open.add(fork);
    return fork;
  }

  private void end(Fork fork) {
    if (open.remove(fork)) {
      Clients.end(fork.client());
    }
  }
}
