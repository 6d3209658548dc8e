import io
import json
from dataclasses import dataclass

import pytest

from quizzer.cli import main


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
def quizzer(monkeypatch, capsys):
    def run(*arguments, typed=()):
        monkeypatch.setattr("sys.argv", ["quizzer", *map(str, arguments)])
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        with pytest.raises(SystemExit) as stop:
            main()
        return Run(stop.value.code or 0, *capsys.readouterr())

    return run
