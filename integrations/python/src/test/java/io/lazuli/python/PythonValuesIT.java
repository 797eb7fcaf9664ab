package io.lazuli.python;

import static io.lazuli.Functions.col;
import static io.lazuli.Functions.expr;
import static io.lazuli.Functions.lit;
import static io.lazuli.Functions.when;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lazuli.Column;
import io.lazuli.DataFrame;
import io.lazuli.Row;
import io.lazuli.Session;
import io.lazuli.UserFunction;
import io.lazuli.errors.UserFunctionException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Values survive the trip in every form, and a wrong result is an error. */
@Timeout(120)
class PythonValuesIT {
  private static final Session SESSION =
      Interpreter.session()
          .timeZone(ZoneId.of("Europe/Oslo"))
          .config("python.maxBatchRows", 100)
          .create();

  private static final PythonCode CODE =
      PythonCode.source(
          """
          import datetime, decimal
          import numpy as np, pandas as pd, pyarrow as pa, pyarrow.compute as pc
          def same(x): return x
          def same_group(key, rows): return rows
          def label(kwh): return "missing" if kwh is None else "negative" if kwh < 0 else "known"
          def label_arrow(kwh): return pc.if_else(pc.less(kwh, 0), "negative", "known").fill_null("missing")
          def label_pandas(kwh):
              return pd.Series(np.where(kwh.isna(), "missing", np.where((kwh < 0).fillna(False), "negative", "known")))
          def label_table(rows): return rows.append_column("label", label_arrow(rows["kwh"])).drop_columns("kwh")
          def label_frame(rows): return pd.DataFrame({"label": label_pandas(rows.kwh), "id": rows.id})
          def plus_one(x): return x + 1
          def local_hour(moment): return moment.hour
          def batch_size(x): return [len(x)] * len(x)
          def seven(): return 7
          def count_rows(key, rows): return pa.table({"k": [key[0]], "n": [rows.num_rows], "top": [rows["id"][0].as_py()]})
          def with_options(rows, **options): return rows
          def with_key_and_options(key, rows, *more, **options): return rows
          def evaluate(text): return eval(text)
          def evaluate_once(texts): return eval(texts[0].as_py())
          def evaluate_group(rows): return eval(rows["text"][0].as_py())
          """);

  @AfterAll
  static void close() {
    SESSION.close();
  }

  @Test
  void everyFormOfLabelAgreesWithWhenOtherwise() {
    DataFrame readings =
        SESSION.sql(
            "SELECT * FROM VALUES (0, NULL), (1, -1D), (2, 0D), (3, double('NaN')) AS t(id, kwh)");
    Column kwh = col("kwh");
    List<String> expected =
        readings
            .select(when(kwh.isNull(), "missing").when(kwh.lt(0), "negative").otherwise("known"))
            .collect(String.class);
    assertThat(expected).containsExactly("missing", "negative", "known", "known");
    for (UserFunction form :
        List.of(
            CODE.scalar("label", "STRING"),
            CODE.arrow("label_arrow", "STRING"),
            CODE.pandas("label_pandas", "STRING"))) {
      assertThat(readings.select(form.apply(kwh)).collect(String.class)).isEqualTo(expected);
      SESSION.udf().register(form);
      assertThat(readings.selectExpr(form.name() + "(kwh)").collect(String.class))
          .isEqualTo(expected);
    }
    readings.createOrReplaceTempView("readings");
    for (UserFunction form :
        List.of(
            CODE.groupedArrow("label_table", "id INT, label STRING"),
            CODE.groupedPandas("label_frame", "id INT, label STRING"))) {
      SESSION.udf().register(form);
      assertThat(
              SESSION
                  .sql(
                      "SELECT label FROM "
                          + form
                          + "(TABLE(readings) PARTITION BY id % 2) ORDER BY id")
                  .collect(String.class))
          .isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "true",
        "-128Y",
        "32767S",
        "-2147483648",
        "9007199254740993L",
        "1.1F",
        "double('NaN')",
        "double('-Infinity')",
        "1.10BD",
        "-12345678901234567890.123456789012345678BD",
        "'blåbær 🫐'",
        "''",
        "X'00FF'",
        "DATE '0001-01-01'",
        "TIMESTAMP '2024-10-27 02:30:00.000001+01:00'",
        "TIMESTAMP '1890-01-01 00:00:00Z'",
        "TIMESTAMP_NTZ '2024-03-31 02:30:00'",
        "INTERVAL '-1 02:03:04.000005' DAY TO SECOND",
        "array(9007199254740993L, NULL)",
        "array(double('NaN'), NULL)",
        "map('a', array(1.5BD), 'b', NULL)",
        "named_struct('n', int(NULL), 'at', TIMESTAMP '2024-01-01', 'in', array(named_struct('m', map(1, 2))))"
      })
  void aValueAndANullSurviveTheTrip(String value) {
    DataFrame rows =
        SESSION.range(3).select(col("id"), when(col("id").notEqual(1), expr(value)).as("v"));
    String type = rows.schema().field(1).dataType().sql();
    List<Row> expected = rows.collect();
    for (UserFunction form :
        List.of(CODE.scalar("same", type), CODE.arrow("same", type), CODE.pandas("same", type))) {
      assertThat(rows.select(col("id"), form.apply(col("v"))).collect()).isEqualTo(expected);
    }
    String columns = "id BIGINT, v " + type;
    for (UserFunction form :
        List.of(
            CODE.groupedArrow("same_group", columns), CODE.groupedPandas("same_group", columns))) {
      assertThat(rows.groupBy().flatMapGroups(form, col("id")).collect()).isEqualTo(expected);
    }
  }

