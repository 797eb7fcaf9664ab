package io.lazuli.python;

import static io.lazuli.Functions.col;
import static io.lazuli.Functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.lazuli.Column;
import io.lazuli.DataFrame;
import io.lazuli.Session;
import io.lazuli.errors.UserFunctionException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** How the processes are reused, limited and ended, and how their failures arrive. */
@Timeout(120)
class PythonProcessesIT {
  private static final PythonCode CODE =
      PythonCode.source(
          """
          import os, pathlib, subprocess, sys, threading, time
          import pyarrow.compute as pc
          def pid(n): return os.getpid()
          def noisy(n):
              print("printed")
              os.write(1, b"written\\n")
              return len(sys.stdin.read()) + n
          def invert(n): return 1 / (n - 37)
          def invert_all(n): return pc.divide(100, pc.subtract(n, 37))
          def invert_group(key, rows): return 1 / (key[0] - 37)
          def leave(n): sys.exit(3)
          def stop(n): return next(iter([]))
          def needs_package(n): import no_such_package
          def needs_extra(n): raise ImportError("Install the extra")
          def crash_once(marker):
              if not os.path.exists(marker):
                  pathlib.Path(marker).touch()
                  os._exit(9)
              return "recovered"
          def crash(n):
              print("last words")
              os._exit(9)
          def hang(marker):
              pathlib.Path(marker + ".new").write_text(str(os.getpid()))
              os.rename(marker + ".new", marker)
              time.sleep(600)
          def hang_group(rows): hang(rows["marker"][0].as_py())
          def hoard(n):
              held = b"x" * (300 << 20)
              time.sleep(600)
          def hoard_in_child(n):
              script = "import time; held = b'x' * (300 << 20); time.sleep(600)"
              threading.Thread(target=subprocess.run, args=([sys.executable, "-c", script],)).start()
              time.sleep(600)
          def fork(n):
              return os.fork() or time.sleep(600)
          """);

  @TempDir Path folder;

  private static DataFrame call(Session session, String function, String type, Column argument) {
    return session.range(0, 100, 1, 4).select(CODE.scalar(function, type).apply(argument));
  }

  private static boolean isAlive(long pid) {
    return ProcessHandle.of(pid).filter(ProcessHandle::isAlive).isPresent();
  }

  @Test
  void eachWorkerReusesItsProcessesUntilTheSessionIsClosed() {
    Set<Long> pids = new HashSet<>();
    try (Session session = Interpreter.session().workers(2).threads(2).create()) {
      for (int query = 0; query < 3; query++) {
        pids.addAll(call(session, "pid", "BIGINT", col("id")).collect(Long.class));
      }
      assertThat(pids).hasSize(2).allMatch(PythonProcessesIT::isAlive);
      assertThat(session.memory()).allMatch(worker -> worker.overheadBytes() > 1 << 20);
    }
    assertThat(pids).noneMatch(PythonProcessesIT::isAlive);
  }

  @Test
  void failuresArriveWithTheirTypeTracebackAndInput() {
    try (Session session = Interpreter.session().create()) {
      UserFunctionException failure =
          catchThrowableOfType(
              UserFunctionException.class, call(session, "invert", "DOUBLE", col("id"))::collect);
      assertThat(failure).hasMessageContaining("`invert` failed in partition 1 on the input (37)");
      PythonException cause = (PythonException) failure.getCause();
      assertThat(cause.getType()).isEqualTo("ZeroDivisionError");
      assertThat(cause.getTraceback())
          .contains("line 8, in invert", "return 1 / (n - 37)")
          .doesNotContain("lazuli_");

      assertThatThrownBy(
              session.range(100).select(CODE.arrow("invert_all", "BIGINT").apply(col("id")))
                  ::collect)
          .hasMessageContainingAll("on the input (37)", "ArrowInvalid: divide by zero");
      assertThatThrownBy(
              session
                      .range(37, 40)
                      .groupBy("id")
                      .flatMapGroups(CODE.groupedArrow("invert_group", "n INT"))
                  ::collect)
          .hasMessageContainingAll("on the group (37)", "ZeroDivisionError");
      assertThatThrownBy(call(session, "needs_package", "INT", col("id"))::collect)
          .hasMessageContainingAll("No module named 'no_such_package'", Interpreter.path());
      assertThatThrownBy(call(session, "needs_extra", "INT", col("id"))::collect)
          .hasMessageContaining("The interpreter is " + Interpreter.path());
      assertThatThrownBy(call(session, "leave", "INT", col("id"))::collect)
          .hasMessageContaining("SystemExit: 3");
      assertThatThrownBy(call(session, "stop", "INT", col("id"))::collect)
          .hasMessageContaining("StopIteration");
      assertThatThrownBy(call(session, "absent", "INT", col("id"))::collect)
          .hasMessageContaining("has no attribute 'absent'");
      assertThatThrownBy(
              session.range(1).select(PythonCode.source("def f(:").scalar("f", "INT").apply())
                  ::collect)
          .hasMessageContainingAll("SyntaxError", "def f(:");
    }
  }

