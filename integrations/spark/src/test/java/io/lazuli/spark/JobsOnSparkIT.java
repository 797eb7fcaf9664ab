package io.lazuli.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.lazuli.DataFrame;
import io.lazuli.Row;
import io.lazuli.Session;
import io.lazuli.examples.FlightGenerator;
import io.lazuli.examples.FlightTables;
import io.lazuli.examples.FlightsJob;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Whole jobs give the same answers on Spark as on the embedded engine. */
class JobsOnSparkIT {
  /** The least at which every query returns a row. */
  private static final double TPCH_SCALE = 0.02;

  /** These have a subquery that could overflow, which a stream guards from the start. */
  private static final Set<Integer> STREAMED = Set.of(11, 15, 17, 20, 22);

  @AutoClose private final Twins twins = new Twins();
  @TempDir Path folder;

  @Test
  void flightsJobOnGeneratedParquet() {
    FlightGenerator.write(twins.here, 20_000, folder);
    runFlightsJob(folder);
  }

  @Test
  void flightsJobOnTheRealCsvFiles() {
    Path data = SparkServer.ROOT.resolveSibling("shared/data/nycflights13");
    assumeTrue(Files.exists(data), data + " is absent");
    assertThat(runFlightsJob(data)).startsWith("77,630 late flights");
  }

  @TestFactory
  Stream<DynamicTest> tpch() {
    for (TpchTable<?> table : TpchTable.getTables()) {
      String path = folder.resolve(table.getTableName()).toString();
      generate(table).write().parquet(path);
      twins.both(session -> session.read().parquet(path).createTempView(table.getTableName()));
    }
    return IntStream.rangeClosed(1, 22)
        .mapToObj(
            number ->
                dynamicTest(
                    "Q" + number,
                    () -> {
                      String sql = tpchQuery(number);
                      twins.assertSameRowsInOrder(session -> session.sql(sql));
                      assertHasNoGuards(twins.spark.sql(sql));
                      if (STREAMED.contains(number)) {
                        try (Stream<Row> rows = twins.spark.sql(sql).stream()) {
                          assertThat(rows).containsExactlyElementsOf(twins.here.sql(sql).collect());
                        }
                      }
                    }));
  }

  /** Were the condition one term, the subquery's guard would be a cross product of the tables. */
  @Test
  void termsInBracketsAreStillSeenOneByOne() {
    String sql =
        """
        SELECT count(*) FROM range(9) a, range(9) b
        WHERE (a.id = b.id AND (a.id & 6) > 0) AND b.id BETWEEN 1 AND 2 + 3 AND a.id >= (
          SELECT avg(c.id) FROM range(9) c WHERE c.id = a.id AND c.id BETWEEN 0 AND 2 + 2)""";
    assertThat(twins.spark.sql(sql).collect()).containsExactly(Row.of(3L));
    assertHasNoGuards(twins.spark.sql(sql));
    assertThat(twins.spark.sql(sql).explainString("simple"))
        .doesNotContain("NestedLoop", "Cartesian");
  }

  /** Guards cost time, so a query that needs none keeps its own joins and subqueries. */
  private static void assertHasNoGuards(DataFrame query) {
    String sql =
        query.explainString("formatted").split("== Spark SQL ==\n", 2)[1].split("\n\n== ", 2)[0];
    assertThat(sql)
        .startsWith("SELECT ")
        .doesNotContain(
            "spark_partition_id", "try_", "TRY_", "SEMI", "LATERAL VIEW", "EXISTS (SELECT 1 ");
  }

  private String runFlightsJob(Path data) {
    String here = reportsOf(twins.here, data, "here");
    assertThat(reportsOf(twins.spark, data, "spark")).isEqualTo(here);
    for (String table : List.of("by_airline", "by_weather", "late_flights")) {
      DataFrame expected = twins.here.read().parquet(folder.resolve("here/" + table).toString());
      DataFrame actual = twins.here.read().parquet(folder.resolve("spark/" + table).toString());
      assertThat(actual.dtypes()).isEqualTo(expected.dtypes());
      assertThat(actual.count()).isPositive().isEqualTo(expected.count());
      assertThat(actual.exceptAll(expected).collect()).isEmpty();
    }
    return here;
  }

  private String reportsOf(Session session, Path data, String output) {
    StringWriter printed = new StringWriter();
    new FlightsJob(FlightTables.read(session, data))
        .run(folder.resolve(output), new PrintWriter(printed));
    return printed.toString().substring(0, printed.toString().indexOf("The plan"));
  }

  private <E extends TpchEntity> DataFrame generate(TpchTable<E> table) {
    List<Row> rows = new ArrayList<>();
    for (E entity : table.createGenerator(TPCH_SCALE, 1, 1)) {
      rows.add(Row.of(table.getColumns().stream().map(column -> value(column, entity)).toArray()));
    }
    String schema =
        table.getColumns().stream()
            .map(column -> column.getColumnName() + " " + type(column))
            .collect(Collectors.joining(", "));
    return twins.here.createDataFrame(rows, schema);
  }

  private static <E extends TpchEntity> Object value(TpchColumn<E> column, E entity) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> column.getIdentifier(entity);
      case INTEGER -> column.getInteger(entity);
      case DATE -> LocalDate.ofEpochDay(column.getDate(entity));
      case DOUBLE -> BigDecimal.valueOf(Math.round(column.getDouble(entity) * 100), 2);
      case VARCHAR -> column.getString(entity);
    };
  }

  private static String type(TpchColumn<?> column) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> "BIGINT";
      case DOUBLE -> "DECIMAL(15,2)";
      case VARCHAR -> "STRING";
      case INTEGER, DATE -> column.getType().getBase().name();
    };
  }

  /** Trino's text has its own decimal literals, and a view in place of a common table. */
  private static String tpchQuery(int number) throws IOException {
    try (InputStream text = TpchTable.class.getResourceAsStream("queries/q" + number + ".sql")) {
      return new String(text.readAllBytes(), StandardCharsets.UTF_8)
          .replaceAll("decimal '([\\d.]+)'", "$1")
          .replaceFirst("(?s)CREATE OR REPLACE VIEW (\\w+) AS(.*?);", "WITH $1 AS ($2)")
          .replace(";", "");
    }
  }
}
