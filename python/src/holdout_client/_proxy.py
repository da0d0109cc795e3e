"""The proxy that the environment names. The rules are those of the `holdout` command."""

from __future__ import annotations

import re
from dataclasses import dataclass
from urllib import request
from urllib.parse import urlsplit

from ._errors import HoldoutError

# Hosts that mean this machine. A proxy would take them to mean itself.
THIS_MACHINE = re.compile(r"(.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|::1?")
# A slash or # in a password would make its start pass for the host, which messages show.
ADDRESS = re.compile(r"\w+://([^/?#]*@)?(?P<host>(\[[\da-fA-F:.]+\]|[\w.-]+)(:\d+)?)/?")


@dataclass(repr=False)
class Proxy:
    site: str
    url: str
    host: str

    def handler(self) -> request.ProxyHandler:
        return request.ProxyHandler({urlsplit(self.site).scheme: self.url})

    def failure(self, cause: object) -> HoldoutError:
        """The cause is the proxy's status or an error. The message has no password."""
        site = urlsplit(self.site)
        variable = f"{site.scheme.upper()}_PROXY"
        # http.client has the status of a refused tunnel only in its message.
        if tunnel := re.match(r"Tunnel connection failed: (\d+)", str(cause)):
            cause = int(tunnel[1])
        fix = (
            f"Give its user and password in {variable}, as in http://USER:PASSWORD@{self.host}."
            if cause == 407
            else f"Check {variable} and the site's address. "
            f"If the site needs no proxy, add {site.hostname} to NO_PROXY."
        )
        reason = f"it answered {cause}" if isinstance(cause, int) else cause
        message = f"Cannot reach {self.site} through the proxy {self.host} ({reason}). {fix}"
        code = "proxy-refused" if cause in (403, 407) else "server-unreachable"
        return HoldoutError(message, code)


def proxy_for(site: str) -> Proxy | None:
    parts = urlsplit(site)
    value = request.getproxies().get(parts.scheme, "").strip()
    if not value or THIS_MACHINE.fullmatch(parts.hostname or ""):
        return None
    url = value if "://" in value else f"http://{value}"
    # A SOCKS proxy is for other programs.
    if request.proxy_bypass(parts.netloc) or not url.lower().startswith(("http:", "https:")):
        return None
    if address := ADDRESS.fullmatch(url):
        return Proxy(site, url, address["host"])
    form = "http://USER:PASSWORD@HOST:PORT, with signs in the password percent-encoded"
    raise HoldoutError(f"{parts.scheme.upper()}_PROXY must look like {form}.", "bad-environment")
