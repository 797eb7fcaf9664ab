package io.lazuli.planner.functions.environment;

import io.lazuli.planner.expr.Expression;
import io.lazuli.planner.expr.Literal;
import io.lazuli.planner.expr.Routine;
import io.lazuli.planner.functions.framework.CallBuilder;
import io.lazuli.planner.functions.framework.Invocation;
import io.lazuli.planner.functions.framework.ScalarFunction;

/** Reports the partition of a row, and facts of the session. */
public final class Environment {
  /** The bits of an id that count rows within a partition. */
  private static final int ROW_BITS = 33;

  private Environment() {}

  /** Where one task is in its partition. */
  public static final class Position {
    private final int partition;
    private long rows;

    private Position(int partition) {
      this.partition = partition;
    }
  }

  private record Start() implements Routine.Preparation {
    @Override
    public Object prepare(int partition) {
      return new Position(partition);
    }
  }

  @ScalarFunction(
      name = "spark_partition_id",
      doc = "The number of the partition that holds the row.",
      example = "spark_partition_id() => 0")
  public static Expression sparkPartitionId(Invocation call) {
    return call.kernel("partition")
        .preparedBy(new Start())
        .with(Routine.Trait.NON_DETERMINISTIC)
        .on();
  }

  public static int partition(Position position) {
    return position.partition;
  }

  @ScalarFunction(
      name = "monotonically_increasing_id",
      doc =
          "A number for each row that is unique and increasing, but not consecutive across partitions.",
      example = "monotonically_increasing_id() => 0")
  public static Expression monotonicallyIncreasingId(Invocation call) {
    return rowId();
  }

  /** A call of {@code monotonically_increasing_id}. */
  public static Expression rowId() {
    return CallBuilder.nonDeterministic(
        "monotonically_increasing_id", Environment.class, "nextId", new Start());
  }

  public static long nextId(Position position) {
    return ((long) position.partition << ROW_BITS) + position.rows++;
  }

  @ScalarFunction(
      name = "current_user",
      aliases = {"user", "session_user"},
      doc = "The user that the JVM runs as.",
      example = "current_user() IS NULL => false")
  public static Expression currentUser(Invocation call) {
    return Literal.of(System.getProperty("user.name", ""));
  }

  @ScalarFunction(
      name = "current_catalog",
      doc = "The name of the one catalogue, which is the same as in Spark.",
      example = "current_catalog() => spark_catalog")
  public static Expression currentCatalog(Invocation call) {
    return Literal.of("spark_catalog");
  }

  @ScalarFunction(
      name = "current_schema",
      aliases = "current_database",
      doc = "The name of the one schema.",
      example = "current_schema() => default")
  public static Expression currentSchema(Invocation call) {
    return Literal.of("default");
  }

  @ScalarFunction(
      name = "current_path",
      doc = "The schemas in which names are looked for, which are Spark's default ones.",
      example = "current_path() => system.builtin,system.session,spark_catalog.default")
  public static Expression currentPath(Invocation call) {
    return Literal.of("system.builtin,system.session,spark_catalog.default");
  }

  @ScalarFunction(
      name = "version",
      doc = "The version of Spark whose SQL this is, then the engine's name.",
      example = "version() => 4.3.0 lazuli")
  public static Expression version(Invocation call) {
    return Literal.of("4.3.0 lazuli");
  }

  // For rows that come from files, the analyzer reads these three from the scan instead.
  @ScalarFunction(
      name = "input_file_name",
      doc = "The URI of the row's file; empty if it has none, as after a grouping.",
      example = "length(input_file_name()) => 0")
  public static Expression inputFileName(Invocation call) {
    return Literal.of("");
  }

  @ScalarFunction(
      name = "input_file_block_start",
      doc = "0 for a row from a file, as a block is a whole file; otherwise -1.",
      example = "input_file_block_start() => -1")
  public static Expression inputFileBlockStart(Invocation call) {
    return Literal.of(-1L);
  }

  @ScalarFunction(
      name = "input_file_block_length",
      doc = "The size of the row's file in bytes, or -1 if it has none.",
      example = "input_file_block_length() => -1")
  public static Expression inputFileBlockLength(Invocation call) {
    return Literal.of(-1L);
  }
}
