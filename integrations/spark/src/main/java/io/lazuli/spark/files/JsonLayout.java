package io.lazuli.spark.files;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.lazuli.exec.backend.Backend;
import io.lazuli.planner.expr.Lists;
import io.lazuli.types.ArrayType;
import io.lazuli.types.DataType;
import io.lazuli.types.StructField;
import io.lazuli.types.StructType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * What the first lines of a JSON file tell that Spark would not find: its framing and its order.
 */
final class JsonLayout {
  /** Spark's reader is the judge of what is malformed. */
  private static final JsonFactory LENIENT =
      JsonFactory.builder()
          .enable(
              JsonReadFeature.ALLOW_JAVA_COMMENTS,
              JsonReadFeature.ALLOW_SINGLE_QUOTES,
              JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES,
              JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .build();

  /** Each field's path of names, and when it was first met. */
  private final Map<List<String>, Integer> ranks = new HashMap<>();

  private boolean isOneArray;
  private boolean isWellFormed;

  JsonLayout(List<byte[]> head) {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    head.forEach(text::writeBytes);
    try (JsonParser parser = LENIENT.createParser(text.toByteArray())) {
      scan(parser);
      isWellFormed = true;
    } catch (IOException cutShort) {
      // The fields that came before are in order all the same.
    }
  }

  /** Whether the lines tell nothing, as blank ones or {@code []} do. */
  boolean isEmpty() {
    return isWellFormed && ranks.isEmpty();
  }

  /** Whether the file is one array over many lines, as opposed to a value on each line. */
  boolean isOneArray() {
    return isOneArray;
  }

  /** Spark sorts fields by name, where we keep them as they come. */
  StructType inOrder(StructType sorted) {
    return (StructType) inOrder(sorted, List.of());
  }

  private void scan(JsonParser parser) throws IOException {
    JsonToken first = parser.nextToken();
    int line = parser.currentTokenLocation().getLineNr();
    boolean inFirstValue = true;
    for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
      if (inFirstValue && parser.currentTokenLocation().getLineNr() > line) {
        if (first != JsonToken.START_ARRAY) {
          throw Backend.refusal(
              "Reading JSON objects that span lines outside an array",
              "it would read only the first of each file");
        }
        isOneArray = true;
      }
      inFirstValue &= !parser.getParsingContext().inRoot();
      if (token == JsonToken.FIELD_NAME) {
        ranks.putIfAbsent(path(parser.getParsingContext()), ranks.size());
      }
    }
  }

  private DataType inOrder(DataType type, List<String> path) {
    if (type instanceof ArrayType array) {
      return new ArrayType(inOrder(array.elementType(), path));
    }
    if (!(type instanceof StructType struct)) {
      return type;
    }
    Function<StructField, List<String>> pathOf = field -> Lists.concat(path, List.of(field.name()));
    return new StructType(
        struct.fields().stream()
            .sorted(
                Comparator.comparing(
                    field -> ranks.getOrDefault(pathOf.apply(field), ranks.size())))
            .map(
                field ->
                    new StructField(field.name(), inOrder(field.dataType(), pathOf.apply(field))))
            .toList());
  }

  private static List<String> path(JsonStreamContext place) {
    Deque<String> names = new ArrayDeque<>();
    for (JsonStreamContext level = place; level != null; level = level.getParent()) {
      if (level.inObject()) {
        names.push(level.getCurrentName());
      }
    }
    return List.copyOf(names);
  }
}
