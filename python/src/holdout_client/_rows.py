"""Reads one task's predictions out of a list, an array, a map or a pandas object.

NumPy, torch and pandas are known by their methods, and are never imported.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence, ValuesView
from dataclasses import dataclass
from typing import Any

from ._errors import Json, PredictionError

#: The names under which the server finds a column of ids, or of what stands for them.
KEY_COLUMNS = ("id", "idx", "index", "word1")

#: The types whose prediction for one example may be a list of one.
LIST_TYPES = ("multi-label", "sequence-labelling", "language-modelling", "retrieval")


@dataclass
class Rows:
    #: None if the values are in the test set's order.
    keys: list[Any] | None
    values: list[Any]


def rows_of(predictions: Any, task: Json) -> Rows:
    if isinstance(predictions, Mapping):
        return Rows(list(predictions), list(predictions.values()))
    if _is_pandas(predictions):
        return _pandas_rows(predictions, task)
    if task["type"] == "language-modelling" and getattr(predictions, "ndim", 1) == 2:
        if predictions.shape[1] > 1:
            raise PredictionError(
                "A matrix may hold padding, which would count as tokens. "
                "Give a list for each document, with only its own tokens' log-probabilities."
            )
        predictions = predictions[:, 0]
    values = _unboxed(predictions)
    is_ordered = isinstance(values, (Sequence, Iterator, ValuesView))
    # Trainer.predict returns a named tuple, of which one field is meant.
    if not is_ordered or isinstance(values, (str, bytes)) or hasattr(values, "_fields"):
        raise PredictionError(
            f"A {type(predictions).__name__} is not a prediction for each example. "
            "Give a list, an array, a Series, a DataFrame, a map by id or a path."
        )
    return Rows(None, list(values))


def _is_pandas(value: object) -> bool:
    return hasattr(value, "iloc")


def _pandas_rows(data: Any, task: Json) -> Rows:
    if data.ndim == 1:
        return Rows(_ids_in(data.index), data.tolist())
    names = [str(name) for name in data.columns]
    if len(set(names)) < len(names):
        raise PredictionError("Two columns of the DataFrame have one name. Keep one.")
    records = [dict(zip(names, row)) for row in data.itertuples(index=False, name=None)]
    named_id = task.get("predictions", {}).get("id")
    has_keys = any(name.lower() in KEY_COLUMNS or name == named_id for name in names)
    if has_keys or (task["type"] == "retrieval" and not any(data.index.names)):
        return Rows(None, records)
    return Rows(_ids_in(data.index), records)


def _ids_in(index: Any) -> list[Any] | None:
    """The ids that a pandas index holds, or None if it only counts the rows."""
    keys: list[Any] = index.tolist()
    if index.name is not None or all(isinstance(key, (str, tuple)) for key in keys):
        return keys
    if keys == list(range(len(keys))):
        return None
    raise PredictionError(
        f"The index has no name and does not count from 0 (it starts {keys[:3]}), so it may hold "
        'ids or be left over from a shuffle or a filter. If it holds ids, give .rename_axis("id"). '
        "If it holds the rows' places in the test set, give .sort_index(). "
        "If the rows are in the test set's order, give .reset_index(drop=True)."
    )


def _unboxed(value: Any) -> Any:
    """An array as nested lists, and one of its scalars as Python's. No float is rounded."""
    for method in ("tolist", "to_list", "to_pylist"):
        if hasattr(value, method):
            return getattr(value, method)()
    return value


def id_text(key: Any) -> str:
    key = _unboxed(key)
    if isinstance(key, float) and key.is_integer() and abs(key) < 2**53:
        key = int(key)
    if isinstance(key, bool) or not isinstance(key, (str, int)):
        raise PredictionError(f"{key!r} is not an id. Give text or a whole number.")
    return key if isinstance(key, str) else str(int(key))


def prediction_of(value: Any, task: Json) -> Any:
    """One example's prediction, in the types that JSON has."""
    if task["type"] == "multi-label" and isinstance(value, (set, frozenset)):
        return sorted(map(_plain, value), key=str)
    value = _plain(value)
    # The row of an array of shape (n, 1).
    if isinstance(value, list) and len(value) == 1 and task["type"] not in LIST_TYPES:
        return value[0]
    return value


def _plain(value: Any) -> Any:
    if value is None or isinstance(value, (str, int)):
        return value
    if isinstance(value, float):
        if math.isnan(value):
            raise PredictionError("NaN is not a prediction. For no answer, give an empty text.")
        # JSON has no infinity. The server reads this text, where a log-likelihood may be one.
        return str(value) if math.isinf(value) else value
    if isinstance(value, Mapping):
        return _plain_map(value.items())
    if _is_pandas(value) and value.ndim == 1 and _ids_in(value.index) is not None:
        return _plain_map(value.items())
    unboxed = _unboxed(value)
    if isinstance(unboxed, (list, tuple)):
        return [_plain(item) for item in unboxed]
    if type(unboxed) is not type(value):
        return _plain(unboxed)
    raise PredictionError(
        f"{value!r:.40} is not a prediction. Give text, a number, or a list or a map of those."
    )


def _plain_map(items: Iterable[tuple[Any, Any]]) -> Json:
    plain: Json = {}
    for key, value in items:
        name = id_text(key)
        if name in plain:
            raise PredictionError(f"The key {name!r} comes twice. Give it once.")
        plain[name] = _plain(value)
    return plain
