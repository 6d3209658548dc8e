"""Ctrl+C while the learner's editor has the terminal."""

import shlex
import sys

from tests.faults.homes import REVIEW, grades
from tests.faults.processes import start_on_terminal

EDITOR = "import time\ntry: print('Editing'); time.sleep(60)\nexcept KeyboardInterrupt: exit(130)"


def test_ctrl_c_reaches_only_the_editor(home, monkeypatch, tmp_path):
    (script := tmp_path / "editor.py").write_text(EDITOR)
    monkeypatch.setenv("VISUAL", shlex.join([sys.executable, str(script)]))
    review = start_on_terminal(*REVIEW).expect("Front c0").type("e").expect("Editing")
    review.type("\x03").expect("Front c0").type(" 3").expect("Front c1")
    assert grades(home) == [("c0", 4)]
    assert "failed" not in review.out
