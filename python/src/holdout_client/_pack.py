"""Turns runs into the files of an upload. The same runs always give the same bytes."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from shutil import copyfileobj
from typing import IO, Any, Union
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from ._errors import Json, PredictionError
from ._writers import file_of

AnyPath = Union[str, "os.PathLike[str]"]
Run = Union[AnyPath, Mapping[str, Any]]
Runs = Union[Run, Iterable[Run]]

#: What a training run leaves in its folder. The server would ignore it, and it can be gigabytes.
CLUTTER = re.compile(
    r"\..*|(__MACOSX|checkpoint-.*)/|.*\.safetensors|(pytorch|adapter)_model.*\.bin"
    r"|(model|optimizer|scheduler|scaler|checkpoint\w*)\.pt|.*tfevents.*"
)

SHAPE = "A run is a path, or a map from task to predictions. Give several of one kind as a list."


def pack(runs: Runs, load_tasks: Callable[[], list[Json]], scratch: Path) -> list[tuple[str, Path]]:
    """The name and the path of each file to upload. New files go to `scratch`."""
    remaining: Iterator[Any] = iter(
        [runs] if isinstance(runs, (str, Mapping)) or not isinstance(runs, Iterable) else runs
    )
    first = next(remaining, None)
    if first is None:
        raise PredictionError(f"There are no runs. {SHAPE}")
    if not isinstance(first, Mapping):
        return _pack_paths([_existing(path) for path in chain([first], remaining)], scratch)

    tasks = load_tasks()
    target = scratch / "runs.zip"
    with ZipFile(target, "w") as archive:
        # Write each run before asking for the next, since a generator may reuse its arrays.
        for seed, run in enumerate(chain([first], remaining), 1):
            if not isinstance(run, Mapping) or not run:
                raise PredictionError(f"Run {seed} has no tasks. {SHAPE}")
            for task, predictions in _by_task(run, tasks):
                try:
                    _add_task(archive, f"seed-{seed}", task, predictions)
                except PredictionError as error:
                    raise PredictionError(f"{task['name']}, run {seed}: {error}") from None
    return [(target.name, target)]


def _existing(path: object) -> Path:
    if not isinstance(path, (str, os.PathLike)):
        raise PredictionError(f"A {type(path).__name__} is not a run. {SHAPE}")
    if not os.path.exists(path):
        raise PredictionError(f"There is no file or folder {os.fspath(path)!r:.200}. {SHAPE}")
    # Links are not resolved, since their own names may say the task and the seed.
    return Path(os.path.abspath(path))


def _pack_paths(paths: list[Path], scratch: Path) -> list[tuple[str, Path]]:
    if len(set(paths)) < len(paths):
        raise PredictionError("A path is given twice. Give each once.")
    # Names start at the nearest common folder, so nothing above it passes for a task or a seed.
    root = os.path.commonpath([path.parent for path in paths])
    files = []
    for at, path in enumerate(paths):
        name = path.relative_to(root).as_posix()
        if path.is_dir():
            target = scratch / f"{at}.zip"
            with ZipFile(target, "w") as archive:
                _add_folder(archive, "", path)
            files.append((f"{name}.zip", target))
        else:
            # Fail now if it cannot be read, since during the upload that looks like a lost server.
            path.open("rb").close()
            files.append((name, path))
    return files


def _name_key(name: object) -> str:
    """As in file names, case and punctuation do not matter."""
    text = unicodedata.normalize("NFKC", str(name)).lower()
    return "".join(char for char in text if unicodedata.category(char)[0] in "LMN")


def _by_task(run: Mapping[str, Any], tasks: list[Json]) -> Iterable[tuple[Json, Any]]:
    found: dict[str, tuple[Json, Any]] = {}
    for name, predictions in run.items():
        key = _name_key(name)
        matches = [task for task in tasks if _name_key(task["name"]) == key] or [
            task for task in tasks if key in map(_name_key, task["aliases"])
        ]
        if len(matches) != 1:
            names = ", ".join(task["name"] for task in tasks)
            raise PredictionError(f"There is no task {name!r}. The tasks are {names}. {SHAPE}")
        (task,) = matches
        if task["name"] in found:
            raise PredictionError(f"A run has {task['name']} twice, once as {name!r}. Keep one.")
        found[task["name"]] = task, predictions
    return found.values()


def _add_task(archive: ZipFile, seed: str, task: Json, predictions: Any) -> None:
    folder = f"{seed}/{task['name']}/"
    # With this prefix, no task's name makes the file look like a README or a model's config.
    stem = f"{seed}/predictions-{task['name']}"
    is_text = isinstance(predictions, str) and "\n" in predictions
    if isinstance(predictions, (str, os.PathLike)) and not is_text:
        path = _existing(predictions)
        if path.is_dir():
            _add_folder(archive, folder, path)
        elif task["type"] == "program":
            _add_file(archive, folder + path.name, path)
        else:
            # Its own name could say another task or seed. Its extension can tell its format.
            suffixes = path.suffixes[-2 if path.suffix == ".gz" else -1 :]
            _add_file(archive, stem + ("".join(suffixes) or ".txt"), path)
    elif task["type"] == "program":
        for name, content in _program_files(predictions, task).items():
            with _member(archive, folder + name) as member:
                member.write(content.encode() if isinstance(content, str) else content)
    else:
        extension, pieces = file_of(predictions, task)
        with _member(archive, stem + extension) as member:
            for piece in pieces:
                member.write(piece.encode())


def _program_files(files: Any, task: Json) -> Mapping[str, str | bytes]:
    if isinstance(files, Mapping) and all(
        isinstance(name, str) and "." in name and isinstance(content, (str, bytes))
        for name, content in files.items()
    ):
        return files
    example = next(iter(task["files"]), "predictions.csv")
    raise PredictionError(
        "The organisers' program reads files in a format of its own. Give a path, or a map from "
        f"file name to content, such as {{{example!r}: frame.to_csv(index=False)}}."
    )


def _member(archive: ZipFile, name: str) -> IO[bytes]:
    info = ZipInfo(name, date_time=(2000, 1, 1, 0, 0, 0))
    info.compress_type = ZIP_DEFLATED
    return archive.open(info, "w", force_zip64=True)


def _add_file(archive: ZipFile, name: str, path: Path) -> None:
    with path.open("rb") as file, _member(archive, name) as member:
        copyfileobj(file, member)


def _add_folder(archive: ZipFile, prefix: str, folder: Path, above: tuple[Path, ...] = ()) -> None:
    """Follows links, but not one that leads back to a folder `above`."""
    if folder.resolve() in above:
        return
    for path in sorted(folder.iterdir()):
        name = f"{path.name}/" if path.is_dir() else path.name
        if CLUTTER.fullmatch(name):
            continue
        if path.is_dir():
            _add_folder(archive, prefix + name, path, (*above, folder.resolve()))
        elif path.is_file():
            _add_file(archive, prefix + name, path)
