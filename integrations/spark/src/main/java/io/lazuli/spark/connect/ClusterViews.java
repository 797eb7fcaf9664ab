package io.lazuli.spark.connect;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.connect.proto.Relation;

/**
 * The temporary views by which queries read uploaded rows and opened files. Each is dropped some
 * time after its owner has been garbage collected, so a long session does not fill the driver.
 */
public final class ClusterViews {
  private final Cluster cluster;
  private final AtomicLong nextId = new AtomicLong();
  private final ReferenceQueue<Object> collected = new ReferenceQueue<>();
  private final Map<Reference<?>, String> namesByOwner = new ConcurrentHashMap<>();

  ClusterViews(Cluster cluster) {
    this.cluster = cluster;
  }

  public String newName() {
    return "lazuli_" + nextId.incrementAndGet();
  }

  /** Creates a view, and returns its name. */
  public String create(Relation rows, Object owner) {
    String name = newName();
    create(name, rows, owner);
    return name;
  }

  /** Spark analyses the rows now, so a view keeps the files that it found. */
  public void create(String name, Relation rows, Object owner) {
    for (Reference<?> gone = collected.poll(); gone != null; gone = collected.poll()) {
      cluster.alter(
          Relations.plan(Relations.sql("DROP VIEW IF EXISTS " + namesByOwner.remove(gone))));
    }
    cluster.alter(Relations.view(name, rows));
    namesByOwner.put(new WeakReference<>(owner, collected), name);
  }
}
