package io.lazuli.spark.files;

import io.lazuli.exec.backend.ReadRequest;
import io.lazuli.planner.plan.Table;
import io.lazuli.spark.connect.Cluster;
import io.lazuli.spark.connect.Relations;
import io.lazuli.spark.sql.Partitioned;
import io.lazuli.types.StructType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Files that the cluster has opened as a view. Two reads of unchanged files are equal. */
public final class ClusterTable implements Table, Partitioned {
  private final Cluster cluster;
  private final ReadRequest request;
  private final Listing listing;
  private final StructType schema;
  private final String view;

  /** Creates the view, from a query that has the schema's columns in order. */
  ClusterTable(
      Cluster cluster, ReadRequest request, Listing listing, StructType schema, String query) {
    this.cluster = cluster;
    this.request = request;
    this.listing = listing;
    this.schema = schema;
    this.view = cluster.views().create(Relations.sql(query), this);
  }

  public boolean isOn(Cluster other) {
    return cluster == other;
  }

  public String view() {
    return view;
  }

  @Override
  public String describe() {
    return request.format() + " " + String.join(", ", request.paths());
  }

  @Override
  public StructType schema() {
    return schema;
  }

  @Override
  public List<String> files() {
    return listing.files();
  }

  @Override
  public boolean isFolderColumn(int position) {
    String name = schema.field(position).name();
    return listing.folderColumns().stream()
        .anyMatch(column -> column.name().equalsIgnoreCase(name));
  }

  /** Only our optimizer asks, and it never sees this table. */
  @Override
  public double estimatedRows() {
    return 0;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ClusterTable that
        && request.equals(that.request)
        && listing.version().equals(that.listing.version())
        && schema.equals(that.schema);
  }

  @Override
  public int hashCode() {
    return listing.version().hashCode();
  }
}
