import re
import textwrap
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

import pytest

from quizzer.cards.deck import read_deck
from quizzer.cards.files import deck_files
from quizzer.curriculum import topics
from quizzer.generators import skills
from quizzer.generators.kit.skill_modules import draw_skill
from quizzer.generators.registry import find_skill
from quizzer.typeset import untypeset

FILES = list(deck_files([Path(__file__).parents[2] / "decks/interview"]))
CARDS = {card.id: card for path in FILES for card in read_deck(path).cards}
CLASSICAL_SCENARIOS = {
    "card-fraud",
    "counterfeit-listings",
    "delivery-times",
    "medical-screening",
    "spam-filter",
    "subscriber-churn",
}


@dataclass
class Written:
    """A question as its file spells it, read without the deck parser."""

    file: str
    question: str
    points: list[str]
    wrong_turns: list[str]
    comments: dict[str, str]


def written_in(path):
    for block in path.read_text(encoding="utf-8").split("\n\n"):
        if block.startswith("Q: "):
            question, answer = block.removeprefix("Q: ").split("\nA: Key points:\n")
            points, wrong_turns = (
                re.findall(r"^- (.+)", part, re.MULTILINE) for part in answer.split("Wrong turns:")
            )
            comments = dict(re.findall(r"<!-- (\w+): (.+) -->", answer))
            yield Written(path.stem, question, points, wrong_turns, comments)


BANK = {each.comments["id"]: each for path in FILES for each in written_in(path)}
LINKED = Counter(
    each.comments[link]
    for each in BANK.values()
    for link in ("deeper", "simpler", "next")
    if link in each.comments
)
FIRSTS = [each for card_id, each in BANK.items() if card_id not in LINKED]
THREADS = [each for each in FIRSTS if each.file in topics()]
SCENARIOS = [each for each in FIRSTS if "next" in each.comments]
STORIES = [each for each in FIRSTS if "story" in CARDS[each.comments["id"]].tags]


def chain(stage):
    following = stage.comments.get("next")
    return [stage, *(chain(BANK[following]) if following else [])]


SET_CALCULATIONS = [
    stage.comments["compute"]
    for first in SCENARIOS
    for stage in chain(first)
    if " " in stage.comments.get("compute", "")
]


def test_every_question_loads_into_the_interview_deck():
    assert CARDS.keys() == BANK.keys()
    assert {card.deck for card in CARDS.values()} == {"Interview"}
    assert [card_id for card_id in CARDS if not re.fullmatch(r"iv(-[a-z0-9]+)+", card_id)] == []


def test_each_link_leads_to_a_question_of_its_own():
    assert LINKED.keys() <= BANK.keys()
    assert set(LINKED.values()) == {1}


def test_every_question_belongs_to_a_thread_a_scenario_or_the_stories():
    assert len(THREADS) >= 24
    assert len(SCENARIOS) >= 16
    assert len(STORIES) >= 5
    assert len(FIRSTS) == len(THREADS) + len(SCENARIOS) + len(STORIES)


@pytest.mark.parametrize("topic", [path.stem for path in FILES if path.stem in topics()])
def test_a_topic_has_threads_with_both_follow_ups_and_a_calculation(topic):
    openers = [each for each in THREADS if CARDS[each.comments["id"]].topic == topic]
    assert len(openers) >= 2
    for opener in openers:
        assert CARDS[opener.comments["deeper"]].topic == topic
        assert CARDS[opener.comments["simpler"]].topic == topic
    if any(skill.topic == topic for skill in skills().values()):
        assert all(find_skill(opener.comments["compute"].split()[0]) for opener in openers)


@pytest.mark.parametrize("first", SCENARIOS, ids=lambda first: first.file)
def test_a_scenario_fills_one_file_and_has_a_calculation_or_two(first):
    stages = chain(first)
    assert stages == [each for each in BANK.values() if each.file == first.file]
    assert 5 <= len(stages) <= 9
    computes = [stage.comments["compute"] for stage in stages if "compute" in stage.comments]
    assert len(computes) in (1, 2)
    assert all(find_skill(compute.split()[0]) for compute in computes)


@pytest.mark.parametrize("first", SCENARIOS, ids=lambda first: first.file)
def test_some_track_covers_every_stage_of_a_scenario(first):
    """A mock leaves a scenario out if the learner skips the topic of any of its stages."""
    tracks = [set(topics()[stage.comments["topic"]].tracks) for stage in chain(first)]
    shared = set.intersection(*tracks)
    assert shared
    assert "classical" in shared or first.file not in CLASSICAL_SCENARIOS


@pytest.mark.parametrize("compute", SET_CALCULATIONS)
def test_a_stages_word_picks_one_setting_which_the_problem_shows(compute):
    skill_id, word = compute.split()
    skill = find_skill(skill_id)
    [setting] = [each for each in skill.scenarios if word in str(vars(each)).lower()]
    assert word in draw_skill(replace(skill, scenarios=(setting,)), seed=1).prompt.lower()


def test_questions_fit_a_small_terminal():
    for card_id, each in BANK.items():
        assert len(textwrap.wrap(each.question, 76)) <= 4, card_id
        assert 3 <= len(each.points) <= 5, card_id
        assert 1 <= len(each.wrong_turns) <= 2, card_id
        assert max(map(len, each.points + each.wrong_turns)) <= 110, card_id


def test_each_line_typesets_by_itself():
    for each in BANK.values():
        for line in (each.question, *each.points, *each.wrong_turns):
            assert not untypeset(line), line
