package io.lazuli.python;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lazuli.errors.QueryCancelledException;
import io.lazuli.errors.ResourceException;
import io.lazuli.planner.cancel.Cancellation;
import io.lazuli.planner.expr.Lists;
import io.lazuli.planner.settings.Config;
import io.lazuli.planner.settings.Settings;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One interpreter, running {@code lazuli_worker.py}, which describes the messages. One thread at a
 * time calls it, but any may measure it or kill it.
 */
final class PythonProcess {
  private static final byte[] GREETING = "\0lazuli\n".getBytes(UTF_8);

  /**
   * Takes the working folder off the import path, and runs the text that comes first on its input.
   */
  private static final String BOOTSTRAP =
      "import sys; sys.path[:] = filter(None, sys.path);"
          + " exec(compile(sys.stdin.buffer.read(int(sys.argv[1])), '<lazuli_worker>', 'exec'))";

  /** A process keeps all that it has defined, so one that has seen this much is replaced. */
  private static final int MAX_DEFINITIONS = 256;

  private final String executable;
  private final byte[] program = resource("lazuli_worker");
  private final Process process;
  private final ProcessFamily family;
  private final DataOutputStream requests;
  private final DataInputStream replies;
  private final PrintedOutput printed;
  private final Map<Invocation, byte[]> ids = new HashMap<>();
  private boolean isGreeted;
  private boolean isLoaded;
  private volatile @Nullable String overLimit;
  private volatile boolean isKilled;

  PythonProcess(Config config) {
    executable = config.get(Settings.PYTHON_EXECUTABLE);
    ProcessBuilder builder =
        new ProcessBuilder(executable, "-u", "-c", BOOTSTRAP, String.valueOf(program.length));
    Map<String, String> environment = builder.environment();
    environment.putIfAbsent("OMP_NUM_THREADS", "1");
    environment.putIfAbsent("PYTHONFAULTHANDLER", "1");
    String path = config.get(Settings.PYTHON_PATH);
    if (!path.isEmpty()) {
      environment.merge("PYTHONPATH", path, (old, own) -> own + File.pathSeparator + old);
    }
    try {
      process = builder.start();
    } catch (IOException e) {
      throw notStarted(String.valueOf(e.getMessage()));
    }
    family = new ProcessFamily(process.toHandle());
    requests = new DataOutputStream(process.getOutputStream());
    replies = new DataInputStream(process.getInputStream());
    printed = new PrintedOutput(process.getErrorStream());
  }

  /** Calls a function, after loading and defining whatever is missing. */
  byte[] call(Invocation invocation, List<byte[]> streams) throws ProcessLost {
    try {
      if (!isLoaded) {
        load();
      }
      byte[] id = ids.get(invocation);
      if (id == null) {
        id = bytes(String.valueOf(ids.size()));
        request(
            "define",
            Lists.concat(
                List.of(id),
                invocation.function().definition(invocation.result(), invocation.zone())));
        ids.put(invocation, id);
      }
      return request("call", Lists.concat(List.of(id), streams))[1];
    } catch (IOException e) {
      throw lost();
    } catch (OutOfMemoryError e) {
      kill(); // Part of its reply is still in the pipe.
      throw e;
    }
  }

  boolean isReusable() {
    return isLoaded && !isKilled && process.isAlive() && ids.size() < MAX_DEFINITIONS;
  }

  /** The memory that it and its children hold, or 0 on a system with no {@code /proc}. */
  long residentBytes() {
    return family.residentBytes();
  }

  /** Kills it, so that its request fails with this sentence. */
  void killForMemory(String reason) {
    overLimit = reason;
    kill();
  }

  /** Kills it and its children, and waits until it is gone. */
  void kill() {
    isKilled = true;
    family.kill();
    process.onExit().join();
  }

  private void load() throws IOException {
    requests.write(program);
    requests.flush();
    // A site's own start-up code may have printed something first.
    for (int matched = 0; matched < GREETING.length; ) {
      byte next = replies.readByte();
      matched = next == GREETING[matched] ? matched + 1 : next == GREETING[0] ? 1 : 0;
    }
    isGreeted = true;
    request(
        "load",
        Stream.of("lazuli_results", "lazuli_forms")
            .flatMap(module -> Stream.of(bytes(module), resource(module)))
            .toList());
    isLoaded = true;
  }

  private byte[][] request(String kind, List<byte[]> arguments) throws IOException {
    List<byte[]> parts = Lists.concat(List.of(bytes(kind)), arguments);
    requests.writeInt(parts.size());
    for (byte[] part : parts) {
      requests.writeInt(part.length);
    }
    for (byte[] part : parts) {
      requests.write(part);
    }
    requests.flush();

    byte[][] reply = new byte[replies.readInt()][];
    for (int i = 0; i < reply.length; i++) {
      reply[i] = new byte[replies.readInt()];
    }
    for (byte[] part : reply) {
      replies.readFully(part);
    }
    if (text(reply[0]).equals("error")) {
      throw new PythonException(
          text(reply[1]), text(reply[2]), text(reply[3]), Integer.parseInt(text(reply[4])));
    }
    return reply;
  }

  private ProcessLost lost() {
    Cancellation.check();
    String reason = overLimit;
    if (reason != null) {
      return new ProcessLost(reason, true);
    }
    String ending;
    try {
      if (!process.waitFor(1, TimeUnit.SECONDS)) {
        kill();
      }
      String tail = printed.awaitTail();
      ending =
          "Its exit code was %s.%s"
              .formatted(process.exitValue(), tail.isEmpty() ? "" : " It last printed:\n" + tail);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new QueryCancelledException("The task that called Python was interrupted.");
    }
    if (!isGreeted) {
      throw notStarted(ending);
    }
    return new ProcessLost(ending, false);
  }

  private ResourceException notStarted(String reason) {
    return new ResourceException(
        "PYTHON_NOT_STARTED",
        "The interpreter `%s` did not start. Set python.executable to a Python 3.10 or later that has pyarrow. %s"
            .formatted(executable, reason));
  }

  private static byte[] resource(String module) {
    try (InputStream in =
        Objects.requireNonNull(PythonProcess.class.getResourceAsStream(module + ".py"))) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static byte[] bytes(String text) {
    return text.getBytes(UTF_8);
  }

  private static String text(byte[] bytes) {
    return new String(bytes, UTF_8);
  }
}
