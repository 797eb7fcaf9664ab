package io.lazuli.spark.files;

import java.net.URI;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The text of paths that the cluster resolves, and of the URIs that it gives for files. */
final class ClusterPaths {
  private ClusterPaths() {}

  /** The glob that matches just this path. */
  static String literally(String path) {
    return path.replaceAll("[\\\\*?\\[\\]{}]", "\\\\$0");
  }

  /** The path that names a file which the cluster has listed. */
  static String of(String file) {
    URI uri = URI.create(file);
    return uri.getScheme() + ":" + uri.getSchemeSpecificPart();
  }

  /** The folder above a glob's first wildcard. */
  static String fixedPart(String glob) {
    String fixed = glob.replaceFirst("[^/]*[*?\\[{].*", "");
    return fixed.isEmpty() ? "." : fixed;
  }

  /** The rest of a file's path after a folder, or null if the file is elsewhere. */
  static @Nullable String below(String folder, String file) {
    String plain = folder.replaceFirst("^[a-zA-Z][\\w+.-]*:(//[^/]*)?(?=/|$)", "");
    Deque<String> names = new ArrayDeque<>();
    for (String name : plain.split("/", -1)) {
      if (name.equals("..")) {
        names.pollLast();
      } else if (!name.isEmpty() && !name.equals(".")) {
        names.add(name + "/");
      }
    }
    String prefix = "/" + String.join("", names);
    String path = URI.create(file).getPath();
    // Only the cluster knows what a relative path starts from.
    boolean isAbsolute = plain.startsWith("/") || !plain.equals(folder);
    int start = path.lastIndexOf(prefix, isAbsolute ? 0 : path.length());
    return start < 0 ? null : path.substring(start + prefix.length());
  }
}
