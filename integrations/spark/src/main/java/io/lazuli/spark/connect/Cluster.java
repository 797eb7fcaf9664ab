package io.lazuli.spark.connect;

import io.lazuli.errors.LazuliException;
import io.lazuli.errors.QueryCancelledException;
import io.lazuli.exec.backend.Backend;
import io.lazuli.planner.cancel.Cancellation;
import io.lazuli.planner.settings.Config;
import io.lazuli.planner.settings.Settings;
import io.lazuli.spark.sql.SparkSettings;
import io.lazuli.types.StructType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.spark.connect.proto.AnalyzePlanRequest;
import org.apache.spark.connect.proto.AnalyzePlanResponse;
import org.apache.spark.connect.proto.Command;
import org.apache.spark.connect.proto.ConfigRequest;
import org.apache.spark.connect.proto.Plan;
import org.apache.spark.connect.proto.Relation;
import org.apache.spark.sql.connect.client.SparkConnectClient;
import org.jspecify.annotations.Nullable;

/**
 * One session on a Spark Connect server, for any number of threads. It uses the layer of Spark's
 * client below its data frames, so that results stay in Arrow and the JVM needs no flag.
 */
public final class Cluster {
  private final SparkConnectClient client;
  private final Requests requests;
  private final Forks forks;
  private final ClusterViews views = new ClusterViews(this);
  private final Set<Execution> running = ConcurrentHashMap.newKeySet();
  private final ReentrantReadWriteLock settingsLock = new ReentrantReadWriteLock(true);
  private final AtomicBoolean isClosing = new AtomicBoolean();
  private Map<String, String> settings = Map.of();

  private Cluster(SparkConnectClient client) {
    this.client = client;
    this.requests =
        new Requests(client.configuration().host() + ":" + client.configuration().port());
    this.forks = new Forks(client, requests);
  }

  /** Starts a session at the address in the setting {@code remote}. */
  public static Cluster connect(Config config) {
    if (!config.get(Settings.ALLOWED_PATHS).isEmpty()) {
      throw Backend.refusal(
          "The setting `files.allowedPaths`", "the cluster decides what may be read and written");
    }
    Cluster cluster = new Cluster(Clients.of(config));
    try {
      return cluster.under(SparkSettings.of(config), () -> cluster);
    } catch (RuntimeException e) {
      cluster.requests.close();
      cluster.client.shutdown();
      throw e;
    }
  }

  public ClusterViews views() {
    return views;
  }

  /** An id that no other session on the cluster has. */
  public String sessionId() {
    return client.sessionId();
  }

  /**
   * Makes requests while the session has certain settings. A request cannot carry its own, so those
   * that need different ones take turns.
   */
  public <T> T under(Map<String, String> wanted, Supplier<T> work) {
    requests.acquire(settingsLock.readLock());
    if (!settings.equals(wanted)) {
      settingsLock.readLock().unlock();
      requests.acquire(settingsLock.writeLock());
      try {
        change(wanted);
        settingsLock.readLock().lock();
      } finally {
        settingsLock.writeLock().unlock();
      }
    }
    try {
      return work.get();
    } finally {
      settingsLock.readLock().unlock();
    }
  }

  /** Starts a query, and waits until Spark has analysed it. */
  public ArrowResult rows(Relation query, Map<String, String> wanted) {
    return new ArrowResult(under(wanted, () -> inFork(Relations.plan(query))));
  }

  /** Runs a write. If this throws that it was cancelled, none of its files was published. */
  public void write(Command write, Map<String, String> wanted) {
    under(wanted, () -> inFork(Relations.plan(write))).commit();
  }

  /** Runs a small write that completes another, so a cancellation only limits the wait for it. */
  public void writeRegardless(Command write, Map<String, String> wanted) {
    CompletableFuture<?> done = requests.start(Executors.callable(() -> write(write, wanted)));
    try {
      requests.await(done, Cancellation.current());
    } catch (QueryCancelledException cancelled) {
      if (!done.handle((nothing, failure) -> failure == null)
          .completeOnTimeout(false, Execution.OUTCOME_SECONDS, TimeUnit.SECONDS)
          .join()) {
        throw cancelled;
      }
    }
  }

  /** The rows of a small query, each as the text of its columns, which must all be strings. */
  public List<List<@Nullable String>> collect(String sql) {
    return new ArrowResult(inFork(Relations.plan(Relations.sql(sql)))).asText();
  }

  /** A place for the steps of one query, with the session's views and these settings. */
  public Workspace workspace(Map<String, String> wanted) {
    Forks.Fork fork = under(wanted, () -> acquire(forks::take, late -> forks.giveBack(late, true)));
    return new Workspace(forks, fork, this::begin);
  }

  public StructType schemaOf(String view) {
    Plan noRows = Relations.plan(Relations.sql("SELECT * FROM " + view + " LIMIT 0"));
    try (ArrowResult none = new ArrowResult(inSession(noRows))) {
      return none.schema();
    }
  }

  /** Runs a plan that creates or drops a view. */
  void alter(Plan plan) {
    try {
      inSession(plan).run();
    } finally {
      forks.outdate();
    }
  }

  public AnalyzePlanResponse analyze(AnalyzePlanRequest.Builder request) {
    return requests.await(() -> client.analyze(request));
  }

  /** Cancels what is running, tidies up, and ends the session. */
  public void close(Runnable tidyUp) {
    if (isClosing.getAndSet(true)) {
      return;
    }
    try {
      running.forEach(Execution::close);
      tidyUp.run();
    } catch (LazuliException unreachable) {
      // Closing goes on, as it does after any failed query.
    } finally {
      requests.close();
      forks.close();
      Clients.end(client);
    }
  }

  private Execution inSession(Plan plan) {
    return start(new Operation.InSession(client, ForkedOperation.newId()), plan);
  }

  private Execution inFork(Plan plan) {
    return begin(forks::begin, plan);
  }

  private Execution begin(Supplier<Operation> place, Plan plan) {
    return start(acquire(place, late -> late.end(false)), plan);
  }

  /** Gets something from the server, which is released if it arrives after a cancellation. */
  private <T> T acquire(Supplier<T> request, Consumer<T> release) {
    CompletableFuture<T> acquired = requests.start(request::get);
    try {
      return requests.await(acquired, Cancellation.current());
    } catch (QueryCancelledException e) {
      var unused = acquired.thenAccept(release);
      throw e;
    }
  }

  private Execution start(Operation operation, Plan plan) {
    Cancellation.Check caller = Cancellation.current();
    Cancellation.Check whileWaiting =
        () -> {
          caller.throwIfCancelled();
          forks.keepAlive();
        };
    Execution execution = new Execution(operation, requests, plan, whileWaiting, running::remove);
    running.add(execution);
    if (isClosing.get()) {
      execution.close();
    }
    return execution;
  }

  private void change(Map<String, String> wanted) {
    ConfigRequest.Unset.Builder unset = ConfigRequest.Unset.newBuilder();
    settings.keySet().stream().filter(key -> !wanted.containsKey(key)).forEach(unset::addKeys);
    // If a request fails, any of these may have been changed.
    Map<String, String> unknown = new HashMap<>(settings);
    unknown.putAll(wanted);
    unknown.replaceAll((key, value) -> "");
    settings = unknown;
    requests.await(
        () -> client.config(ConfigRequest.Operation.newBuilder().setUnset(unset).build()));
    requests.await(() -> Clients.set(client, wanted));
    forks.outdate();
    settings = wanted;
  }
}
