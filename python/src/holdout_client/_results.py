"""The server's answers. They are plain dicts and lists that a notebook shows as tables."""

from __future__ import annotations

import math
import sys
from collections.abc import Iterable, Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from html import escape

from ._errors import Json, describe

ONE_RUN = "With one run, an interval leaves out the variation between seeds."

#: A smaller number is an error of floating point.
NOISE = 1e-12


def _html(title: str, rows: Sequence[Sequence[object]], notes: Iterable[str] = ()) -> str:
    """The first of `rows` is the header. Everything is escaped here, and only here."""
    lines = [
        "".join(f"<{tag}>{escape(str(cell))}</{tag}>" for cell in row)
        for at, row in enumerate(rows)
        for tag in ["td" if at else "th"]
    ]
    table = "".join(f"<tr>{line}</tr>" for line in lines)
    below = "".join(f"<p>{escape(note)}</p>" for note in dict.fromkeys(notes))
    # The classes keep a notebook from typesetting the text between two dollar signs.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><p><b>{escape(title)}</b></p>'
        f"<table>{table}</table>{below}</div>"
    )


def _ends(interval: Sequence[float]) -> list[float | None]:
    """JSON has no infinity, so the server writes the largest float for an open end."""
    return [None if abs(end) == sys.float_info.max else end for end in interval]


def _digits(answer: Json, task: str | None = None, metric: str | None = None) -> Json:
    """The precision that the server gives the overall score, a task's, or one of its metrics."""
    overall = answer["precision"]
    of_task = overall["tasks"].get(task, overall)
    return {**of_task.get("metrics", {}).get(metric, of_task), "rounding": overall["rounding"]}


def _number(value: float | None, digits: Json) -> str:
    """Enough digits that only zero reads as zero, but none that a policy did not release."""
    if value is None:
        return "-"
    if abs(value) <= NOISE:
        value = 0.0
    exponent = math.floor(math.log10(abs(value))) if value else 0
    decimals = digits["decimals"]
    if "significant" in digits or (value and not round(value, decimals)):
        decimals = max(decimals, digits.get("significant", 1) - 1 - exponent)
    if rounding := digits["rounding"]:
        if "significant" in rounding:
            return f"{value:g}"
        decimals = min(decimals, rounding["decimals"])
    if exponent >= 9:
        return f"{value:.3e}"
    # A half goes up, as on the site. Python's own formatting would show 78.125 as 78.12.
    step = Decimal(f"1e-{decimals}")
    return f"{Decimal(value).quantize(step, ROUND_HALF_UP, Context(prec=50)):f}"


def _interval(summary: Json, digits: Json, key: str = "interval") -> str:
    ends = _ends(summary[key])
    if ends == [None, None]:
        return "none"
    mark = " ‡" if "intervalUnreliable" in summary else ""
    return f"[{', '.join(_number(end, digits) for end in ends)}]{mark}"


def _notes(summaries: Iterable[Json], answer: Json) -> Iterable[str]:
    if answer["basis"] != "all":
        yield f"On the {answer['basis']} part of the test set."
    if answer["precision"]["rounding"]:
        yield "The feedback policy rounds these scores."
    for summary in summaries:
        if not summary["seedVarianceIncluded"]:
            yield ONE_RUN
        if "intervalUnreliable" in summary:
            yield f"‡ {summary['intervalUnreliable']['message']}"


def _task_label(name: str, task: Json) -> str:
    return f"{name} (self-reported)" if task.get("selfReported") else name


def status_of(submission: Json) -> str:
    """One sentence on where a submission stands."""
    sentence = (
        f"Submission {submission['id']} to track {submission['track']} is {submission['status']}"
    )
    if result := submission["result"]:
        score = result["score"]
        part = "" if result["basis"] == "all" else f", on the {result['basis']} part"
        digits = _digits(result)
        median = _number(score["median"], digits)
        sentence += f": median {median}, 95% interval {_interval(score, digits)}{part}"
    elif submission["status"] == "scored":
        sentence += ", and its scores are sealed until a reveal"
    elif "queuePosition" in submission:
        sentence += f", at place {submission['queuePosition']}"
    return f"{sentence}.{' It is late, and does not rank.' if submission['late'] else ''}"


class Submission(Json):
    """A submission, with the fields of the HTTP API."""

    def _repr_html_(self) -> str:
        title = f"{self['name']} on {self['benchmark']}"
        notes = [status_of(self), *(f"Warning: {describe(one)}" for one in self["warnings"])]
        if not (result := self["result"]):
            files = [[one["task"], one["seed"], one["file"]] for one in self.get("files", [])]
            return _html(title, [["Task", "Seed", "File"], *files] if files else [], notes)
        summaries = []
        for name, task in result["tasks"].items():
            metrics = task["metrics"]
            named = metrics if len(metrics) == 1 else {"Task's score": task["score"], **metrics}
            summaries += [
                (_task_label(name, task), metric, one, _digits(result, name, metric))
                for metric, one in named.items()
            ]
        summaries.append(("Score", "", result["score"], _digits(result)))
        rows = [
            [task, metric, _number(one["median"], digits), _interval(one, digits)]
            + [_number(one.get(key), digits) for key in ("mean", "sd")]
            for task, metric, one, digits in summaries
        ]
        header = ["Task", "Metric", "Median", "95% interval", "Mean", "SD"]
        notes += _notes((one for _, _, one, _ in summaries), result)
        return _html(title, [header, *rows], notes)


