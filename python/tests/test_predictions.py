"""Each way to hold predictions gets the score of a worked example, or is refused."""

import json
import math

import numpy as np
import pandas as pd
import pytest

from holdout_client import PredictionError, SubmissionError

pytestmark = pytest.mark.filterwarnings("ignore::holdout_client.HoldoutWarning")


def lines(rows):
    return "".join(f"{json.dumps(row)}\n" for row in rows)


def gold(labels, ids=None):
    ids = ids or range(len(labels))
    return lines({"id": id, "label": label} for id, label in zip(ids, labels))


def conllu(heads):
    rows = [f"{at}\tw{at}\t_\tX\t_\t_\t{head}\tdep\t_\t_\n" for at, head in enumerate(heads, 1)]
    return "".join(rows) + "\n"


def task(type, metric, gold, file="gold.jsonl", **keys):
    return {"type": type, "metrics": [metric], **keys}, file, gold


BITS = task("classification", "accuracy", gold([1, 0, 0, 1]), labels=[0, 1])
# The ids are numbers, but not the rows' positions.
NUMBERED = task("classification", "accuracy", gold([1, 0, 0, 1], [2, 1, 4, 3]), labels=[0, 1])
NAMED = task("classification", "accuracy", gold([1, 0, 0, 1], "dcba"), labels=[0, 1])
AREA = task("classification", "roc-auc", gold([1, 0, 0, 1]), labels=[0, 1])
STARS = task("regression", "pearson", gold([1, 2, 3, 4]))
MOODS = task(
    "multi-label", "micro-f1", gold([["joy"], [], ["fear", "joy"]]), labels=["fear", "joy"]
)
QUIZ = task("multiple-choice", "accuracy", gold(["A", "C", "B", "A"]))
TEXTS = ['a "b', "c\td", "e\nf", "g,h \\ 北京"]
WORDS = task("generation", "wer", lines({"id": at, "reference": t} for at, t in enumerate(TEXTS)))
SHORT = task("short-answer", "exact-match", gold(["Paris", "1969"]))
SPANS = task(
    "extractive-qa",
    "exact-match",
    lines(
        {"id": id, "context": "Ada met Bo", "answers": [a]} for id, a in [("q", "Ada"), ("r", "Bo")]
    ),
)
TAGS = task("sequence-labelling", "entity-f1", "a B-X\nb O\n\nc B-X\n", "gold.txt")
TREES = task("dependency-parsing", "uas", conllu([2, 0, 2, 2]), "gold.conllu")
QRELS = "1 0 7 1\n2 0 8 1\n"
SEARCH = task("retrieval", "map", QRELS, "qrels.txt")
NAMED_SEARCH = task(
    "retrieval", "map", QRELS, "qrels.txt", predictions={"id": 0, "document": 1, "label": 3}
)
TOKENS = task("language-modelling", "token-perplexity", "a b\nc\n", "gold.txt")
PERPLEXITY = task("language-modelling", "word-perplexity", "a b\nc\n", "gold.txt")
PAIRS = task("word-similarity", "spearman", "cat\tdog\t3\ncat\tcar\t1\ndog\tcar\t2\n", "gold.tsv")
ANALOGIES = task(
    "word-analogy", "accuracy", ": a\nman woman king queen\nman woman king pear\n", "gold.txt"
)
VECTORS = {"man": [1, 0, 0], "woman": [0, 1, 0], "king": [1, 0, 1], "queen": [0, 1, 1]}


def with_format(**columns):
    return {**NAMED[0], "predictions": columns}, *NAMED[1:]


# Three of four are right. Read by position, the map would have only one right.
GUESS = [1, 0, 1, 1]
BY_NAME = {"c": 0, "a": 1, "d": 1, "b": 1}
# Deviations -1.5, -0.5, 0.5, 1.5 against -1.5, 0.5, -0.5, 1.5 give r = 4 / 5.
RATINGS = [0.5, 2.5, 1.5, 3.5]
# Of the four pairs of a positive and a negative, three are in the right order.
CHANCES = np.array([0.9, 0.1, 0.6, 0.4], dtype=np.float32)

