package io.lazuli.spark;

import static io.lazuli.Functions.*;
import static io.lazuli.spark.SessionOnSparkIT.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.lazuli.Column;
import io.lazuli.DataFrame;
import io.lazuli.Functions;
import io.lazuli.Row;
import io.lazuli.Session;
import io.lazuli.Window;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the DataFrame API does beyond SQL carries over to Spark. */
class FramesOnSparkIT {
  private static final List<String> AWKWARD =
      List.of(
          "'); DROP VIEW t; --",
          "a\\",
          "`",
          "${env:HOME}",
          "é😀\n\0",
          ":name ?",
          "/*+",
          "a.b",
          "c1");

  record Reading(long meter, String place, Instant at, List<Double> values) {}

  @AutoClose private final Twins twins = new Twins();
  private final Session spark = twins.spark;

  @Test
  void namesAndValuesStayText() {
    for (String text : AWKWARD) {
      Function<Session, DataFrame> query =
          session ->
              session
                  .sql("SELECT :text AS v", Map.of("text", text))
                  .select(struct(concat(col("v"), lit(text)).as(text)).as("s"))
                  .select(col("s"), col("s").getField(text).as(text));
      assertThat(twins.assertAgree(query, true).get(0).get(1)).isEqualTo(text + text);
    }
  }

  @Test
  void everyTypeSurvivesAsAnUploadAndAsALiteral() {
    String schema =
        "a BOOLEAN, b TINYINT, c SMALLINT, d INT, e BIGINT, f FLOAT, g DOUBLE, h DECIMAL(38,10), i STRING,"
            + " j BINARY, k DATE, l TIMESTAMP, m TIMESTAMP_NTZ, n INTERVAL YEAR TO MONTH,"
            + " o INTERVAL DAY TO SECOND, p ARRAY<INT>, q MAP<STRING, DOUBLE>, r STRUCT<x: INT, `y z`: ARRAY<STRING>>";
    Row extreme =
        Row.of(
            true,
            Byte.MIN_VALUE,
            Short.MIN_VALUE,
            Integer.MIN_VALUE,
            Long.MIN_VALUE,
            Float.MAX_VALUE,
            -0.0,
            new BigDecimal("-1234567890123456789012345678.0123456789"),
            "é'",
            new byte[] {0, -1},
            LocalDate.of(1, 1, 1),
            Instant.parse("1582-10-10T01:02:03.000004Z"),
            LocalDateTime.of(9999, 12, 31, 0, 0),
            Period.of(-1, -2, 0),
            Duration.ofSeconds(-90_061, 5000),
            Arrays.asList(1, null),
            Map.of("k", Double.NaN),
            Row.of(null, List.of()));
    List<Row> rows = List.of(extreme, Row.of(new Object[extreme.size()]));
    DataFrame uploaded = spark.createDataFrame(rows, schema);
    assertThat(uploaded.collect()).isEqualTo(rows);
    Column[] literals =
        extreme.toList().subList(0, extreme.size() - 1).stream()
            .map(Functions::lit)
            .toArray(Column[]::new);
    twins.assertSameRows(session -> session.range(1).select(literals));
    assertThat(spark.createDataFrame(List.<Row>of(), schema).collect()).isEmpty();
    assertThat(spark.range(3).select(new Column[0]).collect())
        .containsExactly(Row.of(), Row.of(), Row.of());
  }

  @Test
  void typesThatArrowCannotNameSurviveAnUpload() {
    twins.both(
        session ->
            session.sql(
                "CREATE TABLE odd AS SELECT INTERVAL '1:2' HOUR TO MINUTE AS a, array(INTERVAL 3 MONTH) AS b, named_struct('x', 1, 'x', 2) AS c"));
    twins.assertSameRows(
        session -> session.sql("SELECT *, string(a), string(b), to_json(c) FROM odd"));
  }

