package io.lazuli.spark.sql;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** A part of Spark's optimizer that is turned off for the queries that it would get wrong. */
enum Workaround {
  /** It tests on one side of a join what it knows of the other, even a term that can fail. */
  NO_CONSTRAINTS("spark.sql.constraintPropagation.enabled", "false"),

  /** It computes a part that stands twice ahead of the whole, and so of its guards. */
  NO_COMMON_PARTS("spark.sql.subexpressionElimination.enabled", "false"),

  /** Spark 4.2 crashes when it moves a correlated subquery into a union (SPARK-59042). */
  NO_PROJECTION_INTO_UNION(
      "spark.sql.optimizer.excludedRules",
      "org.apache.spark.sql.catalyst.optimizer.PushProjectionThroughUnion");

  private final String key;
  private final String value;

  Workaround(String key, String value) {
    this.key = key;
    this.value = value;
  }

  static Map<String, String> addedTo(Map<String, String> settings, Set<Workaround> workarounds) {
    Map<String, String> changed = new HashMap<>(settings);
    workarounds.forEach(workaround -> changed.put(workaround.key, workaround.value));
    return changed;
  }
}
