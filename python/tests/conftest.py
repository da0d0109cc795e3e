"""These tests need a site. e2e/python-client.spec.ts starts one, and runs them."""

import json
import os
import uuid

import pytest

from holdout_client import Client
from holdout_client._multipart import Multipart
from holdout_client._progress import Progress


@pytest.fixture(scope="session")
def site():
    return Client()


@pytest.fixture(scope="session")
def admin():
    """Calls the organisers' routes, for which the client has no methods."""
    return Client(token=os.environ["HOLDOUT_ADMIN_TOKEN"])._transport


@pytest.fixture(scope="session")
def push(admin, tmp_path_factory):
    """Makes a benchmark of these tasks and files, and returns its slug."""

    def push(tasks, files, **keys):
        slug = f"b-{uuid.uuid4().hex[:8]}"
        folder = tmp_path_factory.mktemp(slug)
        for name, text in files.items():
            (folder / name).write_text(text, encoding="utf-8")
        definition = {"slug": slug, "title": "Test", "feedback": "full", "tasks": tasks, **keys}
        uploads = [(name, folder / name) for name in files]
        body = Multipart({"definition": json.dumps(definition)}, uploads, Progress(shown=False))
        sent = admin.post(f"benchmarks/{slug}/imports", {}, body, slug)
        done = admin.get(f"imports/{sent['id']}", wait=60)
        assert (done["status"], done["problems"]) == ("imported", [])
        return slug

    return push


@pytest.fixture(scope="session")
def push_pets(push):
    """Ten examples, in which cat and dog take turns."""

    def push_pets(names=("pets",), **keys):
        task = {"type": "classification", "labels": ["cat", "dog"], "metrics": ["accuracy"]}
        tasks = [{**task, "name": name, "gold": "pets.tsv"} for name in names]
        rows = "".join(f"{at}\t{label}\n" for at, label in enumerate(["cat", "dog"] * 5))
        return push(tasks, {"pets.tsv": f"index\tlabel\n{rows}", "train.txt": "Zoë\n"}, **keys)

    return push_pets


@pytest.fixture(scope="session")
def pets():
    """Predictions of which the first `right` are right."""
    return lambda right: [["cat", "dog"][(at + (at >= right)) % 2] for at in range(10)]
