def test_a_lesson_left_out_is_named_and_can_be_wanted_by_its_title(quizzer):
    [plan] = quizzer("plan", "--date", "10 days", "--minutes", 30, "--json").records
    title = plan["dropped_lessons"][0]
    [changed] = quizzer("plan", "--want", title, "--json").records
    assert title not in changed["dropped_lessons"]
    assert "no-such-lesson" in quizzer("plan", "--want", "no-such-lesson", "--minutes", 5).err
    assert quizzer("plan", "--unwant", title, "--json").records == [plan]