  @Test
  void pandasKeepsLargeIntegersExactAndNanApartFromNull() {
    assertThat(
            SESSION
                .sql("VALUES (9007199254740993L), (NULL)")
                .select(CODE.pandas("plus_one", "BIGINT").apply(col("col1")))
                .collect(Long.class))
        .containsExactly(9007199254740994L, null);
    assertThat(
            SESSION
                .sql("VALUES (double('NaN')), (NULL)")
                .select(CODE.pandas("plus_one", "DOUBLE").apply(col("col1")))
                .collect(Double.class))
        .containsExactly(Double.NaN, null);
  }

  @Test
  void aTimestampArrivesInTheSessionsZone() {
    Column noon = lit(Instant.parse("2024-07-01T12:00:00Z"));
    assertThat(
            SESSION
                .range(1)
                .select(CODE.scalar("local_hour", "INT").apply(noon))
                .collect(Integer.class))
        .containsExactly(14);
  }

  @Test
  void batchesAreBoundedAndHoldOnlyTheRowsThatReachTheCall() {
    UserFunction size = CODE.arrow("batch_size", "INT");
    assertThat(
            SESSION
                .range(0, 500, 1, 1)
                .filter("id % 2 = 0")
                .select(size.apply(col("id")))
                .collect(Integer.class))
        .hasSize(250)
        .containsOnly(100, 50);
    DataFrame wide = SESSION.range(0, 40, 1, 1).selectExpr("repeat('x', 1000000) || id AS text");
    assertThat(wide.select(size.apply(col("text"))).collect(Integer.class))
        .hasSize(40)
        .allMatch(rows -> rows <= 16);
    assertThat(
            SESSION.range(150).select(CODE.scalar("seven", "INT").apply()).collect(Integer.class))
        .hasSize(150)
        .containsOnly(7);
  }

