package io.lazuli.planner.plan;

import io.lazuli.errors.DataException;
import io.lazuli.planner.expr.Attribute;
import java.util.List;

/**
 * A recursive CTE: the anchor's rows, then those of the step, which is run over its own last rows
 * until it gives none. The step reads them through a {@link WorkingTable} with this id.
 *
 * @param maxLevels how many runs of the step are allowed before that is an error
 */
public record RecursiveUnion(
    long id, List<Attribute> output, LogicalPlan anchor, LogicalPlan step, int maxLevels)
    implements LogicalPlan {
  /** The error for a step that still gives rows in its last run. */
  public DataException tooManyLevels() {
    return new DataException(
        "RECURSION_LEVEL_LIMIT_EXCEEDED",
        "The recursion still gives rows after "
            + maxLevels
            + " levels. Add a condition that ends it, or raise the limit with MAX RECURSION LEVEL.");
  }

  @Override
  public List<LogicalPlan> children() {
    return List.of(anchor, step);
  }

  @Override
  public LogicalPlan withChildren(List<LogicalPlan> children) {
    return new RecursiveUnion(id, output, children.get(0), children.get(1), maxLevels);
  }
}
