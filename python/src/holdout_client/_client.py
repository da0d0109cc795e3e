"""The client's verbs. All checking and scoring is the server's."""

from __future__ import annotations

import os
import re
import uuid
import warnings
from collections.abc import Mapping
from datetime import date, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, Union

from ._errors import HoldoutError, HoldoutWarning, Json, SubmissionError, describe
from ._multipart import Multipart
from ._pack import AnyPath, Runs, pack
from ._progress import Progress
from ._results import Board, Comparison, Quota, Submission, status_of
from ._transport import Transport, route

#: How long one request waits for a final status. Proxies tend to give up at 60.
WAIT_SECONDS = 25
PAGE_ROWS = 1000

Column = Union[str, int, Mapping[str, Union[str, int]], None]
Basis = Literal["all", "public", "private"]


class Client:
    """A Holdout site. `url` and `token` default to HOLDOUT_URL and HOLDOUT_TOKEN."""

    def __init__(
        self, url: str | None = None, token: str | None = None, *, progress: bool = True
    ) -> None:
        usual_url = os.environ.get("HOLDOUT_URL", "").strip().rstrip("/")
        self.url = (url or usual_url).rstrip("/")
        if not re.fullmatch(r"https?://[^@?#\s]+", self.url):
            message = "Give the site's address, such as https://board.example.org, as url= or in HOLDOUT_URL."
            raise HoldoutError(message, "bad-environment")
        if token is None:
            # Where HOLDOUT_URL names another site, HOLDOUT_TOKEN is that one's.
            token = os.environ.get("HOLDOUT_TOKEN", "") if usual_url in ("", self.url) else ""
        if not re.fullmatch(r"[!-~]*", token.strip()):
            raise HoldoutError("The token holds characters that no token has.", "bad-environment")
        self._progress = Progress(shown=progress)
        self._transport = Transport(self.url, token.strip(), self._progress)

    def __repr__(self) -> str:
        return f"Client({self.url!r})"

    def submit(
        self,
        benchmark: str,
        runs: Runs,
        *,
        name: str,
        description: str | None = None,
        phase: str | None = None,
        track: str | None = None,
        column: Column = None,
        fields: Mapping[str, object] | None = None,
        private: bool = False,
        anonymous: bool = False,
        anonymous_until: str | datetime | None = None,
        baseline: bool = False,
        parameters: float | str | None = None,
        pretraining_tokens: float | str | None = None,
        steps: float | str | None = None,
        flops: float | str | None = None,
        training_cutoff: str | date | None = None,
        paper_url: str | None = None,
        code_url: str | None = None,
        preprocessing_on_train_only: bool | None = None,
        test_set_guided_choices: bool | None = None,
        wait: bool = True,
        idempotency_key: str | None = None,
    ) -> Submission:
        """Uploads one run, or a list with a run for each seed, and waits for the scores.

        A run is a path, or a map from task to a list, an array, a Series, a DataFrame, a map by id
        or a path. Raises SubmissionError, with the server's `problems`, unless it is scored.
        """
        if isinstance(anonymous_until, datetime):
            anonymous_until = anonymous_until.astimezone().isoformat()
        form = {
            "name": name,
            "description": description,
            "private": private or None,
            "anonymous": anonymous or None,
            "anonymousUntil": anonymous_until,
            "parameters": parameters,
            "pretrainingTokens": pretraining_tokens,
            "steps": steps,
            "flops": flops,
            "trainingCutoff": training_cutoff,
            "paperUrl": paper_url,
            "codeUrl": code_url,
            "preprocessingOnTrainOnly": preprocessing_on_train_only,
            "testSetGuidedChoices": test_set_guided_choices,
            **_shared_fields(column, fields),
        }
        query = {"phase": phase, "track": track, "baseline": baseline or None}
        sent = self._upload(benchmark, runs, form, query, idempotency_key)
        return self._finish(sent) if wait else Submission(sent)

    def validate(
        self,
        benchmark: str,
        runs: Runs,
        *,
        phase: str | None = None,
        track: str | None = None,
        column: Column = None,
        fields: Mapping[str, object] | None = None,
    ) -> Submission:
        """Has the server check the runs as `submit` would. It scores nothing and spends no quota."""
        form = {"name": "Validation", **_shared_fields(column, fields)}
        query = {"phase": phase, "track": track, "dryRun": True}
        return self._finish(self._upload(benchmark, runs, form, query))

    def wait(self, submission: str | Json) -> Submission:
        """Waits for a submission, or the one with this id, and ends as `submit` does."""
        return self._finish(self._transport.get(route("submissions", _id_of(submission))))

    def board(
        self,
        benchmark: str,
        *,
        phase: str | None = None,
        track: str | None = None,
        sort: str | None = None,
        entries: Literal["best", "all"] | None = None,
        search: str | None = None,
        only: Literal["code", "paper", "teams", "baselines"] | None = None,
        fields: Mapping[str, object] | None = None,
        frontier: str | None = None,
        basis: Basis | None = None,
        version: int | None = None,
    ) -> Board:
        """The whole board, as a list of flat rows that `pandas.DataFrame` takes."""
        path = route("benchmarks", benchmark, "leaderboard")
        answers = [f"{name}={_answer(value)}" for name, value in (fields or {}).items()]
        query: Json = {
            **{"phase": phase, "track": track, "basis": basis, "version": version},
            **{"sort": sort, "entries": entries, "search": search, "only": only},
            **{"field": answers, "frontier": frontier, "limit": PAGE_ROWS},
        }
        board = page = self._transport.get(path, **query)
        while page["entries"] and len(board["entries"]) < page["total"]:
            page = self._transport.get(path, **query, offset=len(board["entries"]))
            board["entries"] += page["entries"]
        if board["sealed"]:
            message = f"The board of {benchmark} has no rows, since it is sealed until a reveal."
            warnings.warn(message, HoldoutWarning, stacklevel=2)
        return Board(board)

    def compare(
        self,
        a: str | Json,
        b: str | Json,
        *,
        statistic: Literal["median", "mean"] | None = None,
        basis: Basis | None = None,
        version: int | None = None,
    ) -> Comparison:
        """A paired test of `a` minus `b`. Each is a submission, a board's row, or an id."""
        query = {"statistic": statistic, "basis": basis, "version": version}
        return Comparison(self._transport.get("compare", a=_id_of(a), b=_id_of(b), **query))

    def quota(self, benchmark: str, *, phase: str | None = None, track: str | None = None) -> Quota:
        """What your team may still submit. `left` is None if there is no limit."""
        path = route("benchmarks", benchmark, "quota")
        return Quota(self._transport.get(path, phase=phase, track=track))

    def download(
        self, benchmark: str, folder: AnyPath = ".", *, phase: str | None = None
    ) -> list[Path]:
        """Saves the sample submission and the public files, and returns their paths."""
        base = route("benchmarks", benchmark)
        about = self._transport.get(base)
        Path(folder).mkdir(parents=True, exist_ok=True)
        sample = Path(folder, "sample-submission.zip")
        paths = [self._transport.save(f"{base}/sample", sample, phase=phase)]
        for name in (one["name"] for one in about["downloads"]):
            self._progress.say(f"Downloading {name}.")
            target = Path(folder, Path(name).name)
            paths.append(self._transport.save(f"{base}/{route('downloads', name)}", target))
        canary = about["canary"]
        self._progress.say(f"Keep these files out of training corpora. Their canary is {canary}")
        return paths

    def _tasks(self, benchmark: str, name: str | None) -> list[Json]:
        """The tasks of the phase with this name, or else of the only one that is open."""
        phases = self._transport.get(route("benchmarks", benchmark))["phases"]
        matches = [phase for phase in phases if name in (None, phase["name"])]
        if len(matches) > 1:
            matches = [phase for phase in matches if phase["state"] == "open"]
        if len(matches) == 1:
            return list(matches[0]["tasks"])
        fix = f"Give phase= one of {', '.join(phase['name'] for phase in phases)}."
        if name is None:
            raise HoldoutError(f"This benchmark has several phases. {fix}", "phase-required")
        raise HoldoutError(f"There is no phase {name!r}. {fix}", "not-found")

    def _upload(
        self, benchmark: str, runs: Runs, form: Json, query: Json, key: str | None = None
    ) -> Json:
        with TemporaryDirectory(prefix="holdout-") as scratch:
            files = pack(runs, lambda: self._tasks(benchmark, query["phase"]), Path(scratch))
            body = Multipart(form, files, self._progress)
            path = route("benchmarks", benchmark, "submissions")
            return self._transport.post(path, query, body, key or str(uuid.uuid4()))

    def _finish(self, submission: Json) -> Submission:
        said = None
        while submission["status"] in ("queued", "running"):
            if status_of(submission) != said:
                self._progress.say(said := status_of(submission))
            path = route("submissions", submission["id"])
            submission = self._transport.get(path, wait=WAIT_SECONDS)
        if submission.get("ignored"):
            self._progress.say(f"Ignored: {', '.join(submission['ignored'])}")
        for warning in submission["warnings"]:
            # Python shows a text only once, so the id keeps a later submission's from being lost.
            message = f"{describe(warning)} (submission {submission['id']})"
            warnings.warn(message, HoldoutWarning, stacklevel=3)
        if submission["status"] not in ("scored", "valid"):
            error = SubmissionError(
                status_of(submission), submission["status"], submission["problems"]
            )
            error.submission = submission
            raise error
        self._progress.say(status_of(submission))
        return Submission(submission)


def _id_of(entry: str | Json) -> str:
    return entry if isinstance(entry, str) else str(entry.get("submissionId") or entry["id"])


def _answer(value: object) -> object:
    return ("yes" if value else "no") if isinstance(value, bool) else value


def _shared_fields(column: Column, answers: Mapping[str, object] | None) -> Json:
    """The form's fields that choose a column, and that answer the organisers' questions."""
    form: Json = {f"field.{name}": _answer(value) for name, value in (answers or {}).items()}
    if isinstance(column, Mapping):
        return {**form, **{f"column.{task}": name for task, name in column.items()}}
    return {**form, "column": column}
