package io.lazuli.exec.codegen;

import io.lazuli.exec.batch.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Writes the class of one loop. For {@code a + 1 < b} over a selection of shorts and ints, it is:
 *
 * <pre>
 * public int run(Frame frame, int position) {
 *   short[] a = ...; int[] b = ...; long one = ...;       // fetched from the frame
 *   for (; position &lt; count; position++) {
 *     int row = selection[position];
 *     long passes = Comparisons.less(add(a[row], one), b[row]);
 *     passed[kept] = row;
 *     kept += passes;
 *   }
 *   frame.kept = kept;
 *   return position;
 * }
 * </pre>
 */
final class LoopWriter {
  private static final String OBJECT = Type.getInternalName(Object.class);

  private final Blueprint blueprint;
  private final Shape shape;
  private final Code code;
  private final Typing typing;
  private final CallWriter calls;
  private final TermWriter terms;
  private final int position;
  private final int row;
  private final int kept;
  private final Label done = new Label();

  private LoopWriter(Blueprint blueprint, Shape shape, Code code) {
    this.blueprint = blueprint;
    this.shape = shape;
    this.code = code;
    position = code.hoist(int.class, () -> code.loadArg(1));
    kept = frameField("kept", int.class);
    row = code.newLocal(int.class);
    typing = new Typing(blueprint.terms(), shape);
    calls = new CallWriter(code, typing);
    terms = new TermWriter(code, typing, new InputReader(code, shape, row), calls);
  }

  static byte[] write(Blueprint blueprint, Shape shape) {
    ClassWriter type =
        new ClassWriter(ClassWriter.COMPUTE_FRAMES) {
          @Override
          protected String getCommonSuperClass(String first, String second) {
            // Each local has one type, so no classes need to be loaded to merge them.
            return OBJECT;
          }
        };
    // ASM's limits are for classes from strangers. A full loop of TRY terms goes beyond them.
    type.setComputeLimits(Integer.MAX_VALUE, Long.MAX_VALUE);
    String loop = Type.getInternalName(Loop.class);
    int access = Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL;
    type.visit(Opcodes.V17, access, loop + blueprint.purpose(), null, OBJECT, new String[] {loop});
    writeConstructor(type.visitMethod(Opcodes.ACC_PUBLIC, "<init>", "()V", null, null));
    Code run = new Code(type.visitMethod(Opcodes.ACC_PUBLIC, "run", Code.DESCRIPTOR, null, null));
    new LoopWriter(blueprint, shape, run).writeLoop();
    return type.toByteArray();
  }

  private static void writeConstructor(MethodVisitor method) {
    method.visitVarInsn(Opcodes.ALOAD, 0);
    method.visitMethodInsn(Opcodes.INVOKESPECIAL, OBJECT, "<init>", "()V", false);
    method.visitInsn(Opcodes.RETURN);
    method.visitMaxs(0, 0);
  }

  private void writeLoop() {
    // Only the body can tell what to fetch, so the code that runs first is written last.
    Label prologue = code.newLabel();
    code.goTo(prologue);
    Label nextRow = code.mark();
    code.loadLocals(position, batchPart("count", int.class));
    code.ifICmp(Code.GE, done);
    if (shape.selected()) {
      code.loadElement(batchPart("selection", int[].class), position, int.class);
    } else {
      code.loadLocal(position);
    }
    code.storeLocal(row);
    switch (blueprint.purpose()) {
      case PROJECT -> project();
      case SELECT -> select();
      case UPDATE -> update();
    }
    code.iinc(position, 1);
    code.goTo(nextRow);

    code.mark(done);
    code.loadFrame();
    code.loadLocal(kept);
    code.putField(Type.getType(Frame.class), "kept", Type.INT_TYPE);
    code.loadLocal(position);
    code.returnValue();

    code.mark(prologue);
    code.writePrologue();
    code.goTo(nextRow);
    code.endMethod();
  }

  private void project() {
    Label start = code.mark();
    for (int root = 0; root < blueprint.roots().size(); root++) {
      int index = blueprint.roots().get(root);
      Term term = typing.term(index);
      OutputWriter output = new OutputWriter(code, root, row);
      // Text that nothing else reads is written straight to its column, not to a buffer first.
      if (term.writesColumn() || (term.writesText() && !isArgument(index))) {
        terms.append(term, output.writer());
      } else {
        output.store(terms.evaluate(index), term.storage(), typing.isCheap(index));
      }
    }
    stopOnOverflow(start);
  }