SCORED = {
    "list": (BITS, GUESS, 75),
    "generator": (BITS, iter(GUESS), 75),
    "NumPy scalars": (BITS, list(np.array(GUESS, dtype=np.int8)), 75),
    "booleans": (BITS, np.array(GUESS, dtype=bool), 75),
    "floats as classes": (BITS, np.array(GUESS, dtype=np.float16), 75),
    "one column": (BITS, np.array(GUESS)[:, None], 75),
    "Series": (BITS, pd.Series(GUESS, dtype="Int64"), 75),
    "categories": (BITS, pd.Series(GUESS, dtype="category"), 75),
    "a counting index is no id": (NUMBERED, pd.Series(GUESS), 75),
    "a named index is": (NUMBERED, pd.Series(GUESS, [1, 2, 3, 4]).rename_axis("key"), 25),
    "shuffled Series": (BITS, pd.Series(GUESS).rename_axis("idx").iloc[[1, 0, 3, 2]], 75),
    "NumPy keys": (BITS, dict(zip(np.array([1, 0, 3, 2]), [0, 1, 1, 1])), 75),
    "index of texts": (NAMED, pd.Series(BY_NAME), 75),
    "DataFrame": (NAMED, pd.DataFrame(BY_NAME.items(), columns=["id", "pred"]).iloc[::-1], 75),
    "named columns": (with_format(id="Key", label="Guess"), BY_NAME, 75),
    "numbered columns": (with_format(id=2, label=0, header=False), BY_NAME, 75),
    "named label, by order": (with_format(label="Guess"), GUESS, 75),
    "named label, by id": (with_format(label="Guess"), BY_NAME, 75),
    "probability": (AREA, CHANCES, 75),
    "probabilities": (AREA, np.stack([1 - CHANCES, CHANCES], axis=1), 75),
    "probabilities by label": (AREA, pd.DataFrame({1: CHANCES, 0: 1 - CHANCES}), 75),
    "float32 column": (STARS, np.array(RATINGS, dtype=np.float32)[:, None], 80),
    "tiny floats": (STARS, np.array(RATINGS) * 1e-9, 80),
    # Two true positives, one false positive and one false negative.
    "label sets": (MOODS, [{"joy"}, ["fear"], ("joy",)], 200 / 3),
    "label matrix": (MOODS, np.array([[0, 1], [1, 0], [0, 1]], dtype=bool), 200 / 3),
    "label columns": (MOODS, pd.DataFrame({"joy": [1, 0, 1], "fear": [0, 1, 0]}), 200 / 3),
    "choices": (QUIZ, np.array([0, 2, 1, 1]), 75),
    "likelihoods": (QUIZ, -np.array([[1, 2, np.inf], [3, 2, 1], [np.inf, 1, 2], [2, 1, 3]]), 75),
    # As jiwer counts: only a space parts words, and one of the seven is wrong.
    "awkward texts": (WORDS, np.array([*TEXTS[:2], "e\nx", TEXTS[3]]), 100 / 7),
    "short answers": (SHORT, ["Rome", 1969], 50),
    "answers by id": (SPANS, {"r": "Bo", "q": ""}, 50),
    "answer records": (SPANS, [{"id": id, "prediction_text": "Bo"} for id in "rq"], 50),
    "spans": (SPANS, {id: {"start_char": np.int64(0), "end_char": 3} for id in "rq"}, 50),
    # One of two entities is found, and no other.
    "tags": (TAGS, [np.array(["O", "O"]), ["B-X"]], 200 / 3),
    "trees": (TREES, conllu([2, 0, 2, 3]), 75),
    # The relevant documents come first and second.
    "scores by query": (SEARCH, {1: {np.int64(7): np.float32(2), 8: 1}, 2: {7: 2, 8: 1}}, 75),
    "rankings": (SEARCH, {1: np.array([7]), 2: np.array([7, 8])}, 75),
    "Series by query": (SEARCH, {q: pd.Series({"8": 0.1, "7": 0.2}) for q in (1, 2)}, 75),
    "MultiIndex": (SEARCH, pd.Series({(1, 7): 0.1, (2, 8): 0.1, (2, 7): 0.2}), 75),
    "run table": (
        SEARCH,
        pd.DataFrame({"qid": [1, 2, 2], "docno": [7, 8, 7], "score": [1, 1, 2.5]}),
        75,
    ),
    "named run": (NAMED_SEARCH, {1: {7: 0.5}, 2: [7, 8]}, 75),
    # Six nats, over four tokens or three words.
    "token values": (TOKENS, [np.array([-1.0, -2, -1]), [-2]], math.exp(6 / 4)),
    "sums and counts": (
        TOKENS,
        [{"logprob": -4, "tokens": 3}, {"logprob": -2, "tokens": 1}],
        math.exp(6 / 4),
    ),
    "sums": (PERPLEXITY, np.array([[-4.0], [-2]]), math.exp(6 / 3)),
    # Two neighbouring ranks of three are swapped: 1 - 6 * 2 / 24.
    "similarities": (PAIRS, [0.9, 0.5, 0.1], 50),
    "pairs": (PAIRS, {("dog", "car"): 0.1, ("cat", "dog"): 0.9, ("cat", "car"): 0.5}, 50),
    "vectors": (PAIRS, dict(zip(["cat", "dog", "car"], np.array([[1, 0], [3, 1], [1, -2.0]]))), 50),
    "analogy answers": (ANALOGIES, ["queen", ""], 50),
    "analogy vectors": (ANALOGIES, VECTORS, 50),
}

