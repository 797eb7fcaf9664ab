package io.lazuli.spark.connect;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.connect.proto.ExecutePlanResponse;
import org.apache.spark.sql.connect.client.SparkConnectClient;
import org.apache.spark.sql.util.CloseableIterator;
import scala.Option;

/**
 * An operation whose jobs can be cancelled again and again.
 *
 * <p>Spark's own interrupt works once: it interrupts the operation's thread, which then cancels the
 * jobs that it has so far. Hadoop may swallow the interrupt while it makes a write's folder, and a
 * stage that another thread submits a moment later runs on. It could also break off a commit.
 *
 * <p>But whenever an operation fails, Spark cancels the jobs that bear its tag. So this one's jobs
 * also bear the tags of spare ids, and to stop them, a query that does not parse is sent under the
 * next of those. Tags are a setting, hence the need for a session of its own.
 */
final class ForkedOperation implements Operation {
  private static final String JOB_TAGS = "spark.job.tags";

  private final Forks.Fork fork;
  private final Consumer<Boolean> onEnd;
  private final String id = newId();
  private final Deque<String> spareIds = new ArrayDeque<>();

  private ForkedOperation(Forks.Fork fork, Consumer<Boolean> onEnd) {
    this.fork = fork;
    this.onEnd = onEnd;
    Stream.generate(ForkedOperation::newId).limit(MAX_STOPS).forEach(spareIds::add);
    String tags =
        Stream.concat(Stream.of(id), spareIds.stream())
            .map(this::tagOf)
            .collect(Collectors.joining(","));
    Clients.set(client(), Map.of(JOB_TAGS, tags));
  }

  /**
   * @param onEnd hears once that the fork is free, and whether something may still run in it
   */
  static Operation in(Forks.Fork fork, Consumer<Boolean> onEnd) {
    try {
      return new ForkedOperation(fork, onEnd);
    } catch (Exception e) {
      onEnd.accept(true);
      throw e;
    }
  }

  static String newId() {
    return UUID.randomUUID().toString();
  }

  @Override
  public SparkConnectClient client() {
    return fork.client();
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public void tryToStop() {
    String failing = "This fails in order to cancel the jobs of operation " + id;
    try (CloseableIterator<ExecutePlanResponse> responses =
        client().execute(Relations.plan(Relations.sql(failing)), Option.apply(spareIds.pop()))) {
      while (responses.hasNext()) {
        responses.next();
      }
    } catch (Exception asIntended) {
      // If the server is gone instead, the next request says so.
    }
  }

  @Override
  public void end(boolean mayStillRun) {
    onEnd.accept(mayStillRun);
  }

  private String tagOf(String operation) {
    return "SparkConnect_OperationTag_User_%s_Session_%s_Operation_%s"
        .formatted(
            client().configuration().userContext().getUserId(), client().sessionId(), operation);
  }
}
