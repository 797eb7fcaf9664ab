package io.lazuli.spark.connect;

import io.lazuli.spark.sql.Syntax;
import io.lazuli.types.StructType;
import java.util.List;
import java.util.Map;
import org.apache.spark.connect.proto.Command;
import org.apache.spark.connect.proto.CreateDataFrameViewCommand;
import org.apache.spark.connect.proto.Plan;
import org.apache.spark.connect.proto.Read;
import org.apache.spark.connect.proto.Relation;
import org.apache.spark.connect.proto.SQL;
import org.jspecify.annotations.Nullable;

/** Builds the protocol's messages for rows. */
public final class Relations {
  private Relations() {}

  public static Relation sql(String query) {
    return Relation.newBuilder().setSql(SQL.newBuilder().setQuery(query)).build();
  }

  /** A source under Spark's own options. Without a schema, Spark finds one. */
  public static Relation read(
      String format, List<String> paths, Map<String, String> options, @Nullable StructType schema) {
    Read.DataSource.Builder source =
        Read.DataSource.newBuilder().setFormat(format).addAllPaths(paths).putAllOptions(options);
    if (schema != null) {
      source.setSchema(
          Syntax.list(
              schema.fields(),
              field -> Syntax.name(field.name()) + " " + Syntax.type(field.dataType())));
    }
    return Relation.newBuilder().setRead(Read.newBuilder().setDataSource(source)).build();
  }

  /** The command that creates or replaces a temporary view. */
  static Plan view(String name, Relation rows) {
    CreateDataFrameViewCommand.Builder view =
        CreateDataFrameViewCommand.newBuilder().setName(name).setInput(rows).setReplace(true);
    return plan(Command.newBuilder().setCreateDataframeView(view).build());
  }

  static Plan plan(Command command) {
    return Plan.newBuilder().setCommand(command).build();
  }

  public static Plan plan(Relation rows) {
    return Plan.newBuilder().setRoot(rows).build();
  }
}
