def test_with_no_history(quizzer):
    assert "Nothing to show yet" in quizzer("stats").out
    [record] = quizzer("stats", "--json").records
    assert [day["due"] for day in record.pop("load")] == [0] * 30
    lists = ("days", "topics", "times", "mistakes", "leeches", "drills", "mocks")
    assert record == {"day": record["day"], "streak": 0} | {name: [] for name in lists}


def test_text_and_json_agree(quizzer):
    [problem] = quizzer("problem", "bce", "--seed", 1, "--json").records
    [summed] = [each for each in problem["parts"][0]["mistakes"] if each["id"] == "summed"]
    quizzer("rate", "bce", 4)
    quizzer("practice", "bce", "--seed", 1, typed=[summed["answer"]])

    [record] = quizzer("stats", "--json").records
    assert record["streak"] == 1
    assert record["days"] == [{"day": record["day"], "answers": 2, "passes": 1}]
    assert record["topics"] == [{"topic": "classification-losses", "answers": 2, "passes": 1}]
    assert record["mistakes"] == [{"skill": "bce", "part": "bce", "mistake": "summed", "count": 1}]
    assert record["load"][1]["due"] == 1

    text = " ".join(quizzer("stats").out.split())
    for expected in ("1-day streak", "Classification losses 50% of 2", summed["explanation"]):
        assert expected in text
