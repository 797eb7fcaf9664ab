package io.lazuli.planner.functions.framework;

import io.lazuli.planner.expr.Call;
import io.lazuli.planner.expr.Expression;
import io.lazuli.planner.expr.Origin;
import io.lazuli.planner.expr.Routine;
import io.lazuli.types.DataType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Builds the call of one kernel, overriding what its Java signature says where need be. */
public final class CallBuilder {
  private final Kernel kernel;
  private final FunctionContext context;
  private final Set<Routine.Trait> traits;
  private String name;
  private DataType type;
  private @Nullable Method narrow;
  private Routine.@Nullable Preparation preparation;

  CallBuilder(String name, Kernel kernel, FunctionContext context) {
    this.name = name;
    this.kernel = kernel;
    this.context = context;
    this.narrow = kernel.narrow();
    this.traits = kernel.traits();
    this.type = kernel.result().defaultType();
  }

  /** Starts a call of the kernel that has this Java name. */
  public static CallBuilder of(
      String functionName, Class<?> owner, String method, FunctionContext context) {
    return new CallBuilder(functionName, Kernel.named(owner, method), context);
  }

  /** A call that the planner adds by itself, which is never moved, copied or folded. */
  public static Call nonDeterministic(
      String name,
      Class<?> owner,
      String method,
      Routine.Preparation state,
      Expression... arguments) {
    Kernel kernel = Kernel.named(owner, method);
    Set<Routine.Trait> traits = Set.of(Routine.Trait.NON_DETERMINISTIC);
    Routine routine = new Routine(name, kernel.method(), null, state, traits);
    return new Call(routine, List.of(arguments), kernel.result().defaultType(), Origin.UNKNOWN);
  }

  /** Sets the name that plans show. */
  public CallBuilder named(String name) {
    this.name = name;
    return this;
  }

  /** Sets the result type. */
  public CallBuilder returning(DataType type) {
    this.type = type;
    return this;
  }

  /** Gives all tasks the same state, which is immutable and equal by value. */
  public CallBuilder withState(Object state) {
    return preparedBy(new SharedState(state));
  }

  /** Gives each task a state of its own. */
  public CallBuilder preparedBy(Routine.Preparation preparation) {
    this.preparation = preparation;
    return this;
  }

  /** Says whether the kernel's narrow twin is worth trying for these argument types. */
  public CallBuilder narrowIf(boolean useful) {
    narrow = useful ? kernel.narrow() : null;
    return this;
  }

  /** Adds a trait. */
  public CallBuilder with(Routine.Trait trait) {
    traits.add(trait);
    return this;
  }

  /** Says whether the kernel can raise an error for these argument types and constants. */
  public CallBuilder canFail(boolean canFail) {
    traits.remove(Routine.Trait.CAN_FAIL);
    return canFail ? with(Routine.Trait.CAN_FAIL) : this;
  }

  /** The call, on arguments that already have the types that the kernel needs. */
  public Call on(Expression... arguments) {
    return on(List.of(arguments));
  }

  /** The call, on arguments that already have the types that the kernel needs. */
  public Call on(List<Expression> arguments) {
    Class<?> stateType = kernel.stateType();
    if (preparation == null && stateType != null) {
      preparation =
          stateType == ZoneId.class
              ? new SharedState(context.zone())
              : new TaskState(stateType, context.zone());
    }
    Routine routine = new Routine(name, kernel.method(), narrow, preparation, traits);
    return new Call(routine, List.copyOf(arguments), type, context.origin());
  }

  private record SharedState(Object state) implements Routine.Preparation {
    @Override
    public Object prepare(int partition) {
      return state;
    }
  }

  private record TaskState(Class<?> type, ZoneId zone) implements Routine.Preparation {
    @Override
    public Object prepare(int partition) {
      Constructor<?> constructor = type.getConstructors()[0];
      try {
        return constructor.getParameterCount() == 0
            ? constructor.newInstance()
            : constructor.newInstance(zone);
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException("Cannot make a " + type.getName(), e);
      }
    }
  }
}
