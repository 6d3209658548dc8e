"""The clock set back, another time zone, and the turn of the day."""

from tests.faults.homes import GOOD, REVIEW, answers, assert_sound, backups, grades, schedules
from tests.faults.processes import run, start


def test_a_review_that_runs_past_four_gives_each_answer_its_own_day(home, set_clock):
    review = start(*REVIEW, "--json", clock=set_clock("2026-03-03T03:59:30"))
    review.type(GOOD).expect("Front c1")
    set_clock("2026-03-03T04:00:00")
    review.type(GOOD).end_input().succeeds()
    assert answers(home) == [("c0", 4, "2026-03-02"), ("c1", 4, "2026-03-03")]
    assert [saved["due"] for saved in review.events("saved")] == ["2026-03-03", "2026-03-04"]
    assert_sound(home)


def test_an_undo_holds_when_the_clock_goes_back_in_a_review(home, set_clock):
    review = start(*REVIEW, "--json", clock=set_clock("2026-03-02T12:00"))
    review.type("\n1\n").expect("Front c1")
    set_clock("2026-03-02T09:00")
    review.type(":undo\n\n4\n").end_input().succeeds()
    assert grades(home) == [("c0", 1), ("c0", 5)]
    assert schedules() == {"c0": (1, 1, 260, "2026-03-03")}


def test_the_latest_backup_is_the_last_made_whatever_the_clock_said(home, set_clock):
    for moment in ("2031-01-01T12:00", "2026-03-02T12:00"):
        run("rate", "c0", "4", clock=set_clock(moment)).succeeds()
    assert len(backups(home)) == 2
    run("restore", "latest").succeeds()
    assert answers(home) == [("c0", 4, "2031-01-01"), ("c0", 4, "2026-03-02")]
    assert_sound(home)


def test_flying_west_over_the_date_line_schedules_nothing_twice(home, set_clock, monkeypatch):
    for zone, moment in [("EAST-13", "2026-03-02T20:00Z"), ("WEST+10", "2026-03-02T22:00Z")]:
        monkeypatch.setenv("TZ", zone)
        run(*REVIEW, typed=GOOD, clock=set_clock(moment)).succeeds()
    assert answers(home) == [("c0", 4, "2026-03-03"), ("c1", 4, "2026-03-02")]
    [counts] = run("due", "--json", clock=set_clock("2026-03-03T22:00Z")).succeeds().records
    assert (counts["day"], counts["due"]) == ("2026-03-03", 1)
    assert_sound(home)
