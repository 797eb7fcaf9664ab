package io.lazuli.spark.sql;

import io.lazuli.planner.expr.And;
import io.lazuli.planner.expr.Attribute;
import io.lazuli.planner.expr.Call;
import io.lazuli.planner.expr.Comparison;
import io.lazuli.planner.expr.Expression;
import io.lazuli.planner.expr.Routine;
import io.lazuli.planner.expr.Subquery;
import io.lazuli.planner.expr.Try;
import io.lazuli.planner.expr.WrittenCall;
import io.lazuli.planner.optimizer.rule.Plans;
import io.lazuli.planner.plan.Aggregate;
import io.lazuli.planner.plan.Assignment;
import io.lazuli.planner.plan.Filter;
import io.lazuli.planner.plan.Generate;
import io.lazuli.planner.plan.Join;
import io.lazuli.planner.plan.JoinType;
import io.lazuli.planner.plan.Limit;
import io.lazuli.planner.plan.LogicalPlan;
import io.lazuli.planner.plan.Project;
import io.lazuli.planner.plan.RecursiveUnion;
import io.lazuli.planner.plan.Scan;
import io.lazuli.planner.plan.UnaryPlan;
import io.lazuli.planner.plan.Union;
import io.lazuli.planner.plan.Window;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Tells which terms of a condition Spark might test too early. Its optimizer moves each term as far
 * down as its columns allow, past the joins and other terms that would have removed a failing row.
 */
final class Overtaking {
  private static final Set<String> EQUALITIES = Set.of("=", "==", "<=>");

  private Overtaking() {}

  /**
   * Whether a term over some rows might fail for a row that they no longer have.
   *
   * @param earlier the terms of the same condition that guard it
   */
  static boolean isRisked(Expression term, List<Expression> earlier, LogicalPlan rows) {
    Set<Attribute> read = new HashSet<>(term.references());
    read.retainAll(Plans.outputSet(rows));
    return !isKey(term, rows)
        && passesGuard(read, canFail(term), Plans.filtered(earlier, rows), false);
  }

  /** Whether a term can fail on account of the row. */
  static boolean canFail(Expression term) {
    if (term instanceof Subquery subquery) {
      return canFail(subquery);
    }
    if (term instanceof Try || !(term.canFail() || hasSubquery(term))) {
      return false;
    }
    Expression bound = WrittenCall.bound(term);
    return (bound instanceof Call call
            && call.routine().has(Routine.Trait.CAN_FAIL)
            && (!call.references().isEmpty() || call.name().equals("raise_error")))
        || bound.children().stream().anyMatch(Overtaking::canFail);
  }

  /** Whether a term can fail, with the computing of the columns that it reads. */
  static boolean canFail(Expression term, LogicalPlan rows) {
    List<Expression> parts = List.of(term);
    for (LogicalPlan plan = rows;
        parts.stream().noneMatch(Overtaking::canFail);
        plan = plan.children().get(0)) {
      if (plan instanceof Project project) {
        parts = valuesOf(references(parts), project.columns());
      } else if (!(plan instanceof UnaryPlan)) {
        return false;
      }
    }
    return true;
  }

  static boolean hasSubquery(Expression term) {
    return term.anyMatch(Subquery.class::isInstance);
  }

  static boolean isEquality(Expression test) {
    return test instanceof Comparison comparison
        ? EQUALITIES.contains(comparison.kind().symbol())
        : test instanceof Call call && EQUALITIES.contains(call.name());
  }

  /** Whether a term equates the two sides of a join. {@link Guards} looks after those. */
  static boolean isKeyOf(Expression term, Join join) {
    return isEquality(term) && splits(operand(term, 0), operand(term, 1), join);
  }

  /** Whether a term would become the key of an inner join below it. */
  static boolean isKey(Expression term, LogicalPlan rows) {
    return isEquality(term)
        && !hasSubquery(term)
        && isKey(operand(term, 0), operand(term, 1), rows);
  }

  private static boolean canFail(Subquery subquery) {
    LogicalPlan plan = (LogicalPlan) subquery.plan();
    Predicate<Expression> failsByOuterRow =
        part -> !Collections.disjoint(part.references(), subquery.correlated()) && canFail(part);
    return subquery.values().stream().anyMatch(Overtaking::canFail)
        || (subquery.kind() == Subquery.Kind.SCALAR
            && !subquery.correlated().isEmpty()
            && Plans.maxRows(plan) > 1)
        || Plans.anyNode(
            plan,
            node ->
                node.expressions().stream()
                    .flatMap(expression -> And.termsOf(expression).stream())
                    .anyMatch(failsByOuterRow));
  }

