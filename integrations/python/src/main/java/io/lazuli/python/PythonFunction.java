package io.lazuli.python;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lazuli.errors.AnalysisException;
import io.lazuli.planner.functions.framework.Coercion;
import io.lazuli.planner.user.Declaration;
import io.lazuli.types.AtomicType;
import io.lazuli.types.DataType;
import io.lazuli.types.MapType;
import io.lazuli.types.StructType;
import io.lazuli.types.YearMonthIntervalType;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A function in a script, with what was declared of it. */
record PythonFunction(Declaration declaration, Script script, String pythonName, Form form) {
  PythonFunction {
    checkType(declaration.name(), declaration.resultType());
  }

  /**
   * Refuses the intervals that count months, which no Python class stands for, and the type of
   * {@code map()}, whose keys Arrow cannot describe.
   */
  static void checkType(String function, DataType type) {
    if (type == AtomicType.INTERVAL
        || type instanceof YearMonthIntervalType
        || (type instanceof MapType map && map.keyType() == AtomicType.VOID)) {
      throw new AnalysisException(
          "UNSUPPORTED_DATATYPE",
          "The Python function `%s` cannot take or return %s. Cast it to another type."
              .formatted(function, type.sql()));
    }
    Coercion.parts(type).forEach(part -> checkType(function, part));
  }

  String name() {
    return declaration.name();
  }

  /** The parts of a {@code define} request that follow the id. */
  List<byte[]> definition(StructType result, ZoneId zone) {
    String flags =
        (form.usesPandas ? "pandas " : "") + (declaration.deterministic() ? "deterministic" : "");
    List<byte[]> parts = new ArrayList<>();
    Stream.of(
            form.pythonClass,
            script.isModule() ? "module" : "text",
            script.text(),
            pythonName,
            flags)
        .forEach(text -> parts.add(text.getBytes(UTF_8)));
    parts.add(ArrowBytes.write(result, zone, List.of()));
    return parts;
  }
}
