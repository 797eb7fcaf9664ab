package io.lazuli.spark.connect;

import io.lazuli.spark.sql.GuardedSteps;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.apache.spark.connect.proto.CheckpointCommand;
import org.apache.spark.connect.proto.Command;
import org.apache.spark.connect.proto.ExecutePlanResponse;
import org.apache.spark.connect.proto.Plan;
import org.apache.spark.connect.proto.Relation;

/**
 * A copy of the session in which the steps of one query run, one after another. Its views and their
 * rows go with it, once it is closed and its last operation has ended.
 */
public final class Workspace implements GuardedSteps.Store, AutoCloseable {
  private final Forks forks;
  private final Forks.Fork fork;
  private final BiFunction<Supplier<Operation>, Plan, Execution> starter;
  private final AtomicInteger users = new AtomicInteger(1);

  Workspace(
      Forks forks, Forks.Fork fork, BiFunction<Supplier<Operation>, Plan, Execution> starter) {
    this.forks = forks;
    this.fork = fork;
    this.starter = starter;
  }

  /** Unlike a cached query, a checkpoint is a leaf in the plans that read it. */
  @Override
  public long keep(String view, String query) {
    CheckpointCommand.Builder checkpoint =
        CheckpointCommand.newBuilder()
            .setRelation(Relations.sql(query))
            .setLocal(true)
            .setEager(true);
    Relation.Builder kept = Relation.newBuilder();
    Execution step =
        start(Relations.plan(Command.newBuilder().setCheckpointCommand(checkpoint).build()));
    for (ExecutePlanResponse response = step.next(); response != null; response = step.next()) {
      if (response.hasCheckpointCommandResult()) {
        kept.setCachedRemoteRelation(response.getCheckpointCommandResult().getRelation());
      }
    }
    start(Relations.view(view, kept.build())).run();
    String count = rows("SELECT string(count(*)) FROM " + view).asText().get(0).get(0);
    return Long.parseLong(Objects.requireNonNull(count));
  }

  public ArrowResult rows(String query) {
    return new ArrowResult(start(Relations.plan(Relations.sql(query))));
  }

  /** Like {@link Cluster#write}. */
  public void write(Command write) {
    start(Relations.plan(write)).commit();
  }

  @Override
  public void close() {
    leave();
  }

  private Execution start(Plan plan) {
    return starter.apply(this::begin, plan);
  }

  private Operation begin() {
    users.incrementAndGet();
    return ForkedOperation.in(fork, mayStillRun -> leave());
  }

  private void leave() {
    if (users.decrementAndGet() == 0) {
      forks.giveBack(fork, false);
    }
  }
}