REFUSED_HERE = {
    "shuffled index": (BITS, pd.Series(GUESS).iloc[[1, 0, 3, 2]], "rename_axis"),
    "filtered index": (BITS, pd.Series([1, *GUESS])[1:], "does not count from 0"),
    "shuffled frame": (BITS, pd.DataFrame({"prediction": GUESS}).iloc[::-1], "rename_axis"),
    "NaN": (WORDS, pd.Series(["a", np.nan, "b", "c"]), "run 1: At position 1: NaN"),
    "NA": (BITS, pd.Series([1, None, 0, 1], dtype="Int64"), "<NA> is not a prediction"),
    "bytes": (WORDS, [b"a"] * 4, "not a prediction"),
    "set": (SHORT, {"Paris", "1969"}, "A set is not"),
    "unordered ranking": (SEARCH, {1: {7, 8}}, "not a prediction"),
    "ranking without queries": (SEARCH, np.array([[7, 8], [7, 8]]), "map by query"),
    "scores without documents": (SEARCH, {1: np.array([0.3, 0.7])}, "0.3 is not an id"),
    "document twice": (SEARCH, {1: {7: 1, "7": 2}}, "comes twice"),
    "rounded id": (BITS, {1.3e18: 1}, "not an id"),
    "padding": (TOKENS, np.array([[-1, -2.0], [-2, 0]]), "padding"),
    "no ids for a format that has them": (with_format(id="Key", label="Guess"), GUESS, "map by id"),
    "word with a space": (PAIRS, {"ice 1": [1, 2]}, "holds a space"),
}

REFUSED_THERE = {
    "logits": (BITS, np.array([[0.2, 1.5]] * 4), "probabilities"),
    "scores as classes": (BITS, CHANCES, "probabilities"),
    "two outputs": (STARS, np.array([[0, 1.5], [1, 0.5], [2, 1], [3, 2]]), "not-a-number"),
    "infinity": (STARS, [1, 2, 3, np.inf], "not-a-number"),
    "too few": (BITS, GUESS[1:], "wrong-row-count"),
    "id twice": (NAMED, pd.Series([1, 0, 0, 1, 1], index=list("abcdd")), "repeated-ids"),
    "token ids": (WORDS, np.ones((4, 3), dtype=int), "not-text"),
    "sums without counts": (TOKENS, np.array([[-4.0], [-2]]), "missing-column"),
}


