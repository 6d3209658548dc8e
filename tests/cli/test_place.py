def level_of(quizzer, topic):
    return next(t["level"] for t in quizzer("topics", "--json").records if t["id"] == topic)


def test_a_check_pauses_resumes_and_changes_levels_only_on_enter(quizzer):
    quizzer("topics", "--set", "svm=known")
    first = quizzer("place", "--topic", "svm", "--json", typed=[":know", ":giveup", ":quit"])
    assert "paused" in first.records[-1]["text"]

    second = quizzer("place", "--json", typed=[":giveup"]).records  # the input ends at the proposal
    assert "Resuming after 1 answer" in second[0]["text"]
    [proposal] = [each for each in second if each["event"] == "proposal"]
    assert proposal["topics"] == [
        {"id": "svm", "level": "normal", "right": 0, "asked": 2, "known_lessons": []}
    ]
    assert "kernels" in proposal["unexamined"]
    assert level_of(quizzer, "svm") == "known"

    third = quizzer("place", "--plain", typed=["svm", "bayes=known", "svm=focus", ""])
    assert "such as svm=focus" in third.out
    assert (level_of(quizzer, "svm"), level_of(quizzer, "bayes")) == ("focus", "normal")

    quizzer("topics", "--set", "svm=known")
    quizzer("place", "--topic", "svm", "--plain", typed=[":giveup", ":giveup", "no"])
    assert level_of(quizzer, "svm") == "known"
    assert "Resuming" not in quizzer("place", "--plain").out


def test_an_unknown_topic_is_refused(quizzer):
    run = quizzer("place", "--topic", "svn")
    assert run.status == 1
    assert "svm" in run.err