  /**
   * Follows a term down the plan, as the columns that it reads.
   *
   * @param fails whether it can fail, with the computed columns that it has taken in so far
   * @param isGuarded whether it has passed a filter, whose terms might not follow it further
   */
  private static boolean passesGuard(
      Set<Attribute> read, boolean fails, LogicalPlan plan, boolean isGuarded) {
    if (read.isEmpty() || plan instanceof Limit || plan instanceof RecursiveUnion) {
      return false;
    } else if (plan instanceof Project project) {
      return passesGuard(read, fails, project.columns(), project.child(), isGuarded);
    } else if (plan instanceof Aggregate aggregate) {
      return Assignment.targets(aggregate.keys()).containsAll(read)
          && ((fails && isGuarded)
              || passesGuard(read, fails, aggregate.keys(), aggregate.child(), isGuarded));
    } else if (plan instanceof Scan scan && scan.table() instanceof Partitioned table) {
      // What a condition says of folders is tested on their names, before any row is read.
      long ofFolders =
          read.stream()
              .filter(column -> table.isFolderColumn(scan.columns().indexOf(column)))
              .count();
      return fails && ofFolders > 0 && (isGuarded || ofFolders < read.size());
    } else if (plan instanceof Union union) {
      return union.children().stream()
          .anyMatch(
              child ->
                  passesGuard(
                      read.stream()
                          .map(column -> child.output().get(union.output().indexOf(column)))
                          .collect(Collectors.toSet()),
                      fails,
                      child,
                      isGuarded));
    }
    boolean isGuard =
        plan instanceof Join
            || plan instanceof Generate
            || (plan instanceof Window && isGuarded)
            || (plan instanceof Filter filter && hasSubquery(filter.condition()));
    return (fails && isGuard)
        || plan.children().stream()
            .filter(child -> Plans.outputSet(child).containsAll(read) || plan instanceof Join)
            .anyMatch(
                child ->
                    passesGuard(
                        within(read, child), fails, child, isGuarded || plan instanceof Filter));
  }

  private static boolean passesGuard(
      Set<Attribute> read,
      boolean fails,
      List<Assignment> columns,
      LogicalPlan input,
      boolean isGuarded) {
    List<Expression> values = valuesOf(read, columns);
    return passesGuard(
        within(references(values), input),
        fails || values.stream().anyMatch(Overtaking::canFail),
        input,
        isGuarded);
  }

  private static boolean isKey(Set<Attribute> one, Set<Attribute> other, LogicalPlan plan) {
    if (plan instanceof Project project) {
      return isKey(
          references(valuesOf(one, project.columns())),
          references(valuesOf(other, project.columns())),
          project.child());
    } else if (plan instanceof Join join) {
      return (join.type() == JoinType.INNER && splits(one, other, join))
          || join.children().stream().anyMatch(side -> isKey(one, other, side));
    }
    return plan instanceof Filter filter && isKey(one, other, filter.child());
  }

  private static boolean splits(Set<Attribute> one, Set<Attribute> other, Join join) {
    Set<Attribute> left = Plans.outputSet(join.left());
    Set<Attribute> right = Plans.outputSet(join.right());
    return !one.isEmpty()
        && !other.isEmpty()
        && ((left.containsAll(one) && right.containsAll(other))
            || (right.containsAll(one) && left.containsAll(other)));
  }

  /** A column that is not computed here stands for itself. */
  private static List<Expression> valuesOf(Set<Attribute> read, List<Assignment> columns) {
    Map<Attribute, Expression> values = new HashMap<>();
    columns.forEach(column -> values.put(column.target(), column.value()));
    return read.stream().map(column -> values.getOrDefault(column, column)).toList();
  }

  private static Set<Attribute> references(List<Expression> values) {
    Set<Attribute> read = new HashSet<>();
    values.forEach(value -> value.addReferences(read));
    return read;
  }

  private static Set<Attribute> within(Set<Attribute> read, LogicalPlan plan) {
    return plan.output().stream().filter(read::contains).collect(Collectors.toSet());
  }

  private static Set<Attribute> operand(Expression equality, int position) {
    return equality.children().get(position).references();
  }
}
