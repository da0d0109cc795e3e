"""HTTP with the standard library: retries, problem documents, and no redirects."""

from __future__ import annotations

import json
import ssl
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection, IncompleteRead
from pathlib import Path
from shutil import copyfileobj
from typing import Any, TypeVar
from urllib import request
from urllib.error import URLError
from urllib.parse import quote, urlencode

from ._errors import HoldoutError, Json
from ._multipart import Multipart, form_text
from ._progress import Progress
from ._proxy import proxy_for

PAUSES_SECONDS = (1, 2, 4, 8, 15, 30)
SILENCE_SECONDS = 120
TRANSIENT_STATUSES = (408, 502, 503, 504)
# What the error pages of a reverse proxy mean.
PROXY_PAGES = {
    413: (
        "The proxy in front of the site answered 413: this is more than it lets through. Compress"
        " the files, or ask the admin to raise its limit (client_max_body_size in nginx)."
    ),
    502: (
        "The proxy in front of the site answered 502: Holdout is down or restarting. Try again in"
        " a minute, or tell the admin."
    ),
    504: (
        "The proxy in front of the site answered 504: it stopped waiting for Holdout, which may "
        "still have done what you asked. If this goes on, ask the admin to raise its timeout "
        "(proxy_read_timeout in nginx)."
    ),
}

Reply = TypeVar("Reply")
Query = Mapping[str, object]


class _Connection(HTTPConnection):
    def request(self, *args: Any, **kwargs: Any) -> None:
        self.connect()
        # A server that refuses an upload hangs up without reading it. Its answer says why.
        with suppress(ConnectionError, ssl.SSLEOFError):
            super().request(*args, **kwargs)


class _SecureConnection(_Connection, HTTPSConnection):
    pass


class _Handler(request.AbstractHTTPHandler):
    http_request = https_request = request.AbstractHTTPHandler.do_request_

    def http_open(self, req: request.Request) -> HTTPResponse:
        return self.do_open(_Connection, req)

    def https_open(self, req: request.Request) -> HTTPResponse:
        return self.do_open(_SecureConnection, req)


def _is_proxys_own(response: HTTPResponse) -> bool:
    """Without a tunnel, the proxy's error pages come the same way as Holdout's answers."""
    is_json = "json" in response.headers.get_content_type()
    return response.status in (403, 407, 502, 503, 504) and not is_json


def route(*parts: str) -> str:
    """A path under /api/v1, in which no part can pass for several."""
    return "/".join(quote(part, safe="") for part in parts)


class Transport:
    def __init__(self, url: str, token: str, progress: Progress) -> None:
        self._url = url
        self._progress = progress
        self._headers = {"User-Agent": "holdout-client"}
        if token:
            self._headers["Authorization"] = f"Bearer {token}"

    def get(self, path: str, **query: object) -> Json:
        return self._retrying(self._request(path, query), self._read_json)

    def post(self, path: str, query: Query, body: Multipart, idempotency_key: str) -> Json:
        call = self._request(path, query)
        call.data = body
        for name, value in {**body.headers, "Idempotency-Key": idempotency_key}.items():
            call.add_header(name, value)
        return self._retrying(call, self._read_json)

    def save(self, path: str, target: Path, **query: object) -> Path:
        """Streams a reply to a file, which gets its name only once it is whole."""
        partial = target.with_name(f"{target.name}.part")

        def write(response: HTTPResponse) -> None:
            file.seek(0)
            file.truncate()
            copyfileobj(response, file)
            # Reading in pieces does not notice a reply that ends early.
            if response.length:
                raise IncompleteRead(b"", response.length)

        try:
            with partial.open("wb") as file:
                self._retrying(self._request(path, query), write)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
        return target

    def _request(self, path: str, query: Query) -> request.Request:
        pairs = [
            (name, form_text(one))
            for name, value in query.items()
            for one in (value if isinstance(value, list) else [value])
            if one is not None
        ]
        url = f"{self._url}/api/v1/{path}{'?' if pairs else ''}{urlencode(pairs)}"
        return request.Request(url, headers=self._headers)

    def _retrying(self, call: request.Request, read: Callable[[HTTPResponse], Reply]) -> Reply:
        for seconds in PAUSES_SECONDS:
            try:
                return self._once(call, read)
            except HoldoutError as error:
                if error.code != "server-unreachable" and error.status not in TRANSIENT_STATUSES:
                    raise
                self._progress.say(f"{error} Trying again in {seconds} s.")
                time.sleep(seconds)
        return self._once(call, read)

    def _once(self, call: request.Request, read: Callable[[HTTPResponse], Reply]) -> Reply:
        # This opener has no handler for redirects, so the token goes to no other address.
        opener = request.OpenerDirector()
        if proxy := proxy_for(self._url):
            opener.add_handler(proxy.handler())
        opener.add_handler(_Handler())
        # A proxy's handler rewrites the request, so each try gets a copy.
        copy = request.Request(call.full_url, call.data, call.headers)
        try:
            with opener.open(copy, timeout=SILENCE_SECONDS) as response:
                if proxy and self._url.startswith("http:") and _is_proxys_own(response):
                    raise proxy.failure(response.status)
                if response.status >= 300:
                    raise self._refusal(response)
                return read(response)
        except (OSError, HTTPException) as error:
            cause = error.reason if isinstance(error, URLError) else error
            if isinstance(cause, ssl.SSLCertVerificationError):
                fix = "If its authority is your own, name that certificate in SSL_CERT_FILE."
                message = f"The certificate of {self._url} is not trusted ({cause}). {fix}"
                raise HoldoutError(message, "bad-certificate") from error
            if proxy:
                raise proxy.failure(cause) from error
            fix = "Check the address, and that the server is running."
            message = f"Cannot reach {self._url} ({cause}). {fix}"
            raise HoldoutError(message, "server-unreachable") from error

    def _read_json(self, response: HTTPResponse) -> Json:
        with suppress(ValueError):
            if isinstance(document := json.load(response), dict):
                return document
        raise self._unexpected(response)

    def _refusal(self, response: HTTPResponse) -> HoldoutError:
        if response.status < 400:
            message = (
                f"{self._url} redirects to {response.headers['Location']}. The client follows no "
                "redirect, so that your token stays with one site. Give the site's own address."
            )
            return HoldoutError(message, "redirected", status=response.status)
        problem = self._read_json(response)
        if "code" not in problem or "detail" not in problem:
            return self._unexpected(response)
        return HoldoutError(
            problem["detail"],
            problem["code"],
            problem.get("problems", ()),
            response.status,
            problem.get("resetsAt"),
        )

    def _unexpected(self, response: HTTPResponse) -> HoldoutError:
        message = PROXY_PAGES.get(response.status) or (
            f"{self._url} answered {response.status} {response.reason}, and not as Holdout does. "
            "Check the address, and any proxy in front of it."
        )
        return HoldoutError(message, "unexpected-response", status=response.status)
