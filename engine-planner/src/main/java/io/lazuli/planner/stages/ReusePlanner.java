package io.lazuli.planner.stages;

import io.lazuli.planner.expr.Attribute;
import io.lazuli.planner.physical.Exchange;
import io.lazuli.planner.physical.Input;
import io.lazuli.planner.plan.LogicalPlan;
import io.lazuli.planner.plan.RecursiveUnion;
import io.lazuli.planner.plan.Shared;
import io.lazuli.planner.plan.Values;
import io.lazuli.planner.plan.WorkingTable;
import io.lazuli.planner.rewrite.Rounds;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Plans the results that are read more than once: shared subplans, and the rounds of a recursion.
 */
final class ReusePlanner {
  private final Exchanges exchanges;
  private final Subplanner inputs;
  private final Map<Long, Exchanges.Output> shared = new HashMap<>();
  private final Map<Long, Exchanges.Output> lastRounds = new HashMap<>();

  ReusePlanner(Exchanges exchanges, Subplanner inputs) {
    this.exchanges = exchanges;
    this.inputs = inputs;
  }

  Flow share(Shared node) {
    Exchanges.Output output = shared.get(node.id());
    if (output == null) {
      output = store(node.child());
      shared.put(node.id(), output);
    }
    return read(output, node.output());
  }

  Flow recurse(RecursiveUnion recursion, Demand demand) {
    Exchanges.Output round = store(recursion.anchor());
    List<Flow> rounds = new ArrayList<>(List.of(read(round, recursion.output())));
    long rows = round.size().rows();
    while (exchanges.isDryRun()
        ? rounds.size() == 1
        : round.size().rows() > 0 && rows < demand.rows()) {
      if (rounds.size() > recursion.maxLevels()) {
        throw recursion.tooManyLevels();
      }
      lastRounds.put(recursion.id(), round);
      Set<Long> sharedBefore = Set.copyOf(shared.keySet());
      round = store(Rounds.redrawn(recursion.step(), rounds.size() - 1));
      shared.keySet().retainAll(sharedBefore); // What this round shared may depend on its input.
      rounds.add(read(round, recursion.output()));
      rows += round.size().rows();
    }
    return Flow.concat(rounds, recursion.output());
  }

  /** Runs a plan, and returns a leaf that later plans can read its rows from. */
  LogicalPlan runAhead(LogicalPlan plan) {
    Exchanges.Output rows = store(plan);
    if (rows.size().rows() == 0) {
      return new Values(plan.output(), List.of());
    }
    WorkingTable table = new WorkingTable(Shared.freshId(), plan.output());
    lastRounds.put(table.id(), rows);
    return table;
  }

  Flow read(WorkingTable table) {
    return read(Objects.requireNonNull(lastRounds.get(table.id())), table.output());
  }

  private Exchanges.Output store(LogicalPlan plan) {
    return exchanges.run(
        inputs.plan(plan, Demand.all(plan)).keep(plan.output()),
        new Exchange.Gather(Exchange.Purpose.REUSE),
        plan);
  }

  private Flow read(Exchanges.Output output, List<Attribute> columns) {
    return Flow.from(
        new Input.ShuffleRead(output.stage(), exchanges.sizing().spread(output.size())), columns);
  }
}