class Comparison(Json):
    """A paired test of two entries, with the fields of the HTTP API."""

    def _repr_html_(self) -> str:
        tests = [*self["tasks"].items(), (None, self)]
        rows = [["Task", "Difference", "95% interval", "p", "Significant"]]
        for name, test in tests:
            # Without an interval there was no test, whatever `p` says.
            is_tested = _ends(test["interval"]) != [None, None]
            verdict = [f"{test['p']:.3g}", "yes" if test["significant"] else "no"]
            digits = _digits(self, name)
            row = [name or "Score", _number(test["difference"], digits), _interval(test, digits)]
            rows.append(row + (verdict if is_tested else ["-", "-"]))
        title = f"{self['a']['name']} minus {self['b']['name']}, by the {self['statistic']}"
        return _html(title, rows, _notes((test for _, test in tests), self))


class Quota(Json):
    """What your team may still submit, with the fields of the HTTP API."""

    def _repr_html_(self) -> str:
        left = "No limit" if self["left"] is None else f"{self['left']} left"
        rows = [
            [one["period"], one["used"], one["allowed"], one["resetsAt"] or "never"]
            for one in self["periods"]
        ]
        title = f"{left} in phase {self['phase']} ({self['state']}), track {self['track']}"
        return _html(title, [["Period", "Used", "Allowed", "Resets"], *rows] if rows else [])


class Board(list[Json]):
    """A flat row for each entry. `document` is the board as the HTTP API gives it."""

    def __init__(self, document: Json) -> None:
        self.document = document
        self._statistic = "mean" if document["sort"] == "mean" else "median"
        self._interval_key = "meanInterval" if self._statistic == "mean" else "interval"
        rows = [self._row(entry) for entry in document["entries"]]
        # Every row has every key, as csv.DictWriter needs.
        blank = dict.fromkeys(key for row in rows for key in row)
        super().__init__({**blank, **row} for row in rows)

    def _row(self, entry: Json) -> Json:
        score = entry["score"]
        low, high = _ends(score[self._interval_key])
        best_rank, worst_rank = entry["rankRange"] or (None, None)
        before = {
            "rank": entry["rank"],
            "name": entry["name"],
            "team": entry["team"] and entry["team"]["name"],
            "score": score[self._statistic],
            "low": low,
            "high": high,
            "sd": score.get("sd"),
        }
        if entry.get("sliceScore"):
            before["sliceScore"] = entry["sliceScore"]["median"]
        after = {
            "statistic": self._statistic,
            "intervalUnreliable": score.get("intervalUnreliable", {}).get("reason"),
            "bestRank": best_rank,
            "worstRank": worst_rank,
            **{key: entry[key] for key in ("baseline", "teamSubmissions", "trainedAfterInputs")},
            **{key: entry[key] for key in ("submissionId", "receivedAt")},
            **{key: self.document[key] for key in ("phase", "track", "version", "basis")},
            "provisional": self.document["provisional"],
            **({"teamReveals": entry["teamReveals"]} if "reveals" in self.document else {}),
            **{f"declared.{key}": value for key, value in entry["declared"].items()},
            **{f"field.{key}": value for key, value in entry.get("fields", {}).items()},
        }
        tasks = {}
        for name, task in entry["tasks"].items():
            is_taken = name in before or name in after
            tasks[f"{name} (task)" if is_taken else name] = task["score"][self._statistic]
            if len(task["metrics"]) > 1:
                for metric, summary in task["metrics"].items():
                    tasks[f"{name}/{metric}"] = summary[self._statistic]
        return {**before, **tasks, **after}

    def _repr_html_(self) -> str:
        board = self.document
        # Show the rows that the list has now, since its owner may have sorted or removed some.
        by_id = {entry["submissionId"]: entry for entry in board["entries"]}
        entries = [by_id[row["submissionId"]] for row in self]
        tasks = {name: task for entry in entries for name, task in entry["tasks"].items()}
        sliced = [board["sort"]] if board.get("slice") else []
        header = ["Rank", "Name", "Team", *sliced, "Score", "95% interval"]
        for name, task in tasks.items():
            metrics = list(task["metrics"])
            header.append(
                _task_label(name, task) + (f", {metrics[0]}" if len(metrics) == 1 else "")
            )
        rows: list[list[object]] = [list(header)]
        for row, entry in zip(self, entries):
            scores = {name: task["score"][self._statistic] for name, task in entry["tasks"].items()}
            rows.append(
                [row["rank"], row["name"], row["team"] or "-"]
                + [
                    _number(row.get("sliceScore"), _digits(board, board["slice"]["task"]))
                    for _ in sliced
                ]
                + [_number(row["score"], _digits(board))]
                + [_interval(entry["score"], _digits(board), self._interval_key)]
                + [_number(scores.get(name), _digits(board, name)) for name in tasks]
            )
        notes = [f"Each score is the {self._statistic} over the seeds. Ranked by {board['sort']}."]
        if board["provisional"]:
            notes.append("Provisional: the final ranking may differ.")
        as_of = board.get("reveals", {}).get("asOf")
        if as_of:
            notes.append(f"As of reveal {as_of['number']}, of entries up to {as_of['at']}.")
        notes += _notes((entry["score"] for entry in entries), board)
        title = f"Phase {board['phase']}, track {board['track']}, version {board['version']}"
        if board["sealed"]:
            return _html(title, [], ["The board is sealed until a reveal."])
        return _html(title, rows, notes)
