"""The verbs, as a researcher calls them."""

import pickle
import zipfile
from datetime import datetime, timezone

import pandas as pd
import pytest

from holdout_client import (
    Client,
    HoldoutError,
    HoldoutWarning,
    PredictionError,
    SubmissionError,
    _client,
)
from holdout_client._multipart import Multipart
from holdout_client._progress import Progress

pytestmark = pytest.mark.filterwarnings("ignore::holdout_client.HoldoutWarning")

MARKUP = '<img src=x> "β"'


def test_board_and_comparison(site, push_pets, pets, monkeypatch):
    slug = push_pets(["pets", "name"], seeds=3)

    def submit(name, rights, **options):
        runs = ({"pets": pets(right), "name": pets(10)} for right in rights)
        return site.submit(slug, runs, name=name, **options)

    ours, base = submit(MARKUP, [9, 8, 1], parameters=1.1e8), submit("Base", [7, 6, 8])
    monkeypatch.setattr(_client, "PAGE_ROWS", 1)
    board = Client(token="").board(slug, entries="all")
    columns = ["rank", "name", "score", "pets", "name (task)"]
    rows = pd.DataFrame(board)[columns].values.tolist()
    assert rows == [[1, MARKUP, 90, 80, 100], [2, "Base", 85, 70, 100]]
    assert [row["declared.parameters"] for row in board] == [110_000_000, None]
    assert not any(isinstance(cell, (dict, list)) for cell in board[0].values())
    by_mean = site.board(slug, entries="all", sort="mean")
    assert [(row["score"], row["pets"]) for row in by_mean] == pytest.approx([(85, 70), (80, 60)])

    gap = site.compare(ours, board[1])
    assert gap == site.compare(ours["id"], base["id"])
    assert gap["difference"] == pytest.approx(5)
    for shown, number in [(ours, "90.00"), (board, "85.00"), (gap, "5.00")]:
        html = shown._repr_html_()
        assert f"<td>{number}</td>" in html
        assert "&lt;img src=x&gt;" in html
        assert "<img" not in html
        assert pickle.loads(pickle.dumps(shown)) == shown


def test_quota_validation_and_errors(site, push_pets, pets):
    slug = push_pets(quota={"perDay": 1})
    checked = site.validate(slug, {"pets": pets(7)})
    assert (checked["status"], checked["result"]) == ("valid", None)
    assert "predictions-pets.json" in checked._repr_html_()
    with pytest.raises(SubmissionError, match=r"pets\.json:3: .*owl.*\[unknown-label]") as caught:
        site.validate(slug, {"pets": ["cat", "dog", "owl", *pets(7)[3:]]})
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.code, error.problems[0]["line"]) == ("rejected", 3)
    assert site.quota(slug)["left"] == 1

    sent = site.submit(slug, {"pets": pets(7)}, name="A", wait=False, idempotency_key=slug)
    assert site.wait(sent)["result"]["score"]["median"] == 70
    assert site.submit(slug, {"pets": pets(7)}, name="A", idempotency_key=slug)["id"] == sent["id"]
    assert "0 left" in site.quota(slug)._repr_html_()


def test_a_refusal_is_heard_in_the_middle_of_a_large_upload(site, push_pets, pets, tmp_path):
    slug = push_pets(quota={"perDay": 1})
    site.submit(slug, {"pets": pets(7)}, name="A")
    (tmp_path / "pets.txt").write_bytes(b"cat\n" * 10_000_000)
    with pytest.raises(HoldoutError) as caught:
        site.submit(slug, tmp_path / "pets.txt", name="B")
    assert caught.value.status == 429
    assert caught.value.resets_at


def test_options_warnings_and_progress(site, push_pets, capsys):
    slug = push_pets(fields=[{"name": "extra", "title": "Extra data?", "type": "yes-no"}])
    run = {"pets": pd.DataFrame({"a": ["cat"] * 10, "b": ["dog"] * 10})}
    with pytest.warns(HoldoutWarning, match="constant-predictions"):
        entry = site.submit(
            slug,
            run,
            name="A",
            column={"pets": "b"},
            fields={"extra": False},
            private=True,
            anonymous_until=datetime(2999, 1, 1, tzinfo=timezone.utc),
            description='two\nlines "é"',
            test_set_guided_choices=False,
            code_url=None,
        )
    assert (entry["private"], entry["anonymous"], entry["fields"]) == (True, True, {"extra": "no"})
    assert (entry["files"][0]["column"], entry["description"]) == ("b", 'two\nlines "é"')
    assert entry["declared"] == {"testSetGuidedChoices": False}
    assert "is scored: median 50.00" in capsys.readouterr().err
    with pytest.raises(TypeError, match="privat"):
        site.submit(slug, run, name="A", privat=True)
    with pytest.raises(TypeError, match="extra"):
        site.submit(slug, run, name="A", fields={"extra": ...})


