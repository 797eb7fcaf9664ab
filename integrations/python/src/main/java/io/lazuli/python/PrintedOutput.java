package io.lazuli.python;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/**
 * Copies what a process prints to the JVM's standard error, and keeps its end to explain a crash.
 */
final class PrintedOutput {
  private static final int KEPT_BYTES = 8192;
  private static final int SHOWN_LINES = 30;
  private static final long DRAIN_MILLIS = 500;

  private final Thread thread;
  private byte[] tail = new byte[0];

  PrintedOutput(InputStream printed) {
    thread = new Thread(() -> copy(printed), "lazuli-python-output");
    thread.setDaemon(true);
    thread.start();
  }

  /** The last that a process which has ended printed. */
  String awaitTail() throws InterruptedException {
    thread.join(DRAIN_MILLIS);
    synchronized (this) {
      // After a fatal error's stack, Python lists every native module, which would bury it.
      List<String> lines =
          new String(tail, StandardCharsets.UTF_8)
              .lines()
              .filter(line -> !line.isBlank() && !line.startsWith("Extension modules:"))
              .toList();
      return String.join(
          "\n", lines.subList(Math.max(0, lines.size() - SHOWN_LINES), lines.size()));
    }
  }

  private void copy(InputStream printed) {
    byte[] buffer = new byte[8192];
    try (printed) {
      for (int count = printed.read(buffer); count >= 0; count = printed.read(buffer)) {
        System.err.write(buffer, 0, count);
        System.err.flush();
        keep(buffer, count);
      }
    } catch (IOException e) {
      // Killing the process closes the stream.
    }
  }

  private synchronized void keep(byte[] bytes, int count) {
    byte[] joined = Arrays.copyOf(tail, tail.length + count);
    System.arraycopy(bytes, 0, joined, tail.length, count);
    tail = Arrays.copyOfRange(joined, Math.max(0, joined.length - KEPT_BYTES), joined.length);
  }
}
