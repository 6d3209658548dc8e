"""Runs a program in an 80×24 terminal, and times what it paints."""

import os
import pty
import re
import select
import subprocess
import termios
import time
from pathlib import Path

QUIET_SECONDS = 0.06
PATIENCE_SECONDS = 60


class Terminal:
    def __init__(self, command, environment):
        self._screen, inside = pty.openpty()
        termios.tcsetwinsize(inside, (24, 80))
        environment = environment | {"TERM": "xterm-256color", "LANG": "C.UTF-8"}
        self._since = time.perf_counter()
        self._process = subprocess.Popen(
            command, stdin=inside, stdout=inside, stderr=inside, env=environment
        )
        os.close(inside)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()
        os.close(self._screen)

    def shows(self, words):
        """Milliseconds from the launch until these words are painted."""
        painted = b""
        while words.encode() not in painted:
            if not self._has_output(PATIENCE_SECONDS):
                raise TimeoutError(f"{words!r} was never painted")
            painted += os.read(self._screen, 1 << 16)
        return 1000 * (time.perf_counter() - self._since)

    def press(self, key, then=""):
        """Milliseconds to the last byte painted, which is no sooner than the words `then`."""
        self._since = time.perf_counter()
        os.write(self._screen, key.encode())
        return self.settle(self.shows(then))

    def settle(self, last=0.0):
        while self._has_output(QUIET_SECONDS):
            last = 1000 * (time.perf_counter() - self._since)
            os.read(self._screen, 1 << 16)
        return last

    def peak_mebibytes(self):
        status = Path(f"/proc/{self._process.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024

    def _has_output(self, seconds):
        return bool(select.select([self._screen], [], [], seconds)[0])
