package io.lazuli.spark.files;

import io.lazuli.planner.functions.framework.Coercion;
import io.lazuli.types.ArrayType;
import io.lazuli.types.DataType;
import io.lazuli.types.MapType;
import io.lazuli.types.StructField;
import io.lazuli.types.StructType;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Walks nested types. */
public final class Types {
  private Types() {}

  /** A type with the rule applied to each of its parts, and then to itself. */
  public static DataType replacing(DataType type, UnaryOperator<DataType> rule) {
    if (type instanceof ArrayType array) {
      return rule.apply(new ArrayType(replacing(array.elementType(), rule)));
    } else if (type instanceof MapType map) {
      return rule.apply(
          new MapType(replacing(map.keyType(), rule), replacing(map.valueType(), rule)));
    } else if (type instanceof StructType struct) {
      return rule.apply(
          new StructType(
              struct.fields().stream()
                  .map(field -> new StructField(field.name(), replacing(field.dataType(), rule)))
                  .toList()));
    }
    return rule.apply(type);
  }

  /** A type, and all those inside it. */
  static Stream<DataType> within(DataType type) {
    return Stream.concat(Stream.of(type), Coercion.parts(type).stream().flatMap(Types::within));
  }
}
