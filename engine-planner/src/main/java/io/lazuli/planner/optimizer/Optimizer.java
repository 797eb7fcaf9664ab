package io.lazuli.planner.optimizer;

import io.lazuli.errors.AnalysisException;
import io.lazuli.planner.expr.Evaluator;
import io.lazuli.planner.expr.Lists;
import io.lazuli.planner.optimizer.expressions.ExtractCommonFactors;
import io.lazuli.planner.optimizer.expressions.FoldConstants;
import io.lazuli.planner.optimizer.expressions.NormalizeComparisons;
import io.lazuli.planner.optimizer.expressions.SimplifyBooleans;
import io.lazuli.planner.optimizer.expressions.SimplifyBranches;
import io.lazuli.planner.optimizer.expressions.UnwrapCasts;
import io.lazuli.planner.optimizer.filters.DerivePredicatesFromOr;
import io.lazuli.planner.optimizer.filters.InferJoinPredicates;
import io.lazuli.planner.optimizer.filters.MergeFilters;
import io.lazuli.planner.optimizer.filters.PushFilterIntoScan;
import io.lazuli.planner.optimizer.filters.PushFilterThroughAggregate;
import io.lazuli.planner.optimizer.filters.PushFilterThroughExpand;
import io.lazuli.planner.optimizer.filters.PushFilterThroughGenerate;
import io.lazuli.planner.optimizer.filters.PushFilterThroughJoin;
import io.lazuli.planner.optimizer.filters.PushFilterThroughProject;
import io.lazuli.planner.optimizer.filters.PushFilterThroughSort;
import io.lazuli.planner.optimizer.filters.PushFilterThroughUnion;
import io.lazuli.planner.optimizer.filters.PushFilterThroughWindow;
import io.lazuli.planner.optimizer.filters.PushJoinCondition;
import io.lazuli.planner.optimizer.filters.SimplifyFilter;
import io.lazuli.planner.optimizer.grouping.CascadeRollup;
import io.lazuli.planner.optimizer.grouping.DeduplicateExistenceInput;
import io.lazuli.planner.optimizer.grouping.PushAggregateBelowExpand;
import io.lazuli.planner.optimizer.grouping.PushAggregateBelowJoin;
import io.lazuli.planner.optimizer.grouping.RewriteDistinctAggregates;
import io.lazuli.planner.optimizer.grouping.SeparateDistinctAggregates;
import io.lazuli.planner.optimizer.grouping.SeparateHolisticAggregates;
import io.lazuli.planner.optimizer.grouping.WindowToJoin;
import io.lazuli.planner.optimizer.guards.PinFailingKeys;
import io.lazuli.planner.optimizer.joins.MarkJoinToSemiJoin;
import io.lazuli.planner.optimizer.joins.ReorderJoins;
import io.lazuli.planner.optimizer.joins.SimplifyExistence;
import io.lazuli.planner.optimizer.joins.SimplifyOuterJoins;
import io.lazuli.planner.optimizer.joins.SingleJoinToLeftJoin;
import io.lazuli.planner.optimizer.operators.MergeLimits;
import io.lazuli.planner.optimizer.operators.MergeProjects;
import io.lazuli.planner.optimizer.operators.MergeUnions;
import io.lazuli.planner.optimizer.operators.PropagateEmpty;
import io.lazuli.planner.optimizer.operators.PruneColumns;
import io.lazuli.planner.optimizer.operators.PruneNestedFields;
import io.lazuli.planner.optimizer.operators.PrunePartitions;
import io.lazuli.planner.optimizer.operators.PushLimit;
import io.lazuli.planner.optimizer.operators.RemoveIdentityProject;
import io.lazuli.planner.optimizer.operators.RemoveSorts;
import io.lazuli.planner.optimizer.operators.SortAfterExpand;
import io.lazuli.planner.optimizer.rule.Rule;
import io.lazuli.planner.optimizer.sharing.InlineShared;
import io.lazuli.planner.optimizer.sharing.ShareRepeatedSubplans;
import io.lazuli.planner.optimizer.sharing.UnshareLoneRecursion;
import io.lazuli.planner.optimizer.subqueries.Decorrelate;
import io.lazuli.planner.plan.LogicalPlan;
import io.lazuli.planner.settings.Config;
import io.lazuli.planner.settings.Settings;
import io.lazuli.planner.statistics.Estimator;
import io.lazuli.planner.text.Suggestions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Runs the rules over a plan, phase by phase. */
public final class Optimizer {
  private Optimizer() {}

  /** A plan with the same columns and rows, and with no subquery or DISTINCT aggregate. */
  public static LogicalPlan optimize(LogicalPlan plan, Config config, Evaluator evaluator) {
    return run(plan, config, evaluator, step -> {});
  }

