"""The options of an upload, and how the HTTP API takes them."""

from __future__ import annotations

import re
from collections.abc import Mapping
from datetime import date, datetime
from typing import Any, TypedDict

from ._errors import Json


class CheckOptions(TypedDict, total=False):
    phase: str | None
    track: str | None
    #: The column that holds the predictions, by name or number from 1. A map gives one by task.
    column: str | int | Mapping[str, str | int] | None
    #: Answers to the organisers' questions.
    fields: Mapping[str, str | bool | float] | None


class EntryOptions(CheckOptions, total=False):
    description: str | None
    private: bool
    anonymous: bool
    anonymous_until: str | datetime | None
    baseline: bool
    parameters: float | str | None
    pretraining_tokens: float | str | None
    steps: float | str | None
    flops: float | str | None
    training_cutoff: str | date | None
    paper_url: str | None
    code_url: str | None
    preprocessing_on_train_only: bool | None
    test_set_guided_choices: bool | None


def split_options(options: Mapping[str, Any], known: Mapping[str, object]) -> tuple[Json, Json]:
    """The request's query and its form. `known` has the names of the options that are allowed."""
    query: Json = {}
    form: Json = {}
    for name, value in options.items():
        if name not in known:
            raise TypeError(f"There is no option {name!r}. Some are {', '.join(known)}.")
        if name in ("phase", "track", "baseline"):
            query[name] = value
        elif name == "fields":
            form.update({f"field.{key}": answer for key, answer in answers(value).items()})
        elif name == "column" and isinstance(value, Mapping):
            form.update({f"column.{task}": column for task, column in value.items()})
        elif name == "anonymous_until" and isinstance(value, datetime):
            form["anonymousUntil"] = value.astimezone().isoformat()
        else:
            form[re.sub(r"_(.)", lambda match: match[1].upper(), name)] = value
    return query, form


def answers(fields: Mapping[str, object] | None) -> Json:
    texts = {}
    for name, value in (fields or {}).items():
        if not isinstance(value, (str, int, float)):
            raise TypeError(f"Answer the field {name!r} with text, True or False, not {value!r}.")
        texts[name] = ("yes" if value else "no") if isinstance(value, bool) else str(value)
    return texts
