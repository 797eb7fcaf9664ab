package io.lazuli.spark.sql;

import static io.lazuli.spark.sql.Syntax.list;

import io.lazuli.errors.AnalysisException;
import io.lazuli.exec.backend.Backend;
import io.lazuli.planner.expr.AggregateCall;
import io.lazuli.planner.expr.And;
import io.lazuli.planner.expr.Attribute;
import io.lazuli.planner.expr.Call;
import io.lazuli.planner.expr.Case;
import io.lazuli.planner.expr.Coalesce;
import io.lazuli.planner.expr.Comparison;
import io.lazuli.planner.expr.Expression;
import io.lazuli.planner.expr.GetField;
import io.lazuli.planner.expr.InList;
import io.lazuli.planner.expr.IsNull;
import io.lazuli.planner.expr.Lambda;
import io.lazuli.planner.expr.Literal;
import io.lazuli.planner.expr.Not;
import io.lazuli.planner.expr.Or;
import io.lazuli.planner.expr.SortOrder;
import io.lazuli.planner.expr.Subquery;
import io.lazuli.planner.expr.Try;
import io.lazuli.planner.expr.WrittenCall;
import io.lazuli.planner.functions.framework.Coercion;
import io.lazuli.planner.plan.LogicalPlan;
import io.lazuli.types.AtomicType;
import io.lazuli.types.DataType;
import io.lazuli.types.StructField;
import io.lazuli.types.StructType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Writes expressions as SQL, with brackets around every operator. */
final class ExpressionSql {
  private final Function<LogicalPlan, String> subqueries;
  private final CallSql callSql = new CallSql(this);
  private final List<Call> calls = new ArrayList<>();
  private final Map<Attribute, Long> reads = new HashMap<>();
  private boolean hasGuardedPart;

  ExpressionSql(Function<LogicalPlan, String> subqueries) {
    this.subqueries = subqueries;
  }

  List<Call> calls() {
    return calls;
  }

  /** Whether an {@code AND}, an {@code OR} or an attempt has been written around what can fail. */
  boolean hasGuardedPart() {
    return hasGuardedPart;
  }

  /** How often the expressions that were written so far read some columns. */
  long reads(List<Attribute> columns) {
    return columns.stream().mapToLong(column -> reads.getOrDefault(column, 0L)).sum();
  }

  String of(List<? extends Expression> expressions) {
    return joined(expressions, ", ");
  }

  String joined(List<? extends Expression> expressions, String separator) {
    return expressions.stream().map(this::of).collect(Collectors.joining(separator));
  }

  String of(Expression expression) {
    List<Expression> children = expression.children();
    if (expression instanceof Attribute && expression.type() == AtomicType.VOID) {
      return "NULL"; // Spark would join a subquery to its outer rows by it, and find no match.
    } else if (expression instanceof Attribute column) {
      reads.merge(column, 1L, Long::sum);
      return Syntax.column(column);
    } else if (expression instanceof Literal literal) {
      return Syntax.literal(literal);
    } else if (expression instanceof Call call) {
      return call(call);
    } else if (expression instanceof Comparison comparison) {
      return comparison(comparison);
    } else if (expression instanceof And || expression instanceof Or) {
      return connective(children, expression instanceof And ? "AND" : "OR");
    } else if (expression instanceof Not) {
      return "(NOT " + of(children) + ")";
    } else if (expression instanceof IsNull) {
      return "(" + of(children) + " IS NULL)";
    } else if (expression instanceof InList in) {
      return "(" + of(in.value()) + " IN (" + of(in.candidates()) + "))";
    } else if (expression instanceof Case choice) {
      return choice(choice.conditions(), choice.results(), choice.otherwise());
    } else if (expression instanceof Coalesce) {
      return "coalesce(" + of(children) + ")";
    } else if (expression instanceof Try attempt) {
      hasGuardedPart = true;
      return GuardSql.attempt(attempt.child(), this);
    } else if (expression instanceof GetField get) {
      return field(get);
    } else if (expression instanceof Lambda lambda) {
      return (lambda.parameters().size() == 1 ? "%s -> %s" : "(%s) -> %s")
          .formatted(list(lambda.parameters(), Syntax::column), of(lambda.body()));
    } else if (expression instanceof Subquery subquery) {
      return subquery(subquery);
    } else if (expression instanceof AggregateCall call) {
      return new AggregateSql(this, call, "").text();
    }
    throw new IllegalStateException("An analysed plan cannot have this here: " + expression);
  }

  String connective(List<Expression> terms, String operator) {
    hasGuardedPart = hasGuardedPart || terms.stream().skip(1).anyMatch(Overtaking::canFail);
    return "(" + joined(terms, " " + operator + " ") + ")";
  }

  String order(SortOrder order) {
    return of(order.key())
        + (order.ascending() ? " ASC" : " DESC")
        + (order.nullsFirst() ? " NULLS FIRST" : " NULLS LAST");
  }

  String choice(List<Expression> conditions, List<Expression> results, Expression otherwise) {
    StringBuilder sql = new StringBuilder("CASE");
    for (int i = 0; i < conditions.size(); i++) {
      sql.append(" WHEN ").append(of(conditions.get(i)));
      sql.append(" THEN ").append(of(results.get(i)));
    }
    return sql + " ELSE " + of(otherwise) + " END";
  }

  private String comparison(Comparison comparison) {
    // The analyzer lets no query compare these, but a guard matches outer rows by their values.
    DataType type = comparison.left().type();
    if (!Coercion.isOrderable(type)) {
      throw Backend.refusal(
          "A subquery that needs guards and reads an outer column of type " + type.sql(),
          "it cannot join on that type. Make a column of the part that the subquery needs");
    }
    // As a join's key, NULL <=> NULL matches nothing on Spark unless it has a type.
    if (type == AtomicType.VOID && comparison.kind() == Comparison.Kind.NULL_SAFE_EQUAL) {
      return "(" + joined(comparison.children(), " IS NULL AND ") + " IS NULL)";
    }
    return "(" + joined(comparison.children(), " " + comparison.kind().symbol() + " ") + ")";
  }

  private String call(Call call) {
    if (WrittenCall.in(call) == null) {
      throw ownCode(call.name()).at(call.origin().describe());
    }
    calls.add(call);
    return callSql.of(call);
  }

  private String field(GetField get) {
    StructType struct = (StructType) get.child().type();
    String name = get.field().name();
    if (struct.fieldNames().stream().filter(name::equalsIgnoreCase).count() == 1) {
      return "(" + of(get.child()) + ")." + Syntax.name(name);
    }
    List<DataType> types = struct.fields().stream().map(StructField::dataType).toList();
    return Syntax.cast(of(get.child()), Syntax.numbered(types)) + ".f" + get.index();
  }

  private String subquery(Subquery subquery) {
    String rows = "(" + subqueries.apply((LogicalPlan) subquery.plan()) + ")";
    return switch (subquery.kind()) {
      case SCALAR -> rows;
      case EXISTS -> "(EXISTS " + rows + ")";
      case IN -> "((" + of(subquery.values()) + ") IN " + rows + ")";
    };
  }

  static AnalysisException ownCode(String function) {
    return Backend.refusal(
        "The function `" + function + "`", "its code is in this program, not on the cluster");
  }
}
