"""What the client raises, and what it warns with."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

Json = dict[str, Any]


def describe(problem: Json) -> str:
    """One of the server's problems or warnings, as a line of text."""
    place = ":".join(str(problem[key]) for key in ("file", "line") if key in problem)
    return f"{place}{': ' if place else ''}{problem['message']} [{problem['code']}]"


class HoldoutError(Exception):
    """Something was refused or failed. `code` is stable, and the message names the fix."""

    def __init__(
        self,
        message: str,
        code: str = "error",
        problems: Sequence[Json] = (),
        status: int | None = None,
        resets_at: str | None = None,
    ) -> None:
        super().__init__("\n  ".join([message, *map(describe, problems)]))
        self.code = code
        #: Each has `code` and `message`, and `file`, `line` and `columns` where they apply.
        self.problems = list(problems)
        #: The HTTP status, if the server refused a request.
        self.status = status
        #: When a quota or a rate limit allows the next try, in ISO 8601.
        self.resets_at = resets_at


class SubmissionError(HoldoutError):
    """The server took the upload, but did not score it. `code` is the submission's status."""

    #: All that the upload made: one, or with `all_tracks` one for each track that took it.
    submissions: list[Json]


class PredictionError(HoldoutError, ValueError):
    """The runs cannot be sent without a guess at what they mean. Nothing was uploaded."""

    def __init__(self, message: str) -> None:
        super().__init__(message, "bad-predictions")


class HoldoutWarning(UserWarning):
    """A score may mean less than it seems."""