  @Test
  void recordsGoUpInSeveralMessagesAndStreamBack() {
    List<Reading> readings =
        IntStream.range(0, 60_000)
            .mapToObj(
                i ->
                    new Reading(
                        i,
                        "place " + i + "x".repeat(300),
                        Instant.ofEpochSecond(i),
                        List.of(i / 2.0)))
            .toList();
    try (Stream<Reading> back =
        spark.createDataFrame(readings, Reading.class).stream(Reading.class)) {
      assertThat(back.toList()).isEqualTo(readings);
    }
  }

  @Test
  void operationsAgree() {
    List<UnaryOperator<DataFrame>> operations =
        List.of(
            t -> t.groupBy("k").pivot("s").agg(sum("id")),
            t -> t.cube("k", "s").agg(count("*"), grouping("k")),
            t ->
                t.unpivot(
                    new Column[] {col("s")}, new Column[] {col("id"), col("k")}, "name", "value"),
            t -> t.as("a").join(t.as("b").hint("merge"), col("a.id").equalTo(col("b.k")), "full"),
            t -> t.join(broadcast(t.select("k").limit(0)), List.of("k"), "left_anti"),
            t -> t.select(col("id"), col("id"), col("k")).distinct(),
            t -> t.select("k", "k").union(t.select("id", "k")).intersectAll(t.select("k", "k")),
            t -> t.select("k", "s").dropDuplicates("k", "s").na().fill("none"),
            t ->
                t.repartition(3, col("k").plus(1))
                    .sortWithinPartitions("id")
                    .coalesce(1)
                    .repartition(2),
            t -> t.repartitionByRange(2, col("k")).repartition(col("s")),
            t -> t.select(sum("id").over(Window.orderBy(col("id").desc()).rangeBetween(-2, 1))),
            t -> t.select(lag(col("s"), 1).over(Window.partitionBy("k").orderBy("id"))),
            t -> t.select(struct("id", "s").withField("z", lit(1)).dropFields("id")),
            t -> t.groupBy(window(col("at"), "10 minutes", "4 minutes")).count(),
            t ->
                t.groupBy(
                        window(
                            col("at").cast("timestamp_ntz"), "7 minutes", "7 minutes", "1 minute"))
                    .count(),
            t -> t.groupBy(col("k"), session_window(col("at"), "200 seconds")).count(),
            t -> t.select("k", "s").describe(),
            t -> t.stat().crosstab("k", "s"),
            t -> t.orderBy("id").offset(3).limit(4));
    for (UnaryOperator<DataFrame> operation : operations) {
      twins.assertSameRows(session -> operation.apply(table(session)));
    }
  }

  @Test
  void inOfASubqueryIsNullWhereItShouldBe() {
    twins.both(
        session ->
            session.sql(
                "CREATE TABLE p AS VALUES (1, 1), (2, NULL), (NULL, 3), (4, 4) AS t(a, b)"));
    for (String test :
        List.of(
            "a IN (SELECT b FROM p)",
            "(a, b) IN (SELECT a, b FROM p WHERE a < 3)",
            "a IN (SELECT 1 WHERE false)")) {
      twins.assertSameRows(
          session -> session.sql("SELECT a, " + test + ", NOT " + test + " FROM p"));
      twins.assertSameRows(session -> session.sql("SELECT a FROM p WHERE a = 1 OR NOT " + test));
      twins.assertSameRows(
          session -> session.sql("SELECT a FROM p WHERE a = 1 OR (" + test + ") IS NULL"));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id FROM t ORDER BY (SELECT max(u.id) FROM t u WHERE u.k = t.k), id LIMIT 3",
        "SELECT upper(s), count(*) FROM t GROUP BY ucase(s)",
        "SELECT max(id) OVER (ORDER BY at RANGE BETWEEN INTERVAL 3 MINUTES PRECEDING AND INTERVAL 1 MINUTE PRECEDING) FROM t",
        "SELECT t.id, x FROM t LEFT JOIN LATERAL (SELECT max(id) x FROM t v WHERE v.k = t.k AND v.id < t.id) ON true",
        "SELECT map('a', k), count(*) FROM t GROUP BY 1"
      })
  void rarerSqlAgrees(String sql) {
    twins.both(session -> table(session).createTempView("t"));
    twins.assertSameRows(session -> session.sql(sql));
  }

