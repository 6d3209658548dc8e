"""Keeps one SymPy process warm, and replaces it when a proof overruns."""

import atexit
import pickle
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue

from quizzer.derivations.checker.claims import Claim

PROVED, UNPROVED = b"1", b"0"


class _Worker:
    """This is a plain subprocess, as multiprocessing needs a real stderr and Textual hides it."""

    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-m", "quizzer.derivations.checker.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=Path(__file__).parents[3],  # so that -m finds this copy of quizzer and no other
        )
        self.ready = False
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self.process.stdout
        with self.process.stdout as replies:
            while reply := replies.read(1):
                self._replies.put(reply)
        self._replies.put(b"")

    def send(self, claim: Claim) -> None:
        assert self.process.stdin
        self.process.stdin.write(pickle.dumps(claim))
        self.process.stdin.flush()

    def reply(self, deadline: float) -> bytes:
        """Returns the next reply, or b"" if the process is late or has died."""
        try:
            return self._replies.get(timeout=max(deadline - time.monotonic(), 0))
        except Empty:
            return b""

    def stop(self) -> None:
        assert self.process.stdin
        self.process.kill()
        self.process.wait()
        with suppress(OSError):
            self.process.stdin.close()


class Prover:
    def __init__(self) -> None:
        self._worker: _Worker | None = None
        self._lock = threading.Lock()
        atexit.register(self.stop)

    def warm_up(self) -> None:
        if self._lock.acquire(blocking=False):
            with suppress(OSError):
                self._ensure_worker()
            self._lock.release()

    def proves(self, claim: Claim, deadline: float) -> bool:
        """Says whether SymPy finds a proof before `deadline`, on the monotonic clock."""
        if not self._lock.acquire(timeout=max(deadline - time.monotonic(), 0)):
            return False
        try:
            return self._ask(claim, deadline)
        except OSError:
            self.stop()
            return False
        finally:
            self._lock.release()

    def stop(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            worker.stop()

    def _ensure_worker(self) -> _Worker:
        if self._worker is None or self._worker.process.poll() is not None:
            self.stop()
            self._worker = _Worker()
        return self._worker

    def _ask(self, claim: Claim, deadline: float) -> bool:
        worker = self._ensure_worker()
        worker.ready = worker.ready or bool(worker.reply(deadline))
        if not worker.ready or time.monotonic() >= deadline:
            return False
        worker.send(claim)
        if not (reply := worker.reply(deadline)):
            self.stop()
        return reply == PROVED


PROVER = Prover()
