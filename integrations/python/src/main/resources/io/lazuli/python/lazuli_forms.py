"""The forms of function: how each is given a batch, and how the row at fault is found."""

from __future__ import annotations

import contextlib
import importlib.util
import inspect
from collections.abc import Callable
from typing import Any

import pyarrow as pa

from lazuli_results import ResultError, from_column, from_table, from_values

HAS_NUMPY = importlib.util.find_spec("numpy") is not None


class Form:
    """A function, ready to be called. After a failure, `row` is the row or group at fault, or -1."""

    def __init__(
        self, body: Callable[..., Any], result: pa.Schema, uses_pandas: bool, is_deterministic: bool
    ) -> None:
        self.body = body
        self.result = result
        self.pandas = importlib.import_module("pandas") if uses_pandas else None
        self.is_deterministic = is_deterministic
        self.row = -1

    def call(self, *tables: pa.Table) -> list[pa.RecordBatch]:
        raise NotImplementedError

    def options(self) -> contextlib.AbstractContextManager[Any]:
        """What holds during a call, but not for the other functions that share the process."""
        if self.pandas is None or not hasattr(self.pandas.options.future, "distinguish_nan_and_na"):
            return contextlib.nullcontext()
        # Otherwise pandas 3 turns NaN into null in arithmetic, and integers into floats in map().
        return self.pandas.option_context("future.distinguish_nan_and_na", True)

    def _python_columns(self, table: pa.Table) -> list[list[Any]]:
        try:
            return [_values(column) for column in table.columns]
        except Exception as error:
            failure = error
        # Python has no such value, as with the year 10000. Fail again, on the row that holds it.
        for self.row in range(table.num_rows):
            for column in table.slice(self.row, 1).columns:
                column.to_pylist(maps_as_pydicts="strict")
        self.row = -1
        raise failure


class Scalar(Form):
    def call(self, *tables: pa.Table) -> list[pa.RecordBatch]:
        columns = self._python_columns(tables[0])
        values: list[Any] = []
        try:
            # Unlike map(), a loop cannot take a StopIteration from the function for the end.
            for arguments in zip(*columns) if columns else [()] * tables[0].num_rows:
                values.append(self.body(*arguments))
        except BaseException:
            self.row = len(values)
            raise
        try:
            array = from_values(values, self.result.types[0])
        except ResultError as error:
            self.row = error.row
            raise
        return [pa.RecordBatch.from_arrays([array], schema=self.result)]


class Vectorized(Form):
    def call(self, *tables: pa.Table) -> list[pa.RecordBatch]:
        columns = [column.chunk(0) for column in tables[0].columns]
        try:
            returned = self._apply(columns)
        except Exception as error:
            if self.is_deterministic and not isinstance(error, (ImportError, MemoryError)):
                self.row = self._find_row(columns, type(error))
            raise
        try:
            array = from_column(returned, self.result.types[0])
        except ResultError as error:
            self.row = error.row if 0 <= error.row < tables[0].num_rows else -1
            raise
        if len(array) != tables[0].num_rows:
            raise ResultError(f"it returned {len(array)} values for {tables[0].num_rows} rows")
        return [pa.RecordBatch.from_arrays([array], schema=self.result)]

    def _apply(self, columns: list[pa.Array]) -> Any:
        if self.pandas is None:
            return self.body(*columns)
        pandas = self.pandas
        return self.body(*(pandas.Series(pandas.arrays.ArrowExtensionArray(c)) for c in columns))

    def _find_row(self, columns: list[pa.Array], failure: type) -> int:
        """Halves the batch until one row fails alone as the whole did."""
        start, end = 0, len(columns[0])
        while end - start > 1:
            middle = (start + end) // 2
            if self._fails([column[start:middle] for column in columns], failure):
                end = middle
            elif self._fails([column[middle:end] for column in columns], failure):
                start = middle
            else:
                return -1
        return start

    def _fails(self, columns: list[pa.Array], failure: type) -> bool:
        try:
            self._apply(columns)
        except Exception as error:
            return type(error) is failure
        return False


class Grouped(Form):
    def call(self, *tables: pa.Table) -> list[pa.RecordBatch]:
        """Takes a row for each group, with its size and then its key; and the groups' rows."""
        groups, rows = tables
        takes_key = _takes_key(self.body)
        results = []
        start = 0
        for index, (size, *key) in enumerate(zip(*self._python_columns(groups))):
            self.row = index
            group = rows.slice(start, size)
            start += size
            if self.pandas is not None:
                group = group.to_pandas(types_mapper=self.pandas.ArrowDtype, use_threads=False)
            returned = self.body(tuple(key), group) if takes_key else self.body(group)
            results.append(from_table(returned, self.result))
        self.row = -1
        return pa.Table.from_batches(results, self.result).combine_chunks().to_batches()


def _takes_key(body: Callable[..., Any]) -> bool:
    """Whether it needs two positional arguments."""
    parameters = inspect.signature(body).parameters.values()
    positional = [p for p in parameters if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]
    return sum(p.default is p.empty for p in positional) == 2


def _values(column: pa.ChunkedArray) -> list[Any]:
    if pa.types.is_nested(column.type):
        return column.to_pylist(maps_as_pydicts="strict")
    family = column.type
    is_text = pa.types.is_string(family) or pa.types.is_binary(family)
    is_number = pa.types.is_integer(family) or pa.types.is_floating(family)
    if not HAS_NUMPY or not (is_text or is_number):
        return column.to_pylist()
    # NumPy makes the same objects several times as fast, but would give NaN for a null number.
    if is_text or column.null_count == 0:
        return column.to_numpy().tolist()
    values = column.fill_null(0).to_numpy().astype(object)
    values[column.is_null().to_numpy()] = None
    return values.tolist()
