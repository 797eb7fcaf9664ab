package io.lazuli.spark.connect;

import io.lazuli.errors.AnalysisException;
import io.lazuli.errors.DataException;
import io.lazuli.errors.LazuliException;
import io.lazuli.errors.QueryCancelledException;
import io.lazuli.errors.ResourceException;
import io.lazuli.exec.backend.Backend;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.spark.SparkThrowable;

/** Turns Spark's failures into ours, keeping their error classes and their causes. */
public final class SparkErrors {
  private static final String SUBQUERY = "This subquery";

  private SparkErrors() {}

  /** Whether Spark could not plan the shape of a subquery. */
  public static boolean refusesSubquery(LazuliException failure) {
    return failure instanceof AnalysisException && failure.getDetail().startsWith(SUBQUERY);
  }

  static RuntimeException of(Throwable failure, String server) {
    if (failure instanceof Error error) {
      throw error;
    } else if (failure instanceof LazuliException ours) {
      return ours;
    }
    Deque<SparkThrowable> causes = classifiedCauses(failure);
    SparkThrowable classified = causes.peekLast();
    if (classified == null
        && (failure instanceof ArithmeticException
            || failure instanceof IllegalArgumentException)) {
      return new DataException(classOfUnclassified(failure), firstLine(failure), failure);
    } else if (classified == null) {
      return new ResourceException(
          "SPARK_FAILED",
          "The request to Spark at " + server + " failed: " + withRootCause(failure),
          failure);
    }
    String errorClass = classified.getCondition();
    String detail =
        causes.stream()
            .filter(
                cause -> cause == classified || cause.getCondition().startsWith("FAILED_READ_FILE"))
            .map(cause -> detailOf((Throwable) cause))
            .collect(Collectors.joining(" "));
    Throwable reason = ((Throwable) classified).getCause();
    if (reason != null && errorClass.startsWith("FAILED_READ_FILE")) {
      detail += firstLine(reason);
    }
    String state = Objects.requireNonNullElse(classified.getSqlState(), "");
    if (errorClass.equals("OPERATION_CANCELED") || errorClass.equals("SPARK_JOB_CANCELLED")) {
      return new QueryCancelledException("It was cancelled on the cluster.");
    } else if (errorClass.equals("UNRESOLVED_ROUTINE")) {
      String name = classified.getMessageParameters().get("routineName");
      return Backend.refusal(
          "The function " + name, "the SQL of the server at " + server + " lacks it");
    } else if (errorClass.startsWith("WRONG_NUM_ARGS")) {
      String name = classified.getMessageParameters().get("functionName");
      return Backend.refusal(
          "This form of " + name, "the server at " + server + " takes other arguments");
    } else if (errorClass.startsWith("UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY")) {
      return Backend.refusal(SUBQUERY, "it answers " + errorClass);
    } else if (errorClass.startsWith("INVALID_RECURSIVE_REFERENCE")) {
      return Backend.refusal("This recursion", "it answers " + errorClass);
    } else if (errorClass.equals("INVALID_NON_DETERMINISTIC_EXPRESSIONS")) {
      return Backend.refusal("A random value in this place", "it answers " + errorClass);
    } else if (errorClass.startsWith("UNRESOLVED_COLUMN")
        && detail.matches("(?s).* `c\\d+` cannot be resolved.*")) {
      // Our analyzer found the column, so it is one that Spark does not let a subquery see.
      return Backend.refusal(SUBQUERY, "there, it sees only the query around it");
    } else if (classified instanceof org.apache.spark.sql.AnalysisException) {
      return new AnalysisException(errorClass, detail);
    }
    // These classes of SQL state blame the data, a file's content or the user's own assertion.
    return state.matches("(2[0-3]|42|KD|P0).*")
        ? new DataException(errorClass, detail, failure)
        : new ResourceException(errorClass, detail, failure);
  }

  /** Whether the server itself reported a failure, under an error class. */
  static boolean isClassified(Throwable failure) {
    return !classifiedCauses(failure).isEmpty();
  }

  /** Our classes for the errors in data to which Spark 4.2 gives none. */
  private static String classOfUnclassified(Throwable failure) {
    String message = firstLine(failure);
    if (message.contains("Illegal sequence boundaries")) {
      return "ILLEGAL_SEQUENCE_BOUNDARIES";
    } else if (!message.endsWith("overflow")) {
      return "SPARK_FAILED";
    }
    return Arrays.stream(failure.getStackTrace())
            .anyMatch(frame -> frame.getClassName().contains("DateTimeUtils"))
        ? "DATETIME_OVERFLOW"
        : "ARITHMETIC_OVERFLOW";
  }

  /** A failed task's own error lies under those of its file, its stage and its job. */
  private static Deque<SparkThrowable> classifiedCauses(Throwable failure) {
    Deque<SparkThrowable> found = new ArrayDeque<>();
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof SparkThrowable spark
          && spark.getCondition() != null
          && !spark.getCondition().startsWith("_LEGACY")
          && !spark.getCondition().startsWith("CONNECT_CLIENT")) {
        found.add(spark);
      }
    }
    return found;
  }

  /** Spark's message, without its place in our SQL or its advice to leave ANSI mode. */
  private static String detailOf(Throwable failure) {
    return String.valueOf(failure.getMessage())
        .replaceFirst("^(\\s*\\[[A-Z_.]+] )+", "")
        .replaceFirst("(?s) SQLSTATE: \\w{5}.*", "")
        .replaceFirst(" If necessary set \"?spark.sql.ansi.enabled.*", "");
  }

  /** gRPC says only "io exception" of a refused connection or a bad certificate. */
  private static String withRootCause(Throwable failure) {
    Throwable root = failure;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    String summary = firstLine(failure).replaceFirst("^[\\w.]+StatusRuntimeException: ", "");
    String cause = firstLine(root).replaceFirst(": \\p{XDigit}{16,}$", "");
    return firstLine(failure).contains(cause) ? summary : summary + ": " + cause;
  }

  private static String firstLine(Throwable failure) {
    return Objects.requireNonNullElse(failure.getMessage(), failure.toString())
        .lines()
        .findFirst()
        .orElse("");
  }
}
