package io.lazuli.spark.files;

import io.lazuli.errors.DataException;
import io.lazuli.exec.backend.Backend;
import io.lazuli.spark.sql.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One pass on the cluster over the raw lines of text files, to find what Spark's readers would
 * misread without a word. A fact is an aggregate over each {@code line} of a file, which ends at LF
 * and keeps any CR.
 */
final class Survey {
  private final Source source;
  private final List<String> facts = new ArrayList<>();
  private final List<Consumer<String>> reactions = new ArrayList<>();

  Survey(Source source) {
    this.source = source;
  }

  /** The condition that a regular expression is found in the line. */
  static String has(String regex) {
    return "line RLIKE " + Syntax.string(regex);
  }

  static String anyLine(String condition) {
    return "bool_or(" + condition + ")";
  }

  /** The fact that the first of the lines that are counted meets a condition. */
  static String firstLine(String counted, String condition) {
    return "min(if(%1$s, place, NULL)) = min(if(%1$s AND %2$s, place, NULL))"
        .formatted(counted, condition);
  }

  /** Has {@link #run} call back with the first file of which a fact is true, if there is one. */
  void when(String fact, Consumer<String> reaction) {
    facts.add(fact);
    reactions.add(reaction);
  }

  void refuse(String fact, String what, String reason) {
    when(
        fact,
        file -> {
          throw Backend.refusal("Reading " + file + ", which has " + what + ",", reason);
        });
  }

  void requireUtf8() {
    when(
        anyLine("NOT is_valid_utf8(line)"),
        file -> {
          throw new DataException(
              "MALFORMED_CHARACTER_CODING", "The text is not UTF-8: " + file + ".");
        });
  }

  void run() {
    String query =
        """
        SELECT %s FROM (
          SELECT file, array(%s) AS facts FROM (
            SELECT input_file_name() AS file, value AS line,
              if(input_file_block_start() = 0, monotonically_increasing_id(), NULL) AS place
            FROM %s)
          GROUP BY file)""";
    List<String> firstFiles = new ArrayList<>();
    facts.forEach(fact -> firstFiles.add("min(if(facts[" + firstFiles.size() + "], file, NULL))"));
    String lines = source.lines(source.listing.paths());
    List<@Nullable String> files =
        source
            .cluster
            .collect(
                query.formatted(String.join(", ", firstFiles), String.join(", ", facts), lines))
            .get(0);
    for (int i = 0; i < files.size(); i++) {
      String file = files.get(i);
      if (file != null) {
        reactions.get(i).accept(ClusterPaths.of(file));
      }
    }
  }
}
