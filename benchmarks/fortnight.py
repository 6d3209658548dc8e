"""A simulated fortnight before an interview: the plan against plain SM-2, at equal minutes.

docs/reference/plan.md states the assumptions and the results.
"""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from random import Random
from statistics import mean, stdev

from quizzer.scheduling import sm2
from quizzer.scheduling.events import Activity
from quizzer.scheduling.recall import Memory, recall, reviewed
from quizzer.scheduling.state import graded
from quizzer.study.plan.planner import RECALL_FLOOR, Item, Planner, Terms

START = date(2030, 1, 1)
INTERVIEW = START + timedelta(days=14)
CARDS, LEARNERS, DAYS_BEFORE, NEW_PER_DAY = 300, 20, 90, 12
SECONDS = 20
SCENARIOS = [(0, 10), (0, 20), (100, 10), (100, 20)]  # unseen cards, minutes a day


@dataclass
class Card:
    item: Item  # what quizzer knows
    true_memory: Memory | None
    stickiness: float  # hidden from quizzer: scales how long this card really lasts

    def chance(self, day: date) -> float:
        if self.true_memory is None:
            return 0.0
        lasting = self.true_memory.stability * self.stickiness
        return recall(replace(self.true_memory, stability=lasting), day)

    def ask(self, day: date, rng: Random) -> float:
        """Returns the seconds taken. A miss is repeated once, and then passed."""
        chance = 0.6 if self.item.state.is_new else self.chance(day)
        grades = [sm2.GOOD] if rng.random() < chance else [sm2.AGAIN, sm2.GOOD]
        for grade in grades:
            self.item.state = graded(self.item.state, grade, day, Activity.REVIEW)
            self.item.memory = self.true_memory = reviewed(self.true_memory, grade, day)
        return SECONDS * len(grades)


def learner(seed: int, unseen: int) -> list[Card]:
    rng, cards = Random(seed), []
    for number in range(CARDS):
        card = Card(Item(str(number), "", SECONDS * 1.25), None, rng.lognormvariate(0, 0.7))
        day = START - timedelta(days=rng.randint(1, DAYS_BEFORE))
        while number >= unseen and day < START:
            card.ask(day, rng)
            day = card.item.state.due
        cards.append(card)
    return cards


def plain(cards: list[Card], terms: Terms, rng: Random) -> list[Card]:
    day = terms.today
    due = [card for card in cards if card.item.state.is_due(day)]
    due.sort(key=lambda card: -card.item.state.lateness(day))
    room = NEW_PER_DAY - sum(card.item.state.started_on == day for card in cards)
    return due + [card for card in cards if card.item.state.is_new][:room]


def plain_with_random_extras(cards: list[Card], terms: Terms, rng: Random) -> list[Card]:
    rested = [c for c in cards if c.item.state.graded_on not in (None, terms.today)]
    return plain(cards, terms, rng) or rng.sample(rested, len(rested))


def planned(cards: list[Card], terms: Terms, rng: Random) -> list[Card]:
    today = next(Planner([card.item for card in cards], terms).days())
    return [cards[int(card_id)] for card_id in today.cards]


def fortnight(policy, seed: int, unseen: int, minutes: int) -> tuple[float, float, float]:
    cards, rng, total = learner(seed, unseen), Random(seed), 0.0
    for day in Terms(START, INTERVIEW, minutes).days:
        spent = 0.0
        # Like the home screen, a policy offers more for as long as minutes are left.
        while spent < minutes * 60:
            offered = policy(cards, Terms(day, INTERVIEW, minutes, spent), rng)
            if not offered:
                break
            for card in offered:
                spent += card.ask(day, rng) if spent < minutes * 60 else 0
        total += spent
    chances = [card.chance(INTERVIEW) for card in cards]
    return 100 * mean(chances), sum(chance < RECALL_FLOOR for chance in chances), total / 60


def main() -> None:
    print("| Unseen | Minutes a day | Policy | Minutes used | Recall, % | Gap | Under 70% |")
    print("|---|---|---|---|---|---|---|")
    policies = {"SM-2": plain, "SM-2 + extras": plain_with_random_extras, "Plan": planned}
    for unseen, minutes in SCENARIOS:
        runs = {
            name: [fortnight(policy, seed, unseen, minutes) for seed in range(LEARNERS)]
            for name, policy in policies.items()
        }
        for name, results in runs.items():
            recalled, weak, used = map(mean, zip(*results, strict=True))
            gaps = [a[0] - b[0] for a, b in zip(results, runs["SM-2 + extras"], strict=True)]
            gap = f"{mean(gaps):+.1f} ± {stdev(gaps) / LEARNERS**0.5:.1f}" if any(gaps) else ""
            print(
                f"| {unseen} | {minutes} | {name} | {used:.0f} | "
                f"{recalled:.1f} | {gap} | {weak:.0f} |"
            )


if __name__ == "__main__":
    main()