@pytest.fixture(scope="module")
def suite(push):
    """Makes a task of each case, and returns the benchmark and a run for it."""

    def suite(cases, **keys):
        tasks, files = [], {}
        for at, (name, ((spec, file, text), _, _)) in enumerate(cases.items()):
            weight = 0 if spec["type"] == "language-modelling" or "wer" in spec["metrics"] else 1
            tasks.append({**spec, "name": name, "gold": f"{at}{file}", "weight": weight})
            files[f"{at}{file}"] = text
        return push(tasks, files, **keys), {name: case[1] for name, case in cases.items()}

    return suite


def test_every_form_gets_its_score(site, suite):
    tasks = site.submit(*suite(SCORED), name="All")["result"]["tasks"]
    scores = {name: task["score"]["median"] for name, task in tasks.items()}
    assert scores == pytest.approx({name: case[2] for name, case in SCORED.items()})


def test_what_is_ambiguous_is_not_sent(site, suite):
    slug, run = suite(REFUSED_HERE)
    for name, (_, _, message) in REFUSED_HERE.items():
        with pytest.raises(PredictionError, match=message):
            site.submit(slug, {name: run[name]}, name="No")


def test_the_server_sees_what_is_wrong(site, suite):
    with pytest.raises(SubmissionError) as caught:
        site.submit(*suite(REFUSED_THERE), name="No")
    codes = {problem["file"]: problem["code"] for problem in reversed(caught.value.problems)}
    assert codes == {
        f"seed-1/predictions-{name}.json": case[2] for name, case in REFUSED_THERE.items()
    }


def test_five_seeds_from_arrays(site, suite):
    slug, _ = suite({"SST-2": (BITS, None, None), "STS-B": (STARS, None, None)}, seeds=5)
    labels = np.array([[1, 0, 0, 1], [1, 0, 1, 1], [0, 0, 0, 0], [1, 1, 0, 1], [0, 1, 0, 0]])
    ratings = np.array([RATINGS, [1, 2, 3, 4], RATINGS, [2, 1, 4, 3], [1, 2, 4, 3]], np.float32)
    runs = [{"sst2": one, "STS-B": other} for one, other in zip(labels, ratings)]
    result = site.submit(slug, runs, name="Ours")["result"]
    assert result["tasks"]["SST-2"]["score"]["seeds"] == [100, 75, 50, 75, 25]
    pearson = [100 * np.corrcoef([1, 2, 3, 4], one)[0, 1] for one in ratings]
    assert result["tasks"]["STS-B"]["score"]["seeds"] == pytest.approx(pearson)
    assert result["score"]["median"] == pytest.approx((75 + 80) / 2)


def test_any_name_of_a_task_finds_its_predictions(site, push_pets, pets):
    names = [
        "vocab",
        "README",
        "config",
        "a: b?*.zip",
        'x "y"',
        "हिन्दी",
        "checkpoint-1",
        "seed 3",
        "logs",
    ]
    run = {name: pets(right) for right, name in enumerate(names)}
    tasks = site.submit(push_pets(names, seeds=2), [run, run], name="A")["result"]["tasks"]
    assert [tasks[name]["score"]["median"] for name in names] == list(range(0, 90, 10))


def test_tasks_that_share_a_file(site, push):
    spec = {**NAMED[0], "gold": "gold.jsonl", "files": "submission.csv"}
    tasks = [{**spec, "name": n, "predictions": {"id": "id", "label": n}} for n in ("one", "two")]
    run = {"one": BY_NAME, "two": dict.fromkeys("abcd", 1)}
    result = site.submit(push(tasks, {"gold.jsonl": NAMED[2]}), run, name="A")["result"]
    assert [task["score"]["median"] for task in result["tasks"].values()] == [75, 50]
