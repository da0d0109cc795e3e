"""A proxy on loopback stands between the client and the real site, and misbehaves."""

import threading
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import urlsplit

import pytest

from holdout_client import Client, HoldoutError, _transport

pytestmark = pytest.mark.filterwarnings("ignore::holdout_client.HoldoutWarning")


@pytest.fixture
def proxy(site, monkeypatch):
    """Its `faults` happen in turn, each to the next request whose path holds the given text."""

    class Handler(BaseHTTPRequestHandler):
        def forward(self):
            server.seen.append((self.command, self.headers))
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            real = HTTPConnection(urlsplit(site.url).netloc)
            real.request(self.command, self.path, body or None, dict(self.headers))
            reply = real.getresponse()
            content = reply.read()
            is_due = server.faults and server.faults[0][0] in self.path
            fault = server.faults.pop(0)[1] if is_due else None
            if fault == "drop":
                return
            self.send_response(fault if isinstance(fault, int) else reply.status)
            self.send_header("Location", f"{server.url}/elsewhere")
            self.send_header("Content-Length", len(content))
            self.end_headers()
            self.wfile.write(content[:-2] if fault == "cut" else content)

        do_GET = do_POST = forward

    server = HTTPServer(("127.0.0.1", 0), Handler)
    server.seen, server.faults = [], []
    server.url = f"http://127.0.0.1:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    monkeypatch.setattr(_transport, "PAUSES_SECONDS", (0, 0, 0))
    monkeypatch.delenv("HOLDOUT_URL")
    yield server
    server.shutdown()
    server.server_close()


def test_retries_make_one_submission(site, proxy, push_pets, pets):
    slug = push_pets(quota={"total": 5})
    proxy.faults = [("/submissions", fault) for fault in ("drop", 502, "cut")]
    entry = Client(proxy.url).submit(slug, {"pets": pets(7)}, name="A")
    keys = [headers["Idempotency-Key"] for method, headers in proxy.seen if method == "POST"]
    assert (len(keys), len(set(keys))) == (4, 1)
    assert [row["submissionId"] for row in site.board(slug, entries="all")] == [entry["id"]]
    assert site.quota(slug)["left"] == 4


def test_a_download_is_whole_or_absent(proxy, push_pets, tmp_path):
    slug = push_pets(downloads=["train.txt"])
    proxy.faults = [("train.txt", "cut")] * 5
    with pytest.raises(HoldoutError, match="Cannot reach"):
        Client(proxy.url).download(slug, tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["sample-submission.zip"]
    assert Client(proxy.url).download(slug, tmp_path)[1].read_bytes() == "Zoë\n".encode()


def test_no_redirect_is_followed(proxy):
    proxy.faults = [("quota", 302)]
    with pytest.raises(HoldoutError, match=r"redirects to .*/elsewhere"):
        Client(proxy.url).quota("any")
    assert len(proxy.seen) == 1


def test_the_token_of_one_site_does_not_go_to_another(site, proxy, monkeypatch):
    monkeypatch.setenv("HOLDOUT_URL", site.url)
    with pytest.raises(HoldoutError):
        Client(proxy.url).quota("any")
    assert [headers["Authorization"] for _, headers in proxy.seen] == [None]


def test_a_reverse_proxys_own_page_is_explained(proxy, push_pets, tmp_path):
    proxy.faults = [("train.txt", 413)]
    with pytest.raises(HoldoutError, match=r"answered 413.*client_max_body_size"):
        Client(proxy.url).download(push_pets(downloads=["train.txt"]), tmp_path)
