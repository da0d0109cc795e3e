"""A multipart/form-data body that streams its files from disk."""

from __future__ import annotations

import secrets
from collections.abc import Iterator, Mapping
from pathlib import Path

from ._progress import Progress

CHUNK_BYTES = 256 * 1024

#: As browsers write these characters in the name of a field or a file.
ESCAPES = str.maketrans({'"': "%22", "\r": "%0D", "\n": "%0A"})


def form_text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


class Multipart:
    """Each iteration gives the same bytes, so a request can be sent again."""

    def __init__(
        self, fields: Mapping[str, object], files: list[tuple[str, Path]], progress: Progress
    ) -> None:
        boundary = secrets.token_hex(16)
        start = f"--{boundary}\r\nContent-Disposition: form-data; name="
        self._progress = progress
        self._parts: list[bytes | Path] = [
            f'{start}"{name.translate(ESCAPES)}"\r\n\r\n{form_text(value)}\r\n'.encode()
            for name, value in fields.items()
            if value is not None
        ]
        for name, path in files:
            head = f'{start}"file"; filename="{name.translate(ESCAPES)}"\r\n\r\n'
            self._parts += [head.encode(errors="replace"), path, b"\r\n"]
        self._parts.append(f"--{boundary}--\r\n".encode())
        self._length = sum(
            len(part) if isinstance(part, bytes) else part.stat().st_size for part in self._parts
        )
        self.headers = {
            "Content-Type": f"multipart/form-data; boundary={boundary}",
            "Content-Length": str(self._length),
        }

    def __iter__(self) -> Iterator[bytes]:
        sent = 0
        for chunk in self._chunks():
            self._progress.uploading(sent, self._length)
            yield chunk
            sent += len(chunk)

    def _chunks(self) -> Iterator[bytes]:
        for part in self._parts:
            if isinstance(part, bytes):
                yield part
                continue
            with part.open("rb") as file:
                while chunk := file.read(CHUNK_BYTES):
                    yield chunk