  /** The same with guards, which leaves out the rules that would undo them. */
  static LogicalPlan optimizeGuarded(
      LogicalPlan plan, Config config, Evaluator evaluator, Rule subqueries, Rule keys) {
    List<Phase> phases = new ArrayList<>(List.of(Phase.once(subqueries)));
    List<Phase> ordinary = phases(evaluator);
    for (Phase phase : ordinary) {
      List<Rule> rules = new ArrayList<>();
      for (Rule rule : phase.rules()) {
        if (rule instanceof PushFilterThroughProject) {
          rules.add(keys); // Ahead of the rules that move a key.
        } else if (rule instanceof ReorderJoins) {
          rules.add(new PinFailingKeys());
        }
        rules.add(rule);
      }
      rules.removeIf(Optimizer::ignoresGuards);
      phases.add(new Phase(rules, phase.atEveryNode()));
    }
    return rewriter(config, ordinary, step -> {}).run(phases, plan);
  }

  /**
   * A sum below a join could overflow for rows that it drops, and finished steps all look alike.
   */
  private static boolean ignoresGuards(Rule rule) {
    return rule instanceof PushAggregateBelowJoin
        || rule instanceof PushAggregateBelowExpand
        || rule instanceof CascadeRollup
        || rule instanceof ShareRepeatedSubplans;
  }

  /** The changes that optimizing a plan makes, in order. */
  public static List<Step> trace(LogicalPlan plan, Config config, Evaluator evaluator) {
    List<Step> steps = new ArrayList<>();
    run(plan, config, evaluator, steps::add);
    return steps;
  }

  private static List<Phase> phases(Evaluator evaluator) {
    Estimator estimator = new Estimator();
    List<Rule> simplifications =
        List.of(
            new FoldConstants(evaluator),
            new SimplifyBranches(),
            new SimplifyBooleans(),
            new ExtractCommonFactors(),
            new NormalizeComparisons(),
            new UnwrapCasts(),
            new SimplifyFilter(),
            new PropagateEmpty(),
            new InlineShared(),
            new MergeUnions(),
            new MergeLimits(),
            new PushLimit(),
            new RemoveSorts(),
            new MarkJoinToSemiJoin(),
            new SingleJoinToLeftJoin(),
            new SimplifyExistence(),
            new SimplifyOuterJoins(),
            new DerivePredicatesFromOr(),
            new InferJoinPredicates());
    List<Rule> pushdown =
        List.of(
            new MergeProjects(),
            new RemoveIdentityProject(),
            new MergeFilters(),
            new PushFilterThroughProject(),
            new PushFilterThroughJoin(),
            new PushJoinCondition(),
            new PushFilterThroughAggregate(),
            new PushFilterThroughWindow(),
            new PushFilterThroughSort(),
            new PushFilterThroughGenerate(),
            new PushFilterThroughExpand(),
            new PushFilterThroughUnion(),
            new PushFilterIntoScan());
    return List.of(
        Phase.once(
            new Decorrelate(),
            new SortAfterExpand(),
            new UnshareLoneRecursion(),
            new PruneColumns()),
        Phase.untilSettled(Lists.concat(simplifications, pushdown)),
        Phase.once(new PruneColumns(), new PrunePartitions(), new ReorderJoins(estimator)),
        Phase.untilSettled(
            Lists.concat(
                pushdown,
                List.of(
                    new SeparateHolisticAggregates(),
                    new SeparateDistinctAggregates(estimator),
                    new RewriteDistinctAggregates(),
                    new WindowToJoin(estimator),
                    new CascadeRollup(estimator),
                    new PushAggregateBelowExpand(estimator),
                    new PushAggregateBelowJoin(estimator),
                    new DeduplicateExistenceInput(estimator)))),
        Phase.once(
            new PruneColumns(),
            new PrunePartitions(),
            new ShareRepeatedSubplans(estimator),
            new PruneNestedFields()));
  }

  private static LogicalPlan run(
      LogicalPlan plan, Config config, Evaluator evaluator, Consumer<Step> listener) {
    List<Phase> phases = phases(evaluator);
    return rewriter(config, phases, listener).run(phases, plan);
  }

  private static Rewriter rewriter(Config config, List<Phase> phases, Consumer<Step> listener) {
    Set<String> excluded = excludedRules(config, phases);
    boolean enabled = config.get(Settings.OPTIMIZER);
    return new Rewriter(
        rule ->
            rule.isRequired()
                || (enabled && (excluded.isEmpty() || !excluded.contains(rule.name()))),
        config.get(Settings.VALIDATE_PLANS) ? listener.andThen(new PlanValidator()) : listener);
  }

  private static Set<String> excludedRules(Config config, List<Phase> phases) {
    String names = config.get(Settings.EXCLUDED_RULES);
    if (names.isBlank()) {
      return Set.of();
    }
    Set<String> optional =
        phases.stream()
            .flatMap(phase -> phase.rules().stream())
            .filter(rule -> !rule.isRequired())
            .map(Rule::name)
            .collect(Collectors.toSet());
    Set<String> excluded =
        Arrays.stream(names.split(","))
            .map(String::strip)
            .filter(name -> !name.isEmpty())
            .collect(Collectors.toSet());
    for (String name : excluded) {
      if (!optional.contains(name)) {
        throw new AnalysisException(
            "INVALID_CONF_VALUE",
            Settings.EXCLUDED_RULES.key()
                + " names `"
                + name
                + "`, which is not a rule that can be turned off. Did you mean `"
                + Suggestions.nearest(name, optional, 1).get(0)
                + "`?");
      }
    }
    return excluded;
  }
}
