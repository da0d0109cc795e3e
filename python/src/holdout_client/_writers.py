"""Writes one task's predictions in a format that the server reads without a guess."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ._errors import Json, PredictionError
from ._rows import Rows, id_text, prediction_of, rows_of

#: What each part of a tuple means as a key. The names are those of a task's `predictions`.
PAIR_ROLES = {"word-similarity": ("word1", "word2"), "retrieval": ("id", "document")}

#: The columns' names where the organisers give none.
USUAL_NAMES = {"label": "prediction"}
RETRIEVAL_NAMES = {"id": "query_id", "document": "doc_id", "label": "score"}


def file_of(predictions: Any, task: Json) -> tuple[str, Iterable[str]]:
    """The file's extension, and its text in pieces."""
    if task["type"] == "dependency-parsing":
        if not isinstance(predictions, str):
            raise PredictionError("Give the text of a CoNLL-U file, or its path.")
        return ".conllu", [predictions]
    rows = rows_of(predictions, task)
    if not rows.values:
        raise PredictionError("There are no predictions.")
    has_single_keys = rows.keys is not None and not isinstance(rows.keys[0], tuple)
    if task["type"] == "retrieval":
        if rows.keys is None and not isinstance(rows.values[0], Mapping):
            raise PredictionError('Give a map by query, such as {"q1": {"doc7": 12.5}}.')
        is_by_query = has_single_keys and not hasattr(predictions, "columns")
        if is_by_query and "predictions" not in task:
            return ".json", _joined("{", _rankings(rows, task), "}")
        if is_by_query:
            rows = _scored_pairs(rows, task)
    is_about_words = task["type"] in ("word-similarity", "word-analogy")
    if is_about_words and has_single_keys and isinstance(prediction_of(rows.values[0], task), list):
        return ".vec", _vectors(rows, task)
    records = (json.dumps(_record(key, value, task)) for key, value in _each(rows, task))
    return ".json", _joined("[", records, "]")


def _joined(start: str, items: Iterable[str], end: str) -> Iterator[str]:
    """Item n is on line n, so that the line in one of the server's problems finds it."""
    for at, item in enumerate(items):
        yield f",\n{item}" if at else start + item
    yield f"{end}\n"


def _each(rows: Rows, task: Json) -> Iterator[tuple[list[str], Any]]:
    """Each row's key, in as many parts as it has, and its prediction."""
    for at, value in enumerate(rows.values):
        key = () if rows.keys is None else rows.keys[at]
        try:
            parts = [id_text(part) for part in (key if isinstance(key, tuple) else [key])]
            yield parts, prediction_of(value, task)
        except PredictionError as error:
            place = f"position {at}" if rows.keys is None else f"id {key!r}"
            raise PredictionError(f"At {place}: {error}") from None


def _record(key: list[str], value: Any, task: Json) -> Json:
    """One row, with the columns that the organisers name, or else the usual ones."""
    named = task.get("predictions", {})
    roles = PAIR_ROLES.get(task["type"], ()) if len(key) > 1 else ("id",)[: len(key)]
    if len(roles) != len(key):
        raise PredictionError(f"{tuple(key)} is not an id. Give text or a whole number.")
    cells: Json = dict(zip(roles, key))
    own_columns = value if isinstance(value, dict) else {}
    if not isinstance(value, dict):
        cells["label"] = value
        if "tokens" in named and isinstance(value, list):
            cells["tokens"] = len(value)
        lacking = [role for role in named if role not in cells and role != "header"]
        if lacking:
            raise PredictionError(
                f"The organisers' format needs each row's {' and '.join(lacking)}. "
                f"Give a map by id, or a DataFrame with the columns {named}."
            )

    usual = RETRIEVAL_NAMES if task["type"] == "retrieval" else USUAL_NAMES
    columns = []
    for role, cell in cells.items():
        name = named[role] if isinstance(named.get(role), str) else usual.get(role, role)
        if name in own_columns and str(own_columns[name]) != cell:
            raise PredictionError(f"The row of {cell!r} has another {name!r} inside. Keep one.")
        columns.append((named.get(role), name, cell))
    # In JSON a column's position is that of its field, so fill the gaps between those asked for.
    placed = {at: (name, cell) for at, name, cell in columns if isinstance(at, int)}
    others = [(name, cell) for at, name, cell in columns if not isinstance(at, int)]
    first = [placed.get(at, (f"unused_{at}", "")) for at in range(max(placed, default=-1) + 1)]
    return {**dict(first + others), **own_columns}


def _rankings(rows: Rows, task: Json) -> Iterator[str]:
    for (query,), documents in _each(rows, task):
        if isinstance(documents, list):
            documents = [
                one if isinstance(one, (list, dict)) else id_text(one) for one in documents
            ]
        yield f"{json.dumps(query)}: {json.dumps(documents)}"


def _scored_pairs(rows: Rows, task: Json) -> Rows:
    """A score for each query and document, which is what a named format holds."""
    pairs = []
    for (query,), documents in _each(rows, task):
        if isinstance(documents, list):
            pairs += [((query, document), -rank) for rank, document in enumerate(documents, 1)]
        elif isinstance(documents, dict):
            pairs += [((query, document), score) for document, score in documents.items()]
        else:
            raise PredictionError(f"Give {query!r} a list of documents, or a map to their scores.")
    return Rows([key for key, _ in pairs], [score for _, score in pairs])


def _vectors(rows: Rows, task: Json) -> Iterator[str]:
    """word2vec's text format."""
    width = len(prediction_of(rows.values[0], task))
    yield f"{len(rows.values)} {width}\n"
    for (word,), vector in _each(rows, task):
        if not re.fullmatch(r"\S+", word, re.ASCII):
            raise PredictionError(f"The word {word!r} is empty or holds a space. Leave it out.")
        if not isinstance(vector, list) or len(vector) != width:
            raise PredictionError(f"Give {word!r} a vector of {width} numbers, as the first has.")
        yield f"{word} {' '.join(map(str, vector))}\n"