  @Test
  void printingDoesNotCorruptTheStream() throws IOException {
    Files.writeString(folder.resolve("sitecustomize.py"), "print('a banner')");
    try (Session session =
        Interpreter.session().config("python.path", folder.toString()).create()) {
      assertThat(
              session
                  .range(2)
                  .select(CODE.scalar("noisy", "BIGINT").apply(col("id")))
                  .collect(Long.class))
          .containsExactly(0L, 1L);
    }
  }

  @Test
  void aFunctionMayComeFromAModuleAndTakeAnotherName() throws IOException {
    Files.writeString(folder.resolve("team.py"), "def upper(text): return text.upper() + '!'");
    try (Session session =
        Interpreter.session().config("python.path", folder.toString()).create()) {
      session
          .udf()
          .register(
              PythonCode.module("team").scalar("upper", "STRING").named("shout").nullOnNullInput());
      assertThat(
              session
                  .sql("SELECT shout(s) FROM VALUES ('hi'), (NULL) AS t(s)")
                  .collect(String.class))
          .containsExactly("HI!", null);
    }
  }

  @Test
  void aCrashedProcessIsReplacedAndItsTaskRetried() {
    try (Session session = Interpreter.session().config("task.maxFailures", 2).create()) {
      Path marker = folder.resolve("crashed");
      assertThat(
              call(session, "crash_once", "STRING", lit(marker.toString())).collect(String.class))
          .hasSize(100)
          .containsOnly("recovered");
      assertThat(marker).exists();
      assertThatThrownBy(
              session.range(1).select(CODE.scalar("crash", "INT").apply(col("id")))::collect)
          .hasMessageContainingAll("`crash`", "exit code was 9", "last words");
    }
  }

  @Test
  void aCrashIsNoticedThoughAChildLivesAndTheChildIsEnded() throws Exception {
    try (Session session = Interpreter.session().create()) {
      DataFrame one = session.range(1);
      long child =
          one.select(CODE.scalar("fork", "BIGINT").apply(col("id"))).collect(Long.class).get(0);
      session.memory(); // Measuring finds the child, as the watcher would soon.
      assertThatThrownBy(one.select(CODE.scalar("crash", "INT").apply(col("id")))::collect)
          .hasMessageContaining("exit code was 9");
      // An orphan that has ended counts as alive until it is reaped, but has no command.
      while (ProcessHandle.of(child).flatMap(handle -> handle.info().command()).isPresent()) {
        Thread.sleep(10);
      }
    }
  }

  @Test
  void cancellingOrClosingEndsABusyProcess() throws Exception {
    Path scalar = folder.resolve("scalar");
    Path grouped = folder.resolve("grouped");
    long last;
    try (Session session = Interpreter.session().create()) {
      CompletableFuture<?> query =
          call(session, "hang", "INT", lit(scalar.toString())).collectAsync();
      ProcessHandle first = ProcessHandle.of(awaitPid(scalar)).orElseThrow();
      query.cancel(true);
      first.onExit().get();
      query =
          session
              .range(1)
              .withColumn("marker", lit(grouped.toString()))
              .groupBy("id")
              .flatMapGroups(CODE.groupedArrow("hang_group", "n INT"))
              .collectAsync();
      last = awaitPid(grouped);
      assertThat(query).isNotDone();
    }
    assertThat(isAlive(last)).isFalse();
  }

  private static long awaitPid(Path marker) throws Exception {
    while (!Files.exists(marker)) {
      Thread.sleep(10);
    }
    return Long.parseLong(Files.readString(marker));
  }

  @Test
  void theLimitsAreErrorsThatNameTheirSettings() {
    try (Session session =
        Interpreter.session().config("executor.memoryOverhead", "200m").create()) {
      assertThatThrownBy(call(session, "hoard", "INT", col("id"))::collect)
          .hasMessageContainingAll(
              "PYTHON_MEMORY_LIMIT", "`hoard`", "executor.memoryOverhead (200.0 MB)");
      assertThatThrownBy(call(session, "hoard_in_child", "INT", col("id"))::collect)
          .hasMessageContaining("PYTHON_MEMORY_LIMIT");
      DataFrame hot =
          session
              .range(300_000)
              .withColumn("k", lit("hot"))
              .withConfig("python.maxGroupBytes", "1m");
      assertThatThrownBy(
              hot.groupBy("k").flatMapGroups(CODE.groupedArrow("invert_group", "n INT"))::collect)
          .hasMessageContainingAll("The group ('hot')", "python.maxGroupBytes (1.0 MB)");
      assertThat(call(session, "pid", "BIGINT", col("id")).collect()).hasSize(100);
      assertThat(session.memory()).allMatch(worker -> worker.executionBytes() == 0);
    }
  }
}
