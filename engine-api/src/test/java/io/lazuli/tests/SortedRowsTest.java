package io.lazuli.tests;

import static org.assertj.core.api.Assertions.assertThat;

import io.lazuli.Row;
import io.lazuli.Session;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Random chains of the operators that keep a sort's order, some of them cached. */
class SortedRowsTest {
  private static final int CHAINS = 15;

  /** Each reads and returns the columns {@code n}, which falls, and {@code k}. */
  private static final List<String> STEPS =
      List.of(
          "SELECT * FROM %s WHERE k IN (SELECT id FROM range(6))",
          "SELECT * FROM %s WHERE k NOT IN (SELECT nullif(id, 9) FROM range(1))",
          "SELECT * FROM %s t WHERE EXISTS (SELECT 1 FROM range(6) r WHERE r.id >= t.k)",
          "SELECT * FROM %s t WHERE k = 0 OR EXISTS (SELECT 1 FROM range(9) r WHERE r.id = 6 DIV t.k)",
          "SELECT n, (SELECT count(*) FROM range(20) r WHERE r.id %% 7 = t.k) + k %% 3 AS k FROM %s t",
          "SELECT n * 2 AS n, k + (SELECT min(id) FROM range(3)) AS k FROM %s",
          "SELECT n, explode(array(k, 3)) AS k FROM %s",
          "SELECT n, v AS k FROM (SELECT *, 2L AS j FROM %s) UNPIVOT (v FOR name IN (k, j))",
          "SELECT * FROM %s LIMIT 50");

  @ParameterizedTest
  @EnumSource
  void theRowsStaySorted(Mode mode) {
    Random random = new Random(mode.ordinal());
    try (Session session = mode.open()) {
      for (int chain = 0; chain < CHAINS; chain++) {
        String sql = "SELECT -id AS n, id % 7 AS k FROM range(0, 60, 1, 3) ORDER BY id";
        for (int step = 0; step < 4; step++) {
          if (random.nextInt(4) == 0) {
            session.sql(sql).cache();
          }
          sql = STEPS.get(random.nextInt(STEPS.size())).formatted("(" + sql + ")");
        }
        assertThat(session.sql(sql).collect())
            .as(sql)
            .hasSizeGreaterThan(5)
            .isSortedAccordingTo(Comparator.comparingLong((Row row) -> row.getLong(0)).reversed());
        session.catalog().clearCache();
      }
    }
  }
}
