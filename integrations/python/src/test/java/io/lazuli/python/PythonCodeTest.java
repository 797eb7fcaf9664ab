package io.lazuli.python;

import static io.lazuli.Functions.col;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lazuli.Session;
import io.lazuli.errors.AnalysisException;
import org.junit.jupiter.api.Test;

/** What can be shown with no Python at all. */
class PythonCodeTest {
  private static final PythonCode CODE = PythonCode.source("def f(x): return x");

  @Test
  void aMissingInterpreterIsNamed() {
    try (Session session =
        Session.builder().config("python.executable", "/no/such/python").create()) {
      assertThatThrownBy(
              session.range(1).select(CODE.scalar("f", "BIGINT").apply(col("id")))::collect)
          .hasMessageContainingAll("PYTHON_NOT_STARTED", "`/no/such/python`", "python.executable");
      assertThatThrownBy(() -> session.sql("SET python.executable = other"))
          .isInstanceOf(AnalysisException.class);
    }
  }

  @Test
  void whatCannotTravelIsRefusedBeforeAnyJob() {
    try (Session session = Session.builder().create()) {
      session.udf().register(CODE.arrow("f", "BIGINT"));
      assertThatThrownBy(() -> session.sql("SELECT f(array(INTERVAL 1 MONTH))"))
          .hasMessageContaining("cannot take or return INTERVAL MONTH");
      assertThatThrownBy(() -> session.sql("SELECT f(map())"))
          .hasMessageContaining("cannot take or return MAP<VOID, VOID>");
      assertThatThrownBy(() -> session.sql("SELECT f()")).hasMessageContaining("needs an argument");
    }
  }
}
