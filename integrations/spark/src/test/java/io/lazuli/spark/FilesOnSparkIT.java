package io.lazuli.spark;

import static io.lazuli.Functions.col;
import static io.lazuli.Functions.lit;
import static io.lazuli.spark.SessionOnSparkIT.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lazuli.DataFrame;
import io.lazuli.DataFrameReader;
import io.lazuli.Row;
import io.lazuli.Session;
import io.lazuli.errors.DataException;
import io.lazuli.exec.files.Manifest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files on the cluster are read with our defaults, and no write promises more than it keeps. */
class FilesOnSparkIT {
  @AutoClose private final Twins twins = new Twins();
  private final Session spark = twins.spark;
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "zip,note,n\n007,\"two\nlines, \"\"quoted\"\" \\\",1\n123,\"\",NA\n456,,3000000000\n",
        "\uFEFFday;at;ok;x\r\n2024-02-29;2024-01-01 10:00:00;true;1.5\r\n;;;\r\n2023-01-01;;false;2\r\n",
        "\uFEFF1\t2.5\ta\n3\t4e2\tNULL\n\n5\tNULL\tb\n",
        "country, n, n\nNA, 1, NA\nDE, 2, 4\n",
        "n,s\r\n1,\"x\r\n\r\ny\"\r\n\r\n2,\r\n3,\"\"\r\n4,\"p\nq\"\n",
        "n,s,\n\"1\",\"NA\",\r\n\"NA\",\"hello\",\n\"\",\"\",\n   \n",
        "day,x\n2024-01-01,10000000000000.01\n2024-02-30,90071992547409.93\n2024-03-01,99999999999999.98\n"
      })
  void csvIsReadByOurRules(String text) {
    write("a b[1].csv", text);
    twins.assertSameRows(session -> session.read().csv(folder.toString()));
    assertThat(spark.read().csv(folder.toString()).inputFiles()).hasSize(1);
  }

  @Test
  void aFileThatTwoPathsMatchIsNotReadJustOnce() {
    String first = write("1.csv", "n\n1\n");
    String second = write("2.csv", "n\n2\n");
    twins.assertSameRows(session -> session.read().csv(first, second));
    assertThat(twins.here.read().csv(first, folder.toString()).count()).isEqualTo(3);
    assertRefused("match the same file", () -> spark.read().csv(first, folder.toString()));
    assertRefused("match the same file", () -> spark.read().csv(first, first));
  }

  @Test
  void aFirstFileWithoutRecordsIsPassedOver() {
    write("csv/0.csv", "");
    write("csv/1.csv", "\n");
    write("csv/2.csv", "a,b\n1,x\n");
    twins.assertSameRows(session -> session.read().csv(path("csv")));
    twins.assertSameRows(session -> session.read().schema("a INT, b STRING").csv(path("csv")));
    write("json/0.json", "[]\n");
    write("json/1.json", "[\n {\"z\": 1, \"a\": 2}\n]\n");
    twins.assertSameRows(session -> session.read().json(path("json")));
    String late = write("late.csv", "\n".repeat(1000) + "a\n1\n");
    assertRefused("lines above its header", () -> spark.read().schema("a INT").csv(late));
  }

  @Test
  void veryLongLinesPassTheSurvey() {
    String csv = write("a.csv", "a,b\n1,\"" + "x\"\"y,".repeat(50_000) + "\"\n");
    twins.assertSameRows(session -> session.read().csv(csv));
    String json =
        write(
            "a.json",
            "{\"a\": \"%s\", \"b\": [%s2]}\n"
                .formatted("x\\\"".repeat(50_000), "1.5,".repeat(50_000)));
    twins.assertSameRows(session -> session.read().json(json));
  }

  @Test
  void aFolderHasItsColumnsHoweverItIsSpelt() {
    write("t %41/k=a b/1.csv", "a\n1\n");
    write("t %41/k=50%25/1.csv", "a\n2\n");
    for (String path : List.of(path("t %41") + "/", "file://" + path("t %41"), path("t*"))) {
      assertThat(spark.read().csv(path).collect())
          .containsExactlyInAnyOrder(Row.of(1, "a b"), Row.of(2, "50%"));
    }
    write("other/k=c/1.csv", "a\n3\n");
    assertRefused("not all in one tree", () -> spark.read().csv(path("t %41"), path("other")));
  }

  @Test
  void csvTypesHoldForRowsFarFromTheStart() {
    String path = write("late.csv", "a,b,c\n" + "111,2,3\n".repeat(3000) + "007,2.5,x\n");
    assertThat(spark.read().csv(path).toString()).isEqualTo("[a: string, b: double, c: string]");
    twins.assertSameRows(session -> session.read().csv(path).distinct());
  }

  @Test
  void csvTakesASchemaAndOptions() {
    String path =
        write("a.csv", "n,day,at\n1,31/01/2024,2024-01-01 00:00:00\n-,-,-\nx,01/02/2024,-\n");
    Function<Session, DataFrameReader> reader =
        session ->
            session
                .read()
                .schema("day DATE, at TIMESTAMP, n INT")
                .options(
                    Map.of("dateFormat", "dd/MM/yyyy", "nullValue", "-", "timeZone", "Asia/Tokyo"));
    twins.assertSameRows(
        session -> reader.apply(session).option("mode", "DROPMALFORMED").csv(path));
    assertThatThrownBy(() -> reader.apply(spark).csv(path).collect())
        .isInstanceOf(DataException.class)
        .hasMessageContaining("'x'");
  }

  @Test
  void csvThatSparkWouldMisreadIsAnError() {
    String ragged = write("ragged.csv", "a,b\n1,2\n3,4,5\n");
    assertThatThrownBy(() -> spark.read().schema("a INT, b INT").csv(ragged).select("a").collect())
        .isInstanceOf(DataException.class)
        .hasMessageContainingAll("3,4,5", "ragged.csv");
    String[] swapped = {write("1.csv", "a,b\n1,2\n"), write("2.csv", "b,a\n3,4\n")};
    assertRefused("2.csv, which has another header", () -> spark.read().csv(swapped));
    String words = write("words.csv", "n,s\n1,\"NA\"\nNA,NA\n2,hello\n");
    assertRefused("[NA] in the CSV column `s`", () -> spark.read().csv(words));
    assertRefused("escapeFormulas", () -> spark.read().option("escapeFormulas", true).csv(words));
    assertRefused(
        "decimalSeparator", () -> spark.read().schema("n INT").decimalSeparator(',').csv(words));
    assertRefused("windows-1252", () -> spark.read().option("encoding", "windows-1252").csv(words));
    String year = write("year.csv", "a,b\n2024,x\n");
    for (String schema : List.of("a DATE", "b INT, c STRING")) {
      assertThat(twins.assertAgree(session -> session.read().schema(schema).csv(year), false))
          .isNull();
    }
    String commas = write("commas.csv", "a;b\n1,5;x\n2,25;y\n");
    assertRefused("'1,5' in the CSV column `a`", () -> spark.read().csv(commas));
    String titled = write("titled.csv", "Monthly report\n\na,b,c\n1,2,3\n4,5,6\n");
    assertRefused("lines above its header", () -> spark.read().csv(titled));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"z\": 1, \"s\": \"} { 0.12345678901234567890\", \"big\": 12345678901234567890, \"a\": {\"y\": [{\"q\": 1.5, \"b\": null}], \"c\": true}}\n{\"m\": \"007\", \"z\": 2}\n",
        "[\n {\"z\": 1,\n  \"a\": \"x\"},\n {\"z\": 2}\n]\n"
      })
  void jsonKeepsItsFieldsInOrder(String text) {
    String path = write("a.json", text);
    twins.assertSameRows(session -> session.read().option("multiLine", true).json(path));
    twins.assertSameRows(session -> session.read().schema("z DOUBLE").json(path));
  }

  @Test
  void jsonThatSparkWouldMisreadIsAnError() {
    String broken = write("broken.json", "{\"a\": 1}\n{\"a\": oops}\n");
    assertThatThrownBy(() -> spark.read().schema("a INT").json(broken).collect())
        .isInstanceOf(DataException.class);
    String documents = write("documents.json", "{\n\"a\": 1}\n{\n\"a\": 2}\n");
    assertRefused("objects that span lines", () -> spark.read().json(documents));
    Map.of(
            "{\"a\": 1} {\"a\": 2}\n", "several JSON values",
            "[{\"a\": 1},\n{\"a\": 2}]\n[{\"a\": 3}]\n", "outside one array",
            "{\"a\": 1}\n{\"A\": 2}\n", "letter case",
            "{\"a\": 0.1234567890123456789}\n", "too long for a DOUBLE")
        .forEach(
            (text, name) -> assertRefused(name, () -> spark.read().json(write("odd.json", text))));
    String numbers = write("numbers.json", "{\"small\": 200, \"at\": 1700000000000}\n");
    assertRefused("for a TIMESTAMP", () -> spark.read().schema("at TIMESTAMP").json(numbers));
    assertRefused("PERMISSIVE", () -> spark.read().option("mode", "PERMISSIVE").json(numbers));
    assertThatThrownBy(() -> spark.read().schema("small TINYINT").json(numbers).collect())
        .hasMessageContaining("200");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "json", "text"})
  void bytesThatAreNotUtf8AreAnError(String format) throws IOException {
    String line = format.equals("json") ? "{\"a\": \"%s\"}\n" : "%s\n";
    Path file = folder.resolve("latin");
    Files.writeString(
        file,
        line.formatted("a").repeat(2000) + line.formatted("café au lait"),
        StandardCharsets.ISO_8859_1);
    assertThatThrownBy(
            () -> spark.read().format(format).schema("a STRING").load(file.toString()).collect())
        .hasMessageStartingWith("[MALFORMED_CHARACTER_CODING]");
  }

  @Test
  void rowsOfNullsSurviveInCsv() {
    String rows = "SELECT nullif(int(id), 0) AS n, nullif(string(id), '0') AS s FROM range(2)";
    spark.sql(rows).write().csv(path("both"));
    spark.sql(rows).select("n").write().csv(path("number"));
    twins.both(
        session -> {
          assertThat(session.read().csv(path("both")).count()).isEqualTo(2);
          assertThat(session.read().csv(path("number")).collect(Integer.class))
              .containsExactlyInAnyOrder(null, 1);
        });
    assertThatThrownBy(() -> spark.sql(rows).select("s").write().csv(path("text")))
        .hasMessageContaining("a null in `s`");
  }

  @Test
  void aTableThatWeWroteKeepsItsFolderColumns() {
    DataFrame rows =
        twins.here.sql(
            "SELECT 1 AS a, '12' AS code, true AS ok, TIMESTAMP '2024-01-01 00:00:00Z' AS at");
    rows.write().partitionBy("code", "ok", "at").parquet(path("t"));
    for (String part : List.of("t", "t/code=12", "t/code=*/ok=*")) {
      twins.assertSameRows(session -> session.read().parquet(path(part)));
    }
    spark
        .read()
        .parquet(path("t"))
        .withConfig("timeZone", "Asia/Tokyo")
        .write()
        .mode("append")
        .partitionBy("code", "OK", "at")
        .parquet(path("t"));
    twins.both(
        session ->
            assertThat(session.read().parquet(path("t")).collect())
                .containsExactly(rows.first(), rows.first()));
    twins.here.sql("SELECT 1 AS a, '' AS code").write().partitionBy("code").parquet(path("empty"));
    assertRefused("the empty string", () -> spark.read().parquet(path("empty")));
  }

  @Test
  void soDoesOneThatSparkWrote() {
    DataFrame rows =
        spark
            .sql("SELECT 1 AS a, '12' AS code, true AS ok, 5L AS n, 1.50 AS price")
            .withConfig("remote.allowOverwrite", true);
    String[] columns = {"code", "ok", "n", "price"};
    rows.withColumn("code", lit(12)).write().partitionBy(columns).parquet(path("t"));
    rows.write().mode("overwrite").partitionBy(columns).parquet(path("t"));
    rows.write().mode("append").partitionBy(columns).parquet(path("t"));
    assertThatThrownBy(
            () ->
                rows.withColumn("n", lit("x"))
                    .write()
                    .mode("append")
                    .partitionBy(columns)
                    .parquet(path("t")))
        .hasMessageStartingWith("[CANNOT_MERGE_SCHEMAS] `n` is BIGINT");
    DataFrame table = spark.read().parquet(path("t"));
    assertThat(table.toString()).isEqualTo(rows.toString());
    assertThat(table.collect()).containsExactly(rows.first(), rows.first());
    assertThat(twins.here.read().parquet(path("t")).count()).isEqualTo(2);
  }

  @Test
  void soDoesOneThatWeWroteIntoAPartitionFolder() {
    DataFrame rows = twins.here.sql("SELECT 1 AS a, '12' AS code");
    rows.write().partitionBy("code").parquet(path("lake/day=1"));
    twins.assertSameRows(session -> session.read().parquet(path("lake/day=1")));
    twins.assertSameRows(session -> session.read().parquet(path("lake")));
    spark.sql("SELECT 1 AS a, '12' AS code").write().partitionBy("code").parquet(path("its/day=1"));
    assertThat(spark.read().parquet(path("its")).collect()).containsExactly(Row.of(1, 1, "12"));
  }

  @Test
  void aTableWithAnUnfinishedWriteIsRefused() throws IOException {
    twins.here.range(0, 1, 1, 1).write().parquet(path("t"));
    String file =
        Path.of(twins.here.read().parquet(path("t")).inputFiles()[0]).getFileName().toString();
    Files.write(
        folder.resolve("t").resolve(Manifest.PATH),
        Manifest.of(Map.of(), Set.of(), Set.of(file)).bytes());
    assertRefused("a write has not finished", () -> spark.read().parquet(path("t")));
  }

  @Test
  void aTermOnAFolderStaysBehindItsGuards() {
    twins.here.range(3).selectExpr("id", "id AS k").write().partitionBy("k").parquet(path("t"));
    for (String condition :
        List.of("id > 0 AND 2 DIV k = 1", "(id > 0 AND 2 DIV k = 1) OR k = 7")) {
      assertThat(spark.read().parquet(path("t")).filter(condition).collect())
          .containsExactly(Row.of(2L, 2L));
    }
    assertThatThrownBy(
            () -> spark.read().parquet(path("t")).filter("id < 9 AND 2 DIV k = 1").count())
        .hasMessageContaining("DIVIDE_BY_ZERO");
  }

  @Test
  void noFileIsPassedOverOrMistaken() {
    write("a1.csv", "a\n1\n");
    String brackets = write("a[1].csv", "a\n2\n");
    assertThat(spark.read().csv(brackets).collect(Integer.class)).containsExactly(2);
    write("k=1/a.csv", "a,k\n3,4\n");
    assertRefused("not all in one tree", () -> spark.read().csv(folder.toString()));
    assertRefused("`k`, which is both", () -> spark.read().csv(path("k=*")));
  }

  @Test
  void aWriteIsCheckedByOurRulesFirst() {
    DataFrame rows =
        spark.sql("SELECT 1 AS a, X'01' AS b").withConfig("remote.allowOverwrite", true);
    assertThatThrownBy(() -> rows.write().csv(path("out"))).hasMessageContaining("base64");
    assertThatThrownBy(() -> rows.write().compression("lzo").parquet(path("out")))
        .hasMessageStartingWith("[INVALID_OPTION_VALUE]");
    assertThat(folder).isEmptyDirectory();
    rows.write().parquet(path("out"));
    assertThatThrownBy(() -> rows.write().mode("append").partitionBy("a").parquet(path("out")))
        .hasMessageStartingWith("[CONFLICTING_PARTITION_COLUMN_NAMES]");
    String other = write("out/thesis.docx", "years of work");
    assertThatThrownBy(() -> rows.write().mode("overwrite").parquet(path("out")))
        .hasMessageContaining("would delete thesis.docx");
    assertThat(Path.of(other)).exists();
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "json"})
  void textFormatsAreWrittenWithoutLoss(String format) {
    String schema = "s STRING, at TIMESTAMP, day DATE, x DOUBLE";
    List<Row> rows =
        List.of(
            Row.of(
                " a \"b\",\n\\ ",
                Instant.parse("2024-01-01T00:00:00.000001Z"),
                LocalDate.of(2024, 2, 29),
                0.1),
            Row.of("", null, null, 1e300),
            Row.of(null, null, null, -1.0));
    twins.both(
        session ->
            session
                .createDataFrame(rows, schema)
                .write()
                .format(format)
                .save(path(session == spark ? "spark" : "here")));
    for (String writer : List.of("here", "spark")) {
      twins.both(
          session ->
              assertThat(session.read().format(format).schema(schema).load(path(writer)).collect())
                  .containsExactlyInAnyOrderElementsOf(rows));
    }
  }

  @Test
  void linesOfTextGoBothWays() {
    spark.createDataFrame(List.of("a, b", "", "é"), String.class).write().text(path("lines"));
    twins.both(
        session ->
            assertThat(session.read().text(path("lines")).collect(String.class))
                .containsExactlyInAnyOrder("a, b", "", "é"));
  }

  @Test
  void formatsThatSparkLacksOrTypesOtherwiseAreRefused() {
    assertRefused("Reading arrow", () -> spark.read().format("arrow").load(path("a")));
    assertRefused("Writing arrow", () -> spark.range(1).write().arrow(path("a")));
    assertRefused("Reading jdbc", () -> spark.read().jdbc("jdbc:none:", "t", new Properties()));
  }

  @Test
  void anEmptyFolderNameIsAnErrorRatherThanNull() {
    assertThatThrownBy(
            () -> spark.sql("SELECT 1 AS a, '' AS b").write().partitionBy("b").parquet(path("out")))
        .hasMessageContaining("the empty string in `b`");
  }

  @Test
  void foldersGiveTheSameColumnsWhoeverWroteThem() {
    String rows =
        "SELECT id, '00' || id AS code, DATE '2024-01-01' + int(id) AS day, nullif(int(id), 0) AS n FROM range(3)";
    twins.here.sql(rows).write().partitionBy("code", "day", "n").parquet(path("here"));
    spark.sql(rows).write().partitionBy("code", "day", "n").parquet(path("spark"));
    for (String name : List.of("here", "spark")) {
      assertThat(spark.read().parquet(path(name)).collect())
          .containsExactlyInAnyOrderElementsOf(twins.here.sql(rows).collect());
      assertThat(twins.here.read().parquet(path(name)).collect())
          .containsExactlyInAnyOrderElementsOf(twins.here.sql(rows).collect());
    }
    assertThat(spark.read().parquet(path("spark")).filter("n = 2").explainString("stages"))
        .containsPattern("PartitionFilters: .*= 2");
  }

  @Test
  void subfoldersAreReadAndTheirColumnsMerged() {
    spark.sql("SELECT 1 AS a").write().parquet(path("all/one"));
    spark.sql("SELECT 2 AS a, 'x' AS b").write().parquet(path("all/two/deeper"));
    assertThat(spark.sql("SELECT * FROM parquet.`" + path("all") + "`").collect())
        .containsExactlyInAnyOrder(Row.of(1, null), Row.of(2, "x"));
  }

  @Test
  void theClusterResolvesAPath() {
    spark.range(2).write().mode("overwrite").parquet("file://" + path("uri"));
    assertThatThrownBy(() -> spark.read().parquet("no-such-folder"))
        .hasMessageStartingWith("[PATH_NOT_FOUND]")
        .hasMessageNotContaining(Path.of("no-such-folder").toAbsolutePath().toString());
  }

  @Test
  void rowsKeepTheirOrderInPartitionFolders() {
    spark
        .range(0, 6, 1, 1)
        .selectExpr("id", "id % 2 AS k")
        .sortWithinPartitions(col("id").desc())
        .write()
        .partitionBy("k")
        .parquet(path("out"));
    assertThat(twins.here.read().parquet(path("out/k=0")).collect(Long.class))
        .containsExactly(4L, 2L, 0L);
  }

  @Test
  void aChangedFileIsNotReadFromTheCache() {
    String path = write("a.csv", "a\n1\n");
    spark.read().csv(path).cache().count();
    assertThat(spark.read().csv(path).isCached()).isTrue();
    assertThat(spark.read().csv(path).explainString("simple")).contains("InMemoryTableScan");
    write("a.csv", "a\n22\n");
    assertThat(spark.read().csv(path).collect(Integer.class)).containsExactly(22);
  }

  @Test
  void overwritingIsRefusedUnlessAllowed() {
    String path = path("out");
    spark.range(1).write().mode("overwrite").parquet(path);
    assertThatThrownBy(() -> spark.range(9).write().parquet(path))
        .hasMessageStartingWith("[PATH_ALREADY_EXISTS]");
    assertRefused(
        "An atomic overwrite", () -> spark.range(9).write().mode("overwrite").parquet(path));
    spark.range(9).write().mode("ignore").parquet(path);
    spark.range(2).write().mode("append").option("compression", "zstd").parquet(path);
    assertThat(spark.read().parquet(path).count()).isEqualTo(3);

    spark.conf().set("remote.allowOverwrite", true);
    assertRefused(
        "a query that reads it",
        () -> spark.read().parquet(path + "/*.parquet").write().mode("overwrite").parquet(path));
    spark.read().parquet(path).write().mode("overwrite").parquet(path("new"));
    assertThat(spark.read().parquet(path).count()).isEqualTo(3);
    spark.range(5).write().mode("overwrite").parquet(path);
    assertThat(spark.read().parquet(path).count()).isEqualTo(5);
  }

  @Test
  void ourWritersOwnPromisesAreRefusedBeforeAnythingIsWritten() {
    DataFrame rows = spark.range(1);
    assertRefused("writeId", () -> rows.write().writeId("once").parquet(path("out")));
    assertRefused("singleFile", () -> rows.write().singleFile().parquet(path("out")));
    assertRefused("targetFileSize", () -> rows.write().targetFileSize(1000).parquet(path("out")));
    assertThat(folder).isEmptyDirectory();
  }

  private String path(String name) {
    return folder.resolve(name).toString();
  }

  private String write(String name, String text) {
    try {
      Path file = folder.resolve(name);
      Files.createDirectories(file.getParent());
      return Files.writeString(file, text).toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
