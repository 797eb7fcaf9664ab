package io.lazuli.python;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;

/**
 * A process and those that it has started. They are remembered whenever they are measured, since a
 * process that has crashed no longer leads to them.
 */
final class ProcessFamily {
  private final ProcessHandle head;
  private final Set<ProcessHandle> members = new HashSet<>();

  ProcessFamily(ProcessHandle head) {
    this.head = head;
    members.add(head);
  }

  /**
   * The memory that they hold, or 0 on a system with no {@code /proc}. The libraries' code is left
   * out, since all the processes share it.
   */
  synchronized long residentBytes() {
    members.removeIf(member -> !member.isAlive());
    if (members.contains(head)) {
      addDescendants(head.pid());
    }
    return members.stream()
        .flatMap(member -> read(Path.of("/proc/" + member.pid(), "status")).lines())
        .filter(line -> line.startsWith("RssAnon:") || line.startsWith("RssShmem:"))
        .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
        .sum();
  }

  synchronized void kill() {
    head.descendants().forEach(members::add);
    head.destroyForcibly();
    members.forEach(ProcessHandle::destroyForcibly);
  }

  /** {@link ProcessHandle#descendants} reads every process of the machine, too slow to repeat. */
  private void addDescendants(long pid) {
    File[] threads = new File("/proc/" + pid, "task").listFiles();
    for (File thread : Objects.requireNonNullElse(threads, new File[0])) {
      for (String child : read(thread.toPath().resolve("children")).split(" ", -1)) {
        if (!child.isBlank()) {
          ProcessHandle.of(Long.parseLong(child)).ifPresent(members::add);
          addDescendants(Long.parseLong(child));
        }
      }
    }
  }

  private static String read(Path file) {
    try {
      return Files.readString(file, StandardCharsets.ISO_8859_1);
    } catch (IOException e) {
      return ""; // The process has just ended, or this is not Linux.
    }
  }
}
