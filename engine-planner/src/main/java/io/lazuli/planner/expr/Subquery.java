package io.lazuli.planner.expr;

import io.lazuli.types.AtomicType;
import io.lazuli.types.DataType;
import java.util.List;
import java.util.Set;

/**
 * A query used as a value. The optimizer turns every one into a join.
 *
 * @param values for {@code IN}, what is sought: one for each column of the plan, and of its type
 * @param correlated the columns of enclosing queries that the plan reads, at any depth
 */
public record Subquery(
    Kind kind, Relation plan, List<Expression> values, List<Attribute> correlated)
    implements Expression {
  /** How the rows become a value. */
  public enum Kind {
    SCALAR,
    EXISTS,
    IN
  }

  @Override
  public DataType type() {
    return kind == Kind.SCALAR ? plan.output().get(0).type() : AtomicType.BOOLEAN;
  }

  @Override
  public List<Expression> children() {
    return values;
  }

  @Override
  public Expression withChildren(List<Expression> children) {
    return new Subquery(kind, plan, children, correlated);
  }

  /** The same subquery over a plan with the same columns. */
  public Subquery withPlan(Relation rewritten) {
    return rewritten == plan ? this : new Subquery(kind, rewritten, values, correlated);
  }

  @Override
  public void addReferences(Set<Attribute> references) {
    Expression.super.addReferences(references);
    references.addAll(correlated);
  }
}
