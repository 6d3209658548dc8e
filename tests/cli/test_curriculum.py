import pytest


def test_levels_are_set_and_listed(quizzer):
    assert {topic["level"] for topic in quizzer("topics", "--json").records} == {"normal"}
    quizzer("rate", "svm-margin", 4)
    chosen = ["--set", "SVM=Focus", "--set", "bayes=known", "kernels=skip"]
    topics = {
        t["id"]: t for t in quizzer("topics", "--track", "classical", *chosen, "--json").records
    }
    assert [topics[name]["level"] for name in ("svm", "bayes", "kernels")] == [
        "focus",
        "known",
        "skip",
    ]
    cards = quizzer("cards", "--topic", "svm", "--json").records
    counts = len(cards), sum(card["core"] for card in cards), 1
    assert tuple(topics["svm"][name] for name in ("cards", "core", "started")) == counts


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["topics", "--set", "svn=focus"], "Did you mean svm"),
        (["topics", "--set", "svm=hard"], "focus, normal, known, skip"),
        (["topics", "--set", "svm"], "TOPIC=LEVEL"),
        (["topics", "--track", "ml-enginer"], "ml-engineer"),
        (["learn", "adamm"], "Did you mean adam"),
        (["learn", "iv-spam-framing"], "belongs to no lesson"),
        (["know", "hinge", "nothing"], "No card is called"),
    ],
)
def test_a_bad_name_is_explained_and_changes_nothing(quizzer, home, arguments, cause):
    assert cause in quizzer(*arguments).err
    assert not (home / "config.toml").exists()
    assert quizzer("cards", "--state", "learned", "--json").records == []


def test_a_lesson_is_found_by_its_own_id_or_a_cards(quizzer):
    [listed] = [
        each for each in quizzer("learn", "optimisers", "--json").records if each["id"] == "adam"
    ]
    assert "term-adam/term" in listed["cards"]
    for name in ("adam", "Adam", "adam-first-step", "term-adam/term"):
        [shown] = quizzer("learn", name, "--json").records
        assert shown == listed | {"text": shown["text"]}
    assert "Bias correction" in quizzer("learn", "adam").out


def test_know_starts_a_card_a_month_ahead(quizzer):
    [card] = quizzer("know", "hinge", "--json").records
    assert (card["interval"], card["reviews"], card["leech"]) == (30, 0, False)
    assert quizzer("know", "hinge", "--undo", "--json").records[0]["due"] is None


def test_a_session_teaches_first_and_names_each_problem(quizzer):
    events = quizzer("review", "--topic", "svm", "--json", typed=[":know"] * 8).records
    kinds = [event["event"] for event in events]
    assert kinds[kinds.index("lesson") + 1] == "card"
    skill = next(e for e in events if e["event"] == "card" and e["kind"] == "skill")
    prompt = quizzer("problem", skill["id"], "--seed", skill["seed"]).out.split("\n\n")[1]
    assert prompt in skill["text"]