  @Test
  void smallAndLargeGroupsArriveWhole() {
    DataFrame rows = SESSION.range(150_000).selectExpr("id", "if(id < 1000, id % 300, NULL) AS k");
    assertThat(
            rows.groupBy("k")
                .flatMapGroups(
                    CODE.groupedArrow("count_rows", "k BIGINT, n BIGINT, top BIGINT"),
                    col("id").desc())
                .collect())
        .containsExactlyInAnyOrderElementsOf(
            rows.groupBy("k").agg(expr("count(*)"), expr("max(id)")).collect());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          INT                     | '1'
          INT                     | 1.5
          INT                     | True
          INT                     | 2**31
          DOUBLE                  | '1.5'
          DOUBLE                  | np.datetime64('2024-01-01')
          BOOLEAN                 | 1
          STRING                  | 1
          STRING                  | b'bytes'
          DATE                    | 19000
          DATE                    | datetime.datetime(2024, 1, 1, 12)
          TIMESTAMP               | datetime.datetime(2024, 1, 1)
          TIMESTAMP_NTZ           | datetime.datetime.now(datetime.timezone.utc)
          DECIMAL(3,1)            | decimal.Decimal('100')
          DECIMAL(3,1)            | decimal.Decimal('NaN')
          ARRAY<STRING>           | 'abc'
          MAP<INT,INT>            | {None: 1}
          MAP<STRING,STRING>      | ['ab', 'cd']
          MAP<INT,INT>            | [(1, 2), (1, 3)]
          MAP<DECIMAL(1,0),INT>   | {1: 2, decimal.Decimal('1.1'): 3}
          STRUCT<a: INT>          | {'b': 1}
          STRUCT<a: INT NOT NULL> | {'a': None}
          TIMESTAMP_NTZ           | pd.Timestamp(1)
          """)
  void aScalarResultOfTheWrongTypeIsAnError(String type, String result) {
    assertThatThrownBy(
            SESSION.range(1).select(CODE.scalar("evaluate", type).apply(lit(result)))::collect)
        .isInstanceOf(UserFunctionException.class)
        .hasMessageContainingAll("ResultError", result);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          INT           | pa.array([1])                            | 1 values for 2 rows
          INT           | pa.array(['1', '2'])                     | returned string
          INT           | pd.Series([1.0, None])                   | returned double
          TINYINT       | np.array([1, 300])                       | 300
          STRING        | pd.Series(['a', 1])                      | 1 is not a string
          TIMESTAMP     | pd.Series(pd.to_datetime([0, 1]))        | returned timestamp
          DECIMAL(2,1)  | pa.array([9, 10])                        | 10 is not a decimal128(2, 1): it is out of range
          TIMESTAMP_NTZ | pd.Series(pd.to_datetime([0, 1]))        | it has nanoseconds
          MAP<INT,INT>  | pa.array([[], [(1, 2), (1, 3)]], pa.map_(pa.int32(), pa.int32())) | a key twice
          INT           | 5                                        | not a column
          INT           | None                                     | not a column
          """)
  void aVectorOfTheWrongTypeOrLengthIsAnError(String type, String result, String message) {
    assertThatThrownBy(
            SESSION.range(0, 2, 1, 1).select(CODE.arrow("evaluate_once", type).apply(lit(result)))
                ::collect)
        .hasMessageContainingAll("`evaluate_once`", "ResultError", message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          n INT          | pa.table({'m': [1]})       | returned the columns ['m'], but declares ['n']
          `0` INT        | pd.DataFrame([[1]])        | returned the columns [0], but declares ['0']
          n INT NOT NULL | pa.table({'n': [1, None]}) | n is declared NOT NULL
          """)
  void aTableThatIsNotAsDeclaredIsAnError(String columns, String result, String message) {
    DataFrame rows = SESSION.range(1).select(col("id"), lit(result).as("text"));
    assertThatThrownBy(
            rows.groupBy("id").flatMapGroups(CODE.groupedArrow("evaluate_group", columns))::collect)
        .hasMessageContainingAll("the group (0)", message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          DECIMAL(4,2) | pa.array([12])                       | 12BD
          DECIMAL(4,2) | pa.array([decimal.Decimal('1.005')]) | 1.01BD
          BINARY       | np.array([bytes([1, 0, 2])])         | X'010002'
          STRING       | np.array(['a' + chr(0) + 'b'])       | concat('a', chr(0), 'b')
          """)
  void aVectorIsConvertedToTheDeclaredType(String type, String result, String expected) {
    Column converted = CODE.arrow("evaluate_once", type).apply(lit(result));
    assertThat(SESSION.range(1).select(converted.equalTo(expr(expected))).collect(Boolean.class))
        .containsExactly(true);
  }

  @Test
  void anArgumentThatPythonCannotHoldIsNamed() {
    DataFrame days = SESSION.sql("VALUES (DATE '2024-01-01'), (DATE '+10000-01-01') AS t(day)");
    assertThatThrownBy(days.select(CODE.scalar("same", "DATE").apply(col("day")))::collect)
        .hasMessageContaining("on the input (+10000-01-01)");
    assertThatThrownBy(
            days.groupBy("day").flatMapGroups(CODE.groupedArrow("same_group", "day DATE"))::collect)
        .hasMessageContaining("on the group (+10000-01-01)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"with_options", "with_key_and_options"})
  void onlyItsRequiredParametersDecideWhetherAFunctionGetsTheKey(String function) {
    assertThat(
            SESSION
                .range(7, 8)
                .groupBy("id")
                .flatMapGroups(CODE.groupedArrow(function, "id BIGINT"))
                .collect(Long.class))
        .containsExactly(7L);
  }

  @Test
  void aPandasFunctionLeavesPandasAsItWasForTheOthers() {
    SESSION.range(1).select(CODE.pandas("same", "BIGINT").apply(col("id"))).collect();
    Column option = lit("pd.options.future.distinguish_nan_and_na");
    assertThat(
            SESSION
                .range(1)
                .select(CODE.scalar("evaluate", "BOOLEAN").apply(option))
                .collect(Boolean.class))
        .containsExactly(false);
  }
}