  @Test
  void aLongChainOfCallsRuns() {
    twins.assertSameRows(
        session -> {
          DataFrame frame = session.range(3);
          for (int i = 0; i < 150; i++) {
            frame = frame.withColumn("id", col("id").plus(i));
          }
          return frame;
        });
  }

  @Test
  void aConditionOnManyRenamedColumnsRuns() {
    String[] columns =
        IntStream.range(0, 40)
            .mapToObj(i -> "nullif(id, " + i + ") AS a" + i)
            .toArray(String[]::new);
    String[] names = IntStream.range(0, 40).mapToObj(i -> "b" + i).toArray(String[]::new);
    twins.assertSameRows(
        session ->
            session
                .range(3)
                .selectExpr(columns)
                .repartition(2)
                .distinct()
                .na()
                .drop("all")
                .toDF(names)
                .join(session.range(3), col("b7").equalTo(col("id"))));
  }

  @Test
  void aRandomColumnIsTheSameInEveryAction() {
    DataFrame random =
        spark
            .range(0, 9, 1, 2)
            .selectExpr(
                "rand()",
                "rand()",
                "uuid()",
                "shuffle(sequence(1, 9))",
                "randstr(4)",
                "uniform(0, 99)");
    List<Row> first = random.collect();
    assertThat(random.collect()).isEqualTo(first);
    assertThat(first.get(0).get(0)).isNotEqualTo(first.get(0).get(1));
    DataFrame[] parts = spark.range(100).randomSplit(new double[] {1, 1}, 7);
    assertThat(parts[0].union(parts[1]).collect(Long.class)).hasSize(100).doesNotHaveDuplicates();
  }

  @Test
  void aRandomValueThatIsReadTwiceIsDrawnOnce() {
    DataFrame rows = spark.range(0, 300, 1, 1);
    for (String neverNull :
        List.of(
            "decode(int(rand() * 3), 0, 'a', 1, 'b', 2, 'c')",
            "decode(floor(rand() * 3), 0.0D, 'a', 1.0D, 'b', 2.0D, 'c')",
            "CASE int(rand() * 3) WHEN 0 THEN 'a' WHEN 1 THEN 'b' WHEN 2 THEN 'c' END",
            "try_cast(nanvl(IF(rand() < 0.5, double('NaN'), 1), 2) AS INT)")) {
      assertThat(rows.selectExpr(neverNull).collect()).noneMatch(row -> row.isNullAt(0));
      assertThat(rows.filter(neverNull + " IS NULL").collect()).isEmpty();
      assertThat(rows.join(spark.range(3), expr(neverNull + " IS NULL")).collect()).isEmpty();
    }
    String bit = "IF(rand() < 0.5, NULL, 1) IN (SELECT id FROM range(2))";
    assertThat(rows.selectExpr(bit).collect(Boolean.class)).containsOnly(true, null);
  }

  @Test
  void aRandomValueThatCannotBeDrawnOnceIsRefused() {
    String term = "decode(int(rand() * 2), 0, a.id, 1, a.id) = b.id";
    for (String type : List.of("LEFT", "RIGHT", "FULL", "SEMI", "ANTI")) {
      String sql = "SELECT 1 FROM range(9) a %s JOIN range(9) b ON %s".formatted(type, term);
      assertRefused(
          "A random value in the condition", () -> spark.sql(sql).explainString("simple"));
    }
    String inner = "SELECT a.id FROM range(99) a JOIN range(99) b ON " + term;
    assertThat(spark.sql(inner).collect()).hasSize(99);
    String exists = "SELECT 1 FROM range(9) a WHERE EXISTS (SELECT 1 FROM range(9) b WHERE %s)";
    assertRefused(
        "A random value that a subquery reads twice",
        () -> spark.sql(exists.formatted(term)).explainString("simple"));
  }

  static DataFrame table(Session session) {
    return session
        .range(20)
        .selectExpr(
            "id",
            "id % 4 AS k",
            "elt(id % 3 + 1, 'a', 'b', NULL) AS s",
            "timestamp_seconds(id * id * 7) AS at");
  }
}
