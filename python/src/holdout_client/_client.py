"""The client's verbs. All checking and scoring is the server's."""

from __future__ import annotations

import os
import re
import uuid
import warnings
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Literal, overload

from ._errors import HoldoutError, HoldoutWarning, Json, SubmissionError, describe
from ._multipart import Multipart
from ._options import CheckOptions, EntryOptions, answers, split_options
from ._pack import AnyPath, Runs, pack
from ._progress import Progress
from ._results import Board, Comparison, Quota, Submission, status_of
from ._transport import Transport, route

if TYPE_CHECKING:
    from typing_extensions import Unpack

#: How long one request waits for a final status. Proxies tend to give up at 60.
WAIT_SECONDS = 25
PAGE_ROWS = 1000
UNFINISHED = ("queued", "running")

Basis = Literal["all", "public", "private"]


class Client:
    """A Holdout site. `url` and `token` default to HOLDOUT_URL and HOLDOUT_TOKEN."""

    def __init__(
        self, url: str | None = None, token: str | None = None, *, progress: bool = True
    ) -> None:
        usual_url = os.environ.get("HOLDOUT_URL", "").strip().rstrip("/")
        self.url = (url or usual_url).rstrip("/")
        if not re.fullmatch(r"https?://[^@?#\s]+", self.url):
            message = "Give url= or set HOLDOUT_URL to an address like https://board.example.org."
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

    @overload
    def submit(
        self,
        benchmark: str,
        runs: Runs,
        *,
        name: str,
        wait: bool = True,
        idempotency_key: str | None = None,
        all_tracks: Literal[False] = False,
        **options: Unpack[EntryOptions],
    ) -> Submission: ...

    @overload
    def submit(
        self,
        benchmark: str,
        runs: Runs,
        *,
        name: str,
        wait: bool = True,
        idempotency_key: str | None = None,
        all_tracks: Literal[True],
        **options: Unpack[EntryOptions],
    ) -> list[Submission]: ...

    def submit(
        self,
        benchmark: str,
        runs: Runs,
        *,
        name: str,
        wait: bool = True,
        idempotency_key: str | None = None,
        all_tracks: bool = False,
        **options: Unpack[EntryOptions],
    ) -> Submission | list[Submission]:
        """Uploads one run, or a list with a run for each seed, and waits for the scores.

        A run is a path, or a map from task to a list, an array, a Series, a DataFrame, a map by id
        or a path. The options are the flags of `holdout submit`, such as `phase`, `private` and
        `code_url`. Raises SubmissionError, with the server's `problems`, if it is not scored.
        """
        query, form = split_options(options, EntryOptions.__annotations__)
        form["name"] = name
        sent = self._upload(benchmark, runs, query, form, all_tracks, idempotency_key)
        done = self._finish(sent, wait=wait)
        return done if all_tracks else done[0]

    @overload
    def validate(
        self,
        benchmark: str,
        runs: Runs,
        *,
        all_tracks: Literal[False] = False,
        **options: Unpack[CheckOptions],
    ) -> Submission: ...

    @overload
    def validate(
        self,
        benchmark: str,
        runs: Runs,
        *,
        all_tracks: Literal[True],
        **options: Unpack[CheckOptions],
    ) -> list[Submission]: ...

    def validate(
        self,
        benchmark: str,
        runs: Runs,
        *,
        all_tracks: bool = False,
        **options: Unpack[CheckOptions],
    ) -> Submission | list[Submission]:
        """Has the server check the runs as `submit` would, with no score and no quota spent."""
        query, form = split_options(options, CheckOptions.__annotations__)
        query["dryRun"], form["name"] = True, "Validation"
        done = self._finish(self._upload(benchmark, runs, query, form, all_tracks))
        return done if all_tracks else done[0]

    def wait(self, submission: str | Json) -> Submission:
        """Waits for a submission, or the one with this id, and ends as `submit` does."""
        found = self._transport.get(route("submissions", _id_of(submission)))
        return self._finish({"submissions": [found]})[0]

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
        reveal: int | None = None,
    ) -> Board:
        """The whole board, as a list of flat rows that `pandas.DataFrame` takes."""
        path = route("benchmarks", benchmark, "leaderboard")
        wanted = [f"{name}={answer}" for name, answer in answers(fields).items()]
        query: Json = {
            **{"phase": phase, "track": track, "basis": basis, "version": version},
            **{"sort": sort, "entries": entries, "search": search, "only": only},
            **{"field": wanted, "frontier": frontier, "reveal": reveal, "limit": PAGE_ROWS},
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
        self,
        benchmark: str,
        runs: Runs,
        query: Json,
        form: Json,
        all_tracks: bool,
        key: str | None = None,
    ) -> Json:
        """Returns a reply in the shape that an upload to all tracks has."""
        if all_tracks and query.get("track"):
            raise TypeError("Give track= or all_tracks=True, and not both.")
        path = route("benchmarks", benchmark, "submissions") + ("/all-tracks" if all_tracks else "")
        with TemporaryDirectory(prefix="holdout-") as scratch:
            files = pack(runs, lambda: self._tasks(benchmark, query.get("phase")), Path(scratch))
            body = Multipart(form, files, self._progress)
            reply = self._transport.post(path, query, body, key or str(uuid.uuid4()))
        return reply if all_tracks else {"submissions": [reply]}

    def _finish(self, reply: Json, *, wait: bool = True) -> list[Submission]:
        """Waits, reports, and raises if any track was refused or ended without a score."""
        done = [Submission(self._final(one) if wait else one) for one in reply["submissions"]]
        ignored = [name for one in [reply, *done] for name in one.get("ignored", [])]
        if ignored:
            self._progress.say(f"Ignored: {', '.join(ignored)}")
        for one in done:
            self._progress.say(status_of(one))
            for warning in one["warnings"]:
                # Python shows a text only once, so the id keeps a later one from being lost.
                message = f"{describe(warning)} (submission {one['id']})"
                warnings.warn(message, HoldoutWarning, stacklevel=3)

        failed = [one for one in done if one["status"] not in (*UNFINISHED, "scored", "valid")]
        problems = [problem for one in failed for problem in one["problems"]] + [
            {"code": one["code"], "message": f"Track {one['track']}: {one['detail']}"}
            for one in reply.get("refused", [])
        ]
        if failed or problems:
            code = failed[0]["status"] if failed else "refused"
            error = SubmissionError(" ".join(map(status_of, done)), code, problems)
            error.submissions = list(done)
            raise error
        return done

    def _final(self, submission: Json) -> Json:
        said = None
        while submission["status"] in UNFINISHED:
            if status_of(submission) != said:
                self._progress.say(said := status_of(submission))
            path = route("submissions", submission["id"])
            submission = self._transport.get(path, wait=WAIT_SECONDS)
        return submission


def _id_of(entry: str | Json) -> str:
    return entry if isinstance(entry, str) else str(entry.get("submissionId") or entry["id"])
