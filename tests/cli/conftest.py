import io
import json
from dataclasses import dataclass

import pytest

from quizzer.cli import main

MAY_NEED_NO_HOME = {"problem", "grade", "derive", "check"}


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def records(self):
        assert self.status == 0, self.err
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def quizzer(monkeypatch, capsys, head_start):
    def run(*arguments, typed=()):
        if arguments and arguments[0] not in MAY_NEED_NO_HOME:
            head_start()
        monkeypatch.setattr("sys.argv", ["quizzer", *map(str, arguments)])
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        with pytest.raises(SystemExit) as stop:
            main()
        return Run(stop.value.code or 0, *capsys.readouterr())

    return run
