"""The process in which SymPy runs: claims come in on stdin, and a byte goes out for each."""

import faulthandler
import pickle
import sys
from contextlib import suppress

from quizzer.derivations.checker.process import PROVED, UNPROVED
from quizzer.derivations.checker.symbolic import prove

# If the program is killed in the middle of a proof, nobody is left to stop this process.
_SELF_DESTRUCT_SECONDS = 3


def _answer(reply: bytes) -> None:
    sys.stdout.buffer.write(reply)
    sys.stdout.buffer.flush()


def serve() -> None:
    _answer(UNPROVED)  # the first byte says that SymPy is loaded
    while True:
        claim = pickle.load(sys.stdin.buffer)
        faulthandler.dump_traceback_later(_SELF_DESTRUCT_SECONDS, exit=True)
        proved = False
        with suppress(Exception):  # SymPy gives up with errors of every kind
            proved = prove(claim)
        faulthandler.cancel_dump_traceback_later()
        _answer(PROVED if proved else UNPROVED)


if __name__ == "__main__":
    with suppress(EOFError):  # the program has gone
        serve()
