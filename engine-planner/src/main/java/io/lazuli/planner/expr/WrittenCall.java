package io.lazuli.planner.expr;

import java.lang.reflect.Method;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The routine of a call that stays as the user wrote it, because Spark will compute it.
 *
 * <pre>
 * Written: nullif(a, '1')        Bound: CASE WHEN CAST(a AS BIGINT) = 1 THEN NULL ELSE a END
 * </pre>
 *
 * It is still bound once, to check it and find its type. The name {@code cast} or {@code try_cast}
 * stands for a conversion to that type.
 */
public final class WrittenCall implements Routine.Preparation {
  private static final Method NO_METHOD = prepareMethod();

  private final Binder binder;
  private final Dialect dialect;
  private final long seed;
  private final long roundKey;

  /** The settings that were in force where a call was written, and that its meaning may follow. */
  public record Dialect(ZoneId zone, boolean allowPrecisionLoss) {}

  /** Turns arguments into what the embedded engine would compute. */
  public interface Binder {
    Expression bind(List<Expression> arguments, Dialect dialect);
  }

  private WrittenCall(Binder binder, Dialect dialect, long seed, long roundKey) {
    this.binder = binder;
    this.dialect = dialect;
    this.seed = seed;
    this.roundKey = roundKey;
  }

  /** The call as written, unless binding it leaves no Java method to call. */
  public static Expression of(
      String name, List<Expression> arguments, Binder binder, Dialect dialect, Origin origin) {
    Expression bound = binder.bind(arguments, dialect);
    if (!adds(bound, arguments, node -> node instanceof Call || node instanceof Try)) {
      return bound;
    }
    Set<Routine.Trait> traits = EnumSet.noneOf(Routine.Trait.class);
    if (bound.canFail()) {
      traits.add(Routine.Trait.CAN_FAIL);
    }
    long seed = 0;
    if (adds(bound, arguments, WrittenCall::isRandom)) {
      traits.add(Routine.Trait.NON_DETERMINISTIC);
      // Two calls with the same given seed are equal, and two with none are not.
      boolean seeded = bound.equals(binder.bind(arguments, dialect));
      seed = seeded ? 0 : ThreadLocalRandom.current().nextLong() | 1;
    }
    WrittenCall written = new WrittenCall(binder, dialect, seed, 0);
    Routine routine = new Routine(name, NO_METHOD, null, written, traits);
    return new Call(routine, List.copyOf(arguments), bound.type(), origin);
  }

  /** What an expression was written as, or null if it is not such a call. */
  public static @Nullable WrittenCall in(Expression expression) {
    return expression instanceof Call call
            && call.routine().preparation() instanceof WrittenCall written
        ? written
        : null;
  }

  /** Binds the top of an expression if it is such a call, and leaves its arguments as they are. */
  public static Expression bound(Expression expression) {
    WrittenCall written = in(expression);
    return written == null
        ? expression
        : written.binder.bind(expression.children(), written.dialect);
  }

  /** What a binder is given: the arguments, and the terms of those that it may flatten. */
  public static List<Expression> partsOf(List<Expression> arguments) {
    List<Expression> parts = new ArrayList<>(arguments);
    for (Expression argument : arguments) {
      if (argument instanceof And || argument instanceof Or) {
        parts.addAll(argument.children());
      }
    }
    return parts;
  }

  public Dialect dialect() {
    return dialect;
  }

  /** Whether the call would compute the same under other settings. */
  public boolean holdsIn(Dialect other, List<Expression> arguments) {
    return other.equals(dialect)
        || seed != 0
        || binder.bind(arguments, other).equals(binder.bind(arguments, dialect));
  }

  /** The seed that was drawn for a random function that was given none. */
  public OptionalLong drawnSeed() {
    return seed == 0 ? OptionalLong.empty() : OptionalLong.of(seed);
  }

  /** What to mix into the seed, so that each round of a recursion draws anew; or else 0. */
  public long roundKey() {
    return roundKey;
  }

  @Override
  public WrittenCall inRound(int round) {
    return new WrittenCall(
        binder, dialect, seed, new SplittableRandom(roundKey + round).nextLong());
  }

  @Override
  public Object prepare(int partition) {
    throw new IllegalStateException("A written call must be bound before it runs here.");
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof WrittenCall that
        && dialect.equals(that.dialect)
        && seed == that.seed
        && roundKey == that.roundKey;
  }

  @Override
  public int hashCode() {
    return Objects.hash(dialect, seed, roundKey);
  }

  /** Whether binding made a node that passes a test, as opposed to finding it in the arguments. */
  private static boolean adds(
      Expression bound, List<Expression> arguments, Predicate<Expression> test) {
    Set<Expression> given = Collections.newSetFromMap(new IdentityHashMap<>());
    given.addAll(partsOf(arguments));
    Deque<Expression> pending = new ArrayDeque<>(List.of(bound));
    while (!pending.isEmpty()) {
      Expression node = pending.pop();
      if (!given.contains(node)) {
        if (test.test(node)) {
          return true;
        }
        pending.addAll(node.children());
      }
    }
    return false;
  }

  private static boolean isRandom(Expression node) {
    return node instanceof Call call
        && in(call) == null
        && call.routine().has(Routine.Trait.NON_DETERMINISTIC);
  }

  private static Method prepareMethod() {
    try {
      return WrittenCall.class.getMethod("prepare", int.class);
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
  }
}
