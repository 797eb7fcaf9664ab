package io.lazuli.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.lazuli.Row;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Each term that fails for the row {@code ('text', 'x', 0)}, in each place where something else
 * removes that row first. The property {@code lazuli.spark.allGuards} tries every pair.
 */
class GuardsOnSparkIT {
  static final boolean ALL = Boolean.getBoolean("lazuli.spark.allGuards");

  private static final List<String> TERMS =
      List.of(
          "CAST(c.code AS INT) > 1",
          "c.code BETWEEN 2 AND 5",
          "6 / c.n > 2",
          "2147483646 - c.n + 2 < 2147483646",
          "(c.n = 2 AND c.kind = 'no' OR CAST(c.code AS INT) = 2 AND c.kind > '')",
          "IF(c.n = 0, raise_error('no'), c.n > 2)",
          "CAST(c.code AS INT) IN (SELECT id FROM items)",
          "6 DIV c.n NOT IN (SELECT id FROM items)",
          "(SELECT t.v FROM twice t WHERE t.kind = c.kind) > 0",
          "EXISTS (SELECT 1 FROM items x WHERE x.id = 6 / c.n)");

  private static final List<String> PLACES =
      """
      SELECT c.n FROM codes c JOIN items i ON c.kind = i.kind WHERE $
      SELECT c.n FROM codes c JOIN items i ON c.kind = i.kind AND $
      SELECT c.n FROM codes c, kinds k, items i WHERE c.kind = k.kind AND k.kind = i.kind AND $
      SELECT c.n, id FROM items i LEFT JOIN codes c ON c.kind = i.kind AND $
      SELECT c.n, id FROM codes c LEFT JOIN items i ON c.kind = i.kind AND $
      SELECT c.n, id FROM codes c FULL JOIN items i ON c.kind = i.kind AND $
      SELECT c.n FROM codes c SEMI JOIN items i ON c.kind = i.kind AND $
      SELECT id FROM items i ANTI JOIN codes c ON c.kind = i.kind AND $
      SELECT c.n FROM codes c LEFT JOIN items i ON c.kind = i.kind WHERE id > 0 AND $
      SELECT c.n FROM codes c WHERE c.kind IN (SELECT kind FROM items) AND $
      SELECT c.n FROM codes c WHERE NOT EXISTS (SELECT 1 FROM kinds k WHERE k.kind = c.kind AND NOT digits) AND $
      SELECT c.n FROM codes c WHERE c.kind = 'num' AND $
      SELECT c.n FROM codes c WHERE (c.kind = 'text' OR $) AND c.n >= 0
      SELECT n FROM (SELECT c.n, $ AS ok FROM codes c JOIN items i ON c.kind = i.kind) WHERE ok
      SELECT n FROM (SELECT c.n, $ AS ok FROM codes c JOIN items i ON c.kind = i.kind) JOIN kinds ON ok = digits
      SELECT c.n FROM (SELECT * FROM codes SEMI JOIN items USING (kind) UNION ALL SELECT 'num', '2', 3) c WHERE $
      SELECT c.n FROM (SELECT DISTINCT kind, code, n FROM codes JOIN items USING (kind)) c WHERE $
      SELECT c.n FROM (SELECT kind, code, n, max(length(kind)) AS m FROM codes GROUP BY ALL) c WHERE m = 3 AND $
      SELECT c.n FROM (SELECT *, max(length(kind)) OVER (PARTITION BY kind, code, n) AS m FROM codes) c WHERE m = 3 AND $
      SELECT c.n FROM (SELECT *, explode(array_repeat(1, n)) FROM codes) c WHERE $
      SELECT c.n FROM (SELECT * FROM (SELECT * FROM VALUES ('num', '2', 3) AS t(kind, code, n) UNION ALL SELECT * FROM good) c WHERE $) c JOIN codes USING (code, n)
      SELECT id, v FROM items i, LATERAL (SELECT c.n AS v FROM codes c WHERE c.kind = i.kind AND $)
      SELECT id, (SELECT count(*) FROM codes c WHERE c.kind = i.kind AND $) FROM items i
      SELECT (SELECT count(*) FROM codes c JOIN items i ON c.kind = i.kind WHERE $)
      WITH RECURSIVE r(kind, d) AS (SELECT 'num', 1 UNION ALL SELECT c.kind, d + 1 FROM r JOIN codes c ON r.kind = c.kind WHERE d < 3 AND $) SELECT * FROM r
      """
          .lines()
          .toList();

  @AutoClose private final Twins twins = new Twins();

  @BeforeEach
  void writeTables(@TempDir Path folder) {
    Map.of(
            "codes", "('num', '1', 2), ('num', '2', 3), ('text', 'x', 0) AS t(kind, code, n)",
            "good", "('num', '1', 2), ('num', '2', 3) AS t(kind, code, n)",
            "items", "('num', 1), ('num', 2) AS t(kind, id)",
            "kinds", "('num', true), ('text', false) AS t(kind, digits)",
            "twice", "('num', 1), ('text', 1), ('text', 2) AS t(kind, v)")
        .forEach(
            (name, rows) -> {
              String path = folder.resolve(name).toString();
              twins.here.sql("SELECT * FROM VALUES " + rows).write().parquet(path);
              twins.both(session -> session.read().parquet(path).createTempView(name));
            });
  }

  @TestFactory
  Stream<DynamicTest> aGuardedTermRaisesNoError() {
    List<String> queries = new ArrayList<>();
    for (int place = 0; place < PLACES.size(); place++) {
      for (int term = 0; term < TERMS.size(); term++) {
        if (ALL || term == place % TERMS.size()) {
          queries.add(PLACES.get(place).replace("$", TERMS.get(term)));
        }
      }
    }
    return queries.stream().map(sql -> dynamicTest(sql, () -> assertSameAnswer(sql)));
  }

  @Test
  void aSubqueryInARecursionsStepIsGuarded() {
    String sql = PLACES.get(PLACES.size() - 1).replace("$", TERMS.get(TERMS.size() - 1));
    assertSameAnswer(sql);
    assertSameAnswer("SELECT (SELECT count(*) FROM (" + sql + "))");
  }

  @Test
  void aRowThatPassesItsGuardsStillRaises() {
    for (String join :
        List.of(
            "JOIN codes c ON i.kind <> c.kind WHERE",
            "LEFT JOIN codes c ON i.kind <> c.kind AND")) {
      assertThatThrownBy(
              () -> twins.spark.sql("SELECT n FROM items i " + join + " 6 / n > 2").collect())
          .hasMessageStartingWith("[DIVIDE_BY_ZERO]");
    }
  }

  @Test
  void aKeyInARecursionsStepIsGuarded() {
    for (String join : List.of("JOIN codes c ON", ", codes c WHERE")) {
      String sql =
          "WITH RECURSIVE r(kind, d) AS (SELECT 'num', 1 UNION ALL SELECT c.kind, d + 1 FROM r %s r.kind = c.kind AND d = c.code) SELECT * FROM r"
              .formatted(join);
      assertSameAnswer(sql);
      assertSameAnswer("SELECT (SELECT count(*) FROM (" + sql + "))");
    }
  }

  private void assertSameAnswer(String sql) {
    List<Row> expected = twins.here.sql(sql).collect();
    assertThat(twins.spark.sql(sql).collect()).containsExactlyInAnyOrderElementsOf(expected);
  }
}