  private boolean isArgument(int index) {
    return blueprint.terms().stream().anyMatch(term -> term.arguments().contains(index));
  }

  private void select() {
    Label start = code.mark();
    Value passes = terms.evaluate(blueprint.roots().get(0));
    code.visitInsn(Opcodes.NOP); // A protected region may not be empty, as a constant's would be.
    stopOnOverflow(start);
    code.loadLocals(frameField("passed", int[].class), kept, row);
    code.arrayStore(Type.INT_TYPE);
    // Adding 0 or 1 avoids a branch that the CPU cannot predict.
    passes.loadIs(true);
    code.loadLocal(kept);
    code.intMath(Code.ADD);
    code.storeLocal(kept);
  }

  /** Every argument is computed before any update, so that an overflow leaves the row undone. */
  private void update() {
    Label start = code.mark();
    List<Term> updates = blueprint.roots().stream().map(typing::term).toList();
    List<Value> filters = new ArrayList<>();
    List<List<Value>> arguments = new ArrayList<>();
    for (Term update : updates) {
      int count = update.arguments().size() - 1;
      filters.add(terms.evaluate(update.argument(count)));
      arguments.add(IntStream.range(0, count).mapToObj(i -> terms.argument(update, i)).toList());
    }
    int groupStart = groupStart();
    stopOnOverflow(start);
    if (shape.numbers() == Shape.Numbers.SMALL) {
      stopUnlessSmall(
          IntStream.range(0, updates.size())
              .filter(i -> updates.get(i).hasSmallTwin())
              .mapToObj(i -> arguments.get(i).get(0))
              .toList());
    }
    int state = frameField("state", long[].class);
    for (int i = 0; i < updates.size(); i++) {
      Term update = updates.get(i);
      Label skip = code.newLabel();
      if (update.target().harmless()) {
        code.loadLocal(state);
        loadStartOrSpare(filters.get(i), arguments.get(i), groupStart);
      } else {
        filters.get(i).jumpUnlessTrue(skip);
        arguments.get(i).forEach(argument -> argument.jumpIfNull(skip));
        code.loadLocals(state, groupStart);
      }
      code.push(update.slot());
      code.intMath(Code.ADD);
      calls.loadArguments(update, arguments.get(i));
      code.call(typing.formOf(update));
      code.mark(skip);
    }
  }

  /**
   * One branch for all the sums, and the JIT drops the test of any value that it knows is an int.
   */
  private void stopUnlessSmall(List<Value> summands) {
    code.push(summands.stream().anyMatch(value -> value.kind == Value.Kind.WIDE) ? 1L : 0L);
    for (Value summand : summands) {
      summand.loadAs(long.class);
      code.call(Shape.Numbers.class, "excessBits", long.class);
      code.math(Code.OR, Type.LONG_TYPE);
    }
    code.push(0L);
    code.ifCmp(Type.LONG_TYPE, Code.NE, done);
  }

  /** Nulls and filters cannot be predicted, so a row that does not count goes to a spare state. */
  private void loadStartOrSpare(Value filter, List<Value> arguments, int groupStart) {
    filter.loadIs(true);
    for (Value argument : arguments) {
      argument.loadIsNull();
      code.flip();
      code.intMath(Code.AND);
    }
    Runnable spare =
        () -> {
          code.fromFrame("state", long[].class);
          code.arrayLength();
          code.push(blueprint.stride());
          code.intMath(Code.SUB);
        };
    code.loadLocals(groupStart, code.hoist("spare", int.class, spare));
    code.call(Value.class, "pick", int.class, int.class, int.class);
  }

  private int groupStart() {
    if (shape.grouped()) {
      code.loadElement(frameField("groups", int[].class), position, int.class);
      code.push(blueprint.stride());
      code.intMath(Code.MUL);
    } else {
      code.push(0);
    }
    return code.save(int.class);
  }

  private void stopOnOverflow(Label start) {
    if (shape.numbers() != Shape.Numbers.ANY) {
      code.catching(
          start,
          ArithmeticException.class,
          () -> {
            code.pop();
            code.goTo(done);
          });
    }
  }

  private int frameField(String name, Class<?> type) {
    return code.hoist(type, () -> code.fromFrame(name, type));
  }

  private int batchPart(String getter, Class<?> type) {
    return code.hoist(
        type,
        () -> {
          code.fromFrame("batch", Batch.class);
          code.call(Batch.class, getter);
        });
  }
}
