from quizzer.study import notation_guide


def test_a_plain_derivation_prints_the_guide_at_no_cost(quizzer):
    events = quizzer(
        "practice", "bce-gradient", "--json", typed=["?", ":notation", "p - y"]
    ).records
    guides = [event["text"] for event in events if event["event"] == "notation"]
    assert guides == [notation_guide.as_text()] * 2
    assert [event["grade"] for event in events if event["event"] == "saved"] == [5]
    [line] = [event for event in events if event["event"] == "line"]
    assert line["role"] == "step"
