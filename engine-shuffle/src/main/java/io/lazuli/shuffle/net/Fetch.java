package io.lazuli.shuffle.net;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One call to fetch, and the blocks that have arrived for it so far. */
final class Fetch<T> {
  final CompletableFuture<Fetched<T>> result = new CompletableFuture<>();
  final long[] ids;
  final int @Nullable [] parts;
  final List<T> blocks = new ArrayList<>();
  long wireBytes;
  int attempts;

  Fetch(long[] ids, int @Nullable [] parts) {
    this.ids = ids;
    this.parts = parts;
  }

  int missing() {
    return ids.length - blocks.size();
  }
}