def test_paths(site, push_pets, pets, tmp_path):
    slug = push_pets(seeds=2)
    folders = [tmp_path / "out" / f"seed-{seed}" for seed in (13, 42)]
    for folder, right in zip(folders, (6, 8)):
        (folder / "checkpoint-5").mkdir(parents=True)
        (folder / "pets.txt").write_text("\n".join(pets(right)))
        (folder / "model.safetensors").write_text("weights")
        (folder / "loop").symlink_to(folder)
    files = [folder / "pets.txt" for folder in folders]
    for runs in (str(tmp_path / "out"), folders, files):
        entry = site.submit(slug, runs, name="A")
        assert entry["result"]["score"]["seeds"] == [60, 80]
        assert ([file["seed"] for file in entry["files"]], entry["ignored"]) == (["13", "42"], [])
    mixed = site.submit(slug, [{"pets": files[1]}, {"pets": pets(7)}], name="A")
    assert mixed["result"]["score"]["seeds"] == [80, 70]
    for runs, message in [
        (pets(7), "no file or folder 'cat'"),
        ([[0, 1], [1, 0]], "A list is not a run"),
        ({"pest": pets(7)}, "The tasks are pets"),
        ({"pets": pets(7), "PETS": pets(8)}, "twice"),
        ([], "no runs"),
    ]:
        with pytest.raises(PredictionError, match=message):
            site.submit(slug, runs, name="A")


def test_all_tracks(site, push_pets, pets):
    slug = push_pets(["deu", "eng"], tracks="per-task", quota={"total": 1})
    (entry,) = site.submit(slug, {"eng": pets(7)}, name="A", all_tracks=True)
    assert (entry["track"], entry["result"]["score"]["median"]) == ("eng", 70)
    with pytest.raises(SubmissionError, match="Track eng") as caught:
        site.submit(slug, {"deu": pets(6), "eng": pets(8)}, name="B", all_tracks=True)
    assert [(one["track"], one["status"]) for one in caught.value.submissions] == [
        ("deu", "scored")
    ]


def test_sealed_scores(site, push_pets, pets):
    slug = push_pets(feedback="blind")
    entry = site.submit(slug, {"pets": pets(7)}, name="A")
    assert entry["result"] is None
    assert "sealed" in entry._repr_html_()
    with pytest.warns(HoldoutWarning, match="sealed"):
        assert site.board(slug) == []


def test_a_past_board(site, admin, push_pets, pets):
    slug = push_pets(feedback="blind", final="last")
    for name, right in [("A", 7), ("B", 4)]:
        site.submit(slug, {"pets": pets(right)}, name=name)
        path = f"benchmarks/{slug}/reveals"
        asked = admin.post(path, {}, Multipart({}, [], Progress(shown=False)), name)
        assert admin.get(f"{path}/{asked['id']}", wait=60)["status"] == "revealed"
    for reveal, expected in [(1, ("A", 70, 1)), (2, ("B", 40, 2)), (None, ("B", 40, 2))]:
        [row] = site.board(slug, reveal=reveal)
        assert (row["name"], round(row["pets"]), row["teamReveals"]) == expected
    assert "As of reveal 1," in site.board(slug, reveal=1)._repr_html_()


def test_provisional_scores_say_so(site, push):
    task = {"name": "t", "type": "classification", "labels": [0, 1], "metrics": ["accuracy"]}
    labels = [0, 1] * 1000
    gold = {"t.tsv": "".join(f"{line}\n" for line in ["label", *labels])}
    slug = push([{**task, "gold": "t.tsv"}], gold, feedback="sealed")
    entry = site.submit(slug, {"t": labels}, name="A")
    board = site.board(slug)
    assert (board[0]["provisional"], board[0]["basis"], board[0]["t"]) == (True, "public", 100)
    for html in (entry._repr_html_(), board._repr_html_()):
        assert "<td>100.0</td>" in html
        assert "On the public part" in html


def test_a_table_has_the_digits_of_the_metric(site, push):
    task = {"name": "r", "type": "regression", "metrics": ["mae"], "gold": "r.tsv"}
    slug = push([task], {"r.tsv": "label\n1\n2\n"})
    entry = site.submit(slug, {"r": [1.002468, 2]}, name="A")
    assert "<td>0.001234</td>" in entry._repr_html_()
    html = site.board(slug)._repr_html_()
    assert "<td>0.001234</td>" in html
    assert "<th>r, mae</th>" in html


def test_a_half_is_rounded_as_on_the_site(site, push):
    task = {"name": "t", "type": "classification", "labels": [0, 1], "metrics": ["accuracy"]}
    slug = push([{**task, "gold": "t.tsv"}], {"t.tsv": "label\n" + "0\n1\n" * 16})
    entry = site.submit(slug, {"t": [0, 1] * 9 + [1] * 14}, name="A")
    assert entry["result"]["score"]["median"] == 78.125
    assert "<td>78.13</td>" in entry._repr_html_()


def test_download(site, push_pets, tmp_path):
    slug = push_pets(downloads=["train.txt"])
    sample, train = site.download(slug, tmp_path / "new")
    assert train.read_text(encoding="utf-8") == "Zoë\n"
    assert zipfile.ZipFile(sample).namelist() == ["seed-1/pets.tsv"]
    assert site.validate(slug, sample)["status"] == "valid"
