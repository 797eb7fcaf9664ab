"""Holds what a function returned to its declared type.

pyarrow's own conversions are too forgiving for that: they read a string as a list of its
characters, an integer as a date, and a missing key as a null.
"""

from __future__ import annotations

import datetime
import decimal
import numbers
import sys
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import types

Check = Callable[[Any], Any]


class ResultError(Exception):
    """A result has the wrong type or length."""

    def __init__(self, message: str, row: int = -1) -> None:
        super().__init__(message)
        self.row = row


def from_values(values: list[Any], declared: pa.DataType, nan_is_null: bool = False) -> pa.Array:
    """An array of Python values. pandas writes NaN for a missing value of any type."""
    check = _checker(declared, nan_is_null)
    exact = _exact_class(declared)
    try:
        is_plain = exact is not None and set(map(type, values)) <= {exact, type(None)}
        return _lawful(pa.array(values if is_plain else [check(v) for v in values], declared))
    except (ResultError, ValueError, TypeError, OverflowError) as whole:
        for row, value in enumerate(values):
            try:
                _lawful(pa.array([check(value)], declared))
            except (ResultError, ValueError, TypeError, OverflowError) as error:
                raise ResultError(f"{value!r:.200} is not a {declared}: {error}", row) from None
        raise ResultError(str(whole)) from None


def from_column(column: Any, declared: pa.DataType) -> pa.Array:
    """An array of a pyarrow, pandas or NumPy column, or of a list."""
    if isinstance(column, list):
        return from_values(column, declared)
    if not isinstance(column, (pa.Array, pa.ChunkedArray)):
        kind = getattr(getattr(column, "dtype", None), "kind", None)
        if kind is None or getattr(column, "ndim", 0) != 1:
            raise ResultError(f"it returned a {type(column).__name__}, not a column")
        # pyarrow would cut NumPy's fixed-width text and bytes at their first zero.
        if getattr(column.dtype, "char", None) in ("O", "U", "S"):
            return from_values(column.tolist(), declared, nan_is_null=True)
        # In a column of floats, NaN is a number.
        column = pa.array(column, from_pandas=kind != "f")
    if isinstance(column, pa.ChunkedArray):
        column = column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()
    if column.type == declared:
        return _lawful(column)
    if column.null_count == len(column):
        return pa.nulls(len(column), declared)
    if types.is_dictionary(column.type):
        column = column.dictionary_decode()
    if not _converts(column.type, declared):
        raise ResultError(f"it returned {column.type}, but is declared to return {declared}")
    try:
        return _lawful(column.cast(declared))
    except (pa.ArrowException, ValueError):
        # Value by value, decimals are rounded, and the one that does not fit is named.
        return from_values(column.to_pylist(), declared)


def from_table(table: Any, declared: pa.Schema) -> pa.RecordBatch:
    """A batch of a pyarrow table or a pandas frame, whose columns are matched by name."""
    if isinstance(table, (pa.Table, pa.RecordBatch)):
        names = table.schema.names
    elif hasattr(table, "iloc") and hasattr(table, "columns"):
        names = list(table.columns)
    else:
        raise ResultError(f"it returned a {type(table).__name__}, not a table")
    if not names and len(table) == 0:
        return pa.RecordBatch.from_pylist([], schema=declared)
    if sorted(names, key=str) != sorted(declared.names):
        raise ResultError(f"it returned the columns {names}, but declares {declared.names}")
    columns = []
    for field in declared:
        try:
            columns.append(_filled(from_column(table[field.name], field.type), field))
        except ResultError as error:
            raise ResultError(f"in column {field.name}, {error}") from None
    return pa.RecordBatch.from_arrays(columns, schema=declared)


def _lawful(array: pa.Array) -> pa.Array:
    """Refuses what Arrow allows but SQL does not: a repeated map key, a null in a NOT NULL field."""
    if types.is_struct(array.type):
        for field, child in zip(array.type, array.drop_null().flatten()):
            _lawful(_filled(child, field))
    elif types.is_list(array.type):
        _lawful(array.flatten())
    elif types.is_map(array.type):
        entry = pa.struct([array.type.key_field, array.type.item_field])
        maps = array.drop_null().cast(pa.list_(entry))
        keys = _lawful(maps.flatten()).field(0)
        if types.is_nested(keys.type):
            keys = pa.array(map(repr, keys.to_pylist()), pa.string())
        # A number for each pair of a map and a key.
        pairs = pc.add(
            pc.multiply(maps.value_parent_indices(), len(keys)), keys.dictionary_encode().indices
        )
        if len(pairs.unique()) < len(pairs):
            raise ResultError("a map has a key twice")
    return array


def _filled(array: pa.Array, field: pa.Field) -> pa.Array:
    if array.null_count and not field.nullable:
        raise ResultError(f"{field.name} is declared NOT NULL, but holds a null")
    return array


