import subprocess
import sys

NAMES = ["outlier", "huber", "confidence", "descent", "threshold", "knn", "svm"]
NAMES += ["depth", "peeking", "kmeans", "pca", "attention"]


def test_without_a_terminal_the_explorers_are_listed(quizzer):
    assert [line.split()[0] for line in quizzer("explore").out.splitlines()] == NAMES
    assert [record["name"] for record in quizzer("explore", "--json").records] == NAMES
    assert quizzer("explore", "huber", "--json").records[0]["title"] == "Huber loss"


def test_a_name_that_cannot_be_opened_gets_a_reason(quizzer):
    for name, reason in [("hubber", "Did you mean huber?"), ("huber", "needs a terminal")]:
        run = quizzer("explore", name)
        assert run.status == 1
        assert reason in run.err


def test_listing_and_drawing_need_no_numpy():
    imports = "import sys, quizzer.tui.explore.chooser, quizzer.explorers.related"
    subprocess.run(
        [sys.executable, "-c", f"{imports}; assert 'numpy' not in sys.modules"], check=True
    )
