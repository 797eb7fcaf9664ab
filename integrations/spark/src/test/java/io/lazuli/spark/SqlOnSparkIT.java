package io.lazuli.spark;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.lazuli.errors.AnalysisException;
import io.lazuli.planner.analyzer.FunctionEntry;
import io.lazuli.planner.sql.SqlParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The engine's SQL tests give the same answers on Spark, but for those that it refuses by name. */
class SqlOnSparkIT {
  /** For a part of each statement that is refused, a part of the refusal. */
  private static final Map<String, String> REFUSED = listed("refused-on-spark.txt");

  private static final Pattern QUERY = Pattern.compile("(--.*\n)*(SELECT|WITH) ");

  @AutoClose private final Twins twins = new Twins();

  @TestFactory
  Stream<DynamicContainer> scripts() throws IOException {
    return scriptsWith(this::check);
  }

  /** No step may be refused, or change an answer. All are tried with {@code allGuards}. */
  @TestFactory
  Stream<DynamicContainer> scriptsInSteps() throws IOException {
    return scriptsWith(
        (sql, inOrder) -> {
          boolean isSampled = GuardsOnSparkIT.ALL || sql.hashCode() % 16 == 0;
          if (isSampled && QUERY.matcher(sql).lookingAt() && refusalOf(sql).isEmpty()) {
            check(StepsOnSparkIT.inSteps(sql), false);
          }
        });
  }

  private Stream<DynamicContainer> scriptsWith(BiConsumer<String, Boolean> check)
      throws IOException {
    List<DynamicContainer> scripts = new ArrayList<>();
    try (Stream<Path> files =
        Files.list(SparkServer.ROOT.resolve("engine-api/src/test/resources/sql"))) {
      for (Path script : files.sorted().toList()) {
        Stream<DynamicTest> blocks =
            Arrays.stream(Files.readString(script).strip().split("\n\n+"))
                .map(
                    block ->
                        dynamicTest(
                            block.lines().findFirst().orElseThrow(), () -> run(block, check)));
        scripts.add(dynamicContainer(script.getFileName().toString(), blocks.onClose(this::reset)));
      }
    }
    return scripts.stream();
  }

  @TestFactory
  Stream<DynamicTest> examplesOfFunctions() {
    return FunctionEntry.all().stream()
        .flatMap(function -> function.examples().stream())
        .map(example -> "SELECT " + example.substring(0, example.lastIndexOf(" => ")))
        .map(sql -> dynamicTest(sql, () -> check(sql, false)));
  }

  @TestFactory
  Stream<DynamicTest> shapesThatHaveBrokenOtherEngines() throws IOException {
    Path file = SparkServer.ROOT.resolveSibling("shared/cases/queries.json");
    assumeTrue(Files.exists(file), file + " is absent");
    return Arrays.stream(new ObjectMapper().readValue(file.toFile(), JsonNode[].class))
        .map(
            shape ->
                dynamicTest(
                    shape.get("id").asText(),
                    () -> {
                      twins.both(
                          session ->
                              session.conf().set("timeZone", shape.path("timeZone").asText("UTC")));
                      check(shape.get("sql").asText(), shape.path("ordered").asBoolean());
                    }));
  }

  private void run(String block, BiConsumer<String, Boolean> check) {
    String[] parts = block.split("\n---- ", 2);
    if (parts.length == 2) {
      check.accept(parts[0], parts[1].startsWith("rows in order"));
    } else {
      twins.both(
          session -> SqlParser.split(block).forEach(statement -> session.sql(statement).collect()));
    }
  }

  private void check(String sql, boolean inOrder) {
    Optional<String> refusal = refusalOf(sql);
    if (refusal.isPresent()) {
      assertThatThrownBy(() -> twins.spark.sql(sql).collect())
          .isInstanceOf(AnalysisException.class)
          .hasMessageStartingWith("[" + Twins.REFUSED)
          .hasMessageContaining(refusal.get());
    } else {
      twins.assertAgree(session -> session.sql(sql), inOrder);
    }
  }

  private static Optional<String> refusalOf(String sql) {
    return REFUSED.keySet().stream().filter(sql::contains).findFirst().map(REFUSED::get);
  }

  private void reset() {
    twins.both(
        session -> {
          session.catalog().listTables().forEach(session.catalog()::dropTempView);
          session.sql("RESET");
        });
  }

  private static Map<String, String> listed(String file) {
    try (Stream<String> lines =
        Files.lines(
            SparkServer.ROOT.resolve("integrations/spark/src/test/resources").resolve(file))) {
      return lines
          .filter(line -> !line.isEmpty() && !line.startsWith("#"))
          .map(line -> line.split(" => ", 2))
          .collect(Collectors.toMap(parts -> parts[0], parts -> parts[1]));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