def _converts(given: pa.DataType, declared: pa.DataType) -> bool:
    """Whether a cast that checks its range would keep the values' meaning."""
    if types.is_null(given):
        return True
    if types.is_struct(declared):
        return (
            types.is_struct(given)
            and [field.name for field in given] == [field.name for field in declared]
            and all(_converts(a.type, b.type) for a, b in zip(given, declared))
        )
    if types.is_map(declared):
        return (
            types.is_map(given)
            and _converts(given.key_type, declared.key_type)
            and _converts(given.item_type, declared.item_type)
        )
    if types.is_list(declared):
        is_list = types.is_list(given) or types.is_large_list(given)
        is_list = is_list or types.is_fixed_size_list(given)
        return is_list and _converts(given.value_type, declared.value_type)
    if types.is_timestamp(declared):
        return types.is_timestamp(given) and (given.tz is None) == (declared.tz is None)
    if types.is_integer(given):
        return _family(declared) in ("integer", "floating", "decimal")
    return _family(given) == _family(declared)


def _family(of: pa.DataType) -> str:
    for family in ("integer", "floating", "decimal", "date", "duration"):
        if getattr(types, "is_" + family)(of):
            return family
    return str(of).removeprefix("large_").removesuffix("_view")


def _exact_class(declared: pa.DataType) -> type | None:
    """The class whose values need no further check, if there is one."""
    classes = {"integer": int, "floating": float, "string": str, "bool": bool, "binary": bytes}
    return classes.get(_family(declared))


def _checker(declared: pa.DataType, nan_is_null: bool) -> Check:
    check = _present_checker(declared, nan_is_null)
    drops_nan = nan_is_null and not types.is_floating(declared)
    pandas = sys.modules.get("pandas")
    missing = (type(None), type(pandas.NA), type(pandas.NaT)) if pandas else (type(None),)

    def checked(value: Any) -> Any:
        if isinstance(value, missing) or (drops_nan and isinstance(value, float) and value != value):
            return None
        if type(value).__module__ == "numpy" and value.dtype.kind not in "mM":
            value = value.tolist()
        return check(value)

    return checked


def _present_checker(declared: pa.DataType, nan_is_null: bool) -> Check:
    if types.is_struct(declared):
        return _struct_checker({f.name: _checker(f.type, nan_is_null) for f in declared})
    if types.is_map(declared):
        key = _checker(declared.key_type, nan_is_null)
        item = _checker(declared.item_type, nan_is_null)
        return lambda value: [(key(k), item(v)) for k, v in _entries(value)]
    if types.is_list(declared):
        element = _checker(declared.value_type, nan_is_null)
        return lambda value: [element(v) for v in _require(value, (list, tuple))]
    if types.is_timestamp(declared):
        return lambda value: _moment(value, declared.tz is not None)
    if types.is_duration(declared):
        return lambda value: _in_microseconds(_require(value, datetime.timedelta))
    if types.is_decimal(declared):
        return lambda value: _rounded(value, declared)
    accepted, refused = {
        "integer": (numbers.Integral, bool),
        "floating": (numbers.Real, bool),
        "string": (str, ()),
        "binary": ((bytes, bytearray), ()),
        "bool": (bool, ()),
        "date": (datetime.date, datetime.datetime),
    }.get(_family(declared), ((), ()))
    return lambda value: _require(value, accepted, refused)


def _struct_checker(fields: dict[str, Check]) -> Check:
    def checked(value: Any) -> dict[str, Any]:
        if hasattr(value, "_asdict"):
            value = value._asdict()
        elif isinstance(value, tuple) and len(value) == len(fields):
            value = dict(zip(fields, value))
        if _require(value, Mapping).keys() != fields.keys():
            raise ResultError(f"its keys must be {list(fields)}")
        return {name: check(value[name]) for name, check in fields.items()}

    return checked


def _entries(value: Any) -> Iterable[Any]:
    if isinstance(value, Mapping):
        return value.items()
    return [_require(entry, (tuple, list)) for entry in _require(value, list)]


def _moment(value: Any, needs_zone: bool) -> Any:
    if (_require(value, datetime.datetime).utcoffset() is not None) != needs_zone:
        raise ResultError("it needs a time zone" if needs_zone else "it must have no time zone")
    return _in_microseconds(value)


def _in_microseconds(value: Any) -> Any:
    """pandas has finer timestamps and durations, which pyarrow would cut short."""
    if getattr(value, "nanosecond", 0) or getattr(value, "nanoseconds", 0):
        raise ResultError("it has nanoseconds, so round it to microseconds")
    return value


def _rounded(value: Any, declared: pa.Decimal128Type) -> decimal.Decimal:
    """Rounds half up, as the engine does with a Java function's decimals."""
    number = decimal.Decimal(_require(value, (decimal.Decimal, int), bool))
    unit = decimal.Decimal(1).scaleb(-declared.scale)
    try:
        return number.quantize(unit, decimal.ROUND_HALF_UP, decimal.Context(declared.precision))
    except decimal.InvalidOperation:
        raise ResultError("it is out of range") from None


def _require(value: Any, accepted: Any, refused: Any = ()) -> Any:
    if not isinstance(value, accepted) or isinstance(value, refused):
        raise ResultError(f"it holds a {type(value).__name__}")
    return value
