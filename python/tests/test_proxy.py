"""The client on a cluster whose only way out is a proxy. e2e/python-client.spec.ts starts one."""

import os
from urllib.parse import urlsplit

import pytest

from holdout_client import Client, HoldoutError, _transport
from holdout_client._proxy import proxy_for

pytestmark = pytest.mark.filterwarnings("ignore::holdout_client.HoldoutWarning")


@pytest.fixture
def proxy(site, admin, monkeypatch):
    """Its address, with the password. It alone knows board.test, which is the real site."""
    monkeypatch.setattr(_transport, "PAUSES_SECONDS", ())
    monkeypatch.setenv("SSL_CERT_FILE", os.environ["HOLDOUT_TEST_CA"])
    monkeypatch.delenv("HOLDOUT_URL")
    return os.environ["HOLDOUT_TEST_PROXY"]


@pytest.mark.parametrize("variable", ["HTTP_PROXY", "https_proxy"])
def test_submits_and_waits(proxy, variable, push_pets, pets, monkeypatch):
    monkeypatch.setenv(variable, proxy)
    client = Client(f"{variable.split('_')[0].lower()}://board.test")
    assert client.submit(push_pets(), {"pets": pets(7)}, name="A")["status"] == "scored"


def test_this_machine_and_no_proxy_go_directly(site, proxy, push_pets, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", proxy)
    monkeypatch.setenv("NO_PROXY", "other.test, lab.test")
    # The proxy would refuse this address.
    assert Client(site.url).quota(push_pets())
    assert proxy_for("http://board.lab.test") is None
    assert proxy_for("http://board.test") is not None


@pytest.mark.parametrize("scheme", ["http", "https"])
@pytest.mark.parametrize(
    ("host", "password", "code", "says"),
    [
        ("board.test", "hunter2", "proxy-refused", r"answered 407\). Give its user and password"),
        ("barred.test", None, "proxy-refused", "answered 403.*add barred.test to NO_PROXY"),
        ("board.test", "2/hunter2", "bad-environment", "_PROXY must look like"),
    ],
)
def test_a_refusal_shows_no_password(proxy, scheme, host, password, code, says, monkeypatch):
    right = urlsplit(proxy).password
    monkeypatch.setenv(f"{scheme.upper()}_PROXY", proxy.replace(right, password or right))
    with pytest.raises(HoldoutError, match=says) as refusal:
        Client(f"{scheme}://{host}").quota("any")
    assert refusal.value.code == code
    assert (password or right) not in str(refusal.value)
