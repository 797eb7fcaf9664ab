package io.lazuli.spark.sql;

import static io.lazuli.spark.sql.Selects.as;
import static io.lazuli.spark.sql.Selects.fieldsOf;
import static io.lazuli.spark.sql.Selects.fromQuery;
import static io.lazuli.spark.sql.Selects.items;
import static io.lazuli.spark.sql.Selects.names;
import static io.lazuli.spark.sql.Selects.select;
import static io.lazuli.spark.sql.Syntax.list;

import io.lazuli.exec.backend.Backend;
import io.lazuli.planner.expr.Attribute;
import io.lazuli.planner.plan.Join;
import io.lazuli.planner.plan.JoinHint;
import io.lazuli.planner.plan.JoinType;
import io.lazuli.types.DataType;
import java.util.List;
import java.util.stream.Stream;

/** Writes a join, given the SQL of its inputs and its condition. */
final class JoinSql {
  private JoinSql() {}

  static String of(Join join, ConditionSql.JoinParts parts, boolean lateral) {
    // An inner join's random terms have become a filter.
    if (!join.condition().isDeterministic()) {
      throw Backend.refusal(
          "A random value in the condition of an outer, semi or anti join, or in the correlation of a subquery that needs guards,",
          "it takes none in a join. Make it a column of one side first");
    }
    if (isSubquery(join)) {
      return asSubquery(
          join, parts.left(), fromQuery(parts.right()) + " WHERE " + parts.condition());
    }
    return "SELECT %s%s%s FROM (%s) l %s JOIN %s(%s) r ON %s"
        .formatted(
            hint(join.leftHint(), "l"),
            hint(join.rightHint(), "r"),
            items(names(join.output())),
            parts.left(),
            join.type(),
            lateral ? "LATERAL " : "",
            parts.right(),
            parts.condition());
  }

  /** Spark's SQL cannot name the joins that subqueries become, but makes them of a plain one. */
  static boolean isSubquery(Join join) {
    return join.type() == JoinType.MARK || join.type() == JoinType.SINGLE;
  }

  private static String asSubquery(Join join, String left, String matches) {
    Stream<String> kept = names(join.left().output());
    Attribute mark = join.mark();
    if (mark != null) {
      String exists = as("EXISTS (SELECT 1" + matches + ")", mark);
      return select(Stream.concat(kept, Stream.of(exists))) + fromQuery(left);
    }
    List<Attribute> added = join.right().output();
    DataType fields = Syntax.numbered(added.stream().map(Attribute::type).toList());
    String row = Syntax.cast("struct(" + list(added, Syntax::column) + ")", fields);
    String single = "(SELECT " + row + matches + ") AS single";
    return select(
            Stream.concat(
                names(join.left().output()), fieldsOf(added).map(field -> "single." + field)))
        + fromQuery(select(Stream.concat(kept, Stream.of(single))) + fromQuery(left));
  }

  private static String hint(JoinHint hint, String side) {
    return hint == JoinHint.NONE ? "" : "/*+ " + hint + "(" + side + ") */ ";
  }
}
