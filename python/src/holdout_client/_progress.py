"""Progress goes to standard error, in whole lines, which suit a terminal, a notebook and a log."""

from __future__ import annotations

import sys
import time

UPLOAD_REPORT_SECONDS = 5


class Progress:
    def __init__(self, *, shown: bool) -> None:
        self._shown = shown
        self._last_line_at = time.monotonic()

    def say(self, message: str) -> None:
        self._last_line_at = time.monotonic()
        if self._shown:
            print(f"holdout: {message}", file=sys.stderr, flush=True)

    def uploading(self, sent: int, total: int) -> None:
        if sent == 0:
            self.say(f"Uploading {total / 1000:,.0f} kB.")
        elif time.monotonic() - self._last_line_at >= UPLOAD_REPORT_SECONDS:
            self.say(f"Uploaded {sent / total:.0%}.")
