from string import ascii_uppercase

import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    OpenProbabilities,
    Positives,
    Sheet,
    Twist,
    at_least,
    fill,
    require,
    same_length,
    times,
)
from quizzer.generators.kit.layers import bars

TWIST = Twist("every click probability is halved", given="clicks", change=times(0.5), part="price")


def draw(rng: Dice) -> Givens:
    bids = sorted(rng.decimals(3, 1, 6, 0.5, distinct=True))
    clicks = sorted(rng.sample([0.01, 0.02, 0.04, 0.05, 0.08, 0.1], 3), reverse=True)
    order = rng.shuffled([0, 1, 2])
    return {"bids": [bids[i] for i in order], "clicks": [clicks[i] for i in order]}


def solve(sheet: Sheet, bids: Positives, clicks: OpenProbabilities) -> None:
    same_length(bids=bids, clicks=clicks)
    at_least(2, bids=bids)
    require(len(bids) <= 26, "There are too many adverts to name. Give at most 26.")
    names = list(ascii_uppercase[: len(bids)])
    values = bids * clicks
    first, second = np.argsort(-values)[:2]
    require(
        not np.isclose(values[first], values[second], atol=0),
        "Two adverts tie for first place. Change a bid or a click probability.",
    )
    sheet.avoid(len(set(values.round(9))) < len(values))
    price = values[second] / clicks[first]
    sheet.say(
        sheet.scenario.setting,
        "Adverts compete for one slot, and are ranked by the expected value of an impression at "
        "their bid.",
        "The auction is second-price, with no reserve: for each click, the winner pays the lowest "
        "bid that would have kept it in first place.",
    )
    sheet.table(
        ["Advert", "Bid per click", "Click probability"], *zip(names, bids, clicks, strict=True)
    )

    sheet.choice("winner", "Which advert wins?", names[first], names)
    sheet.mistake(
        "highest-bid",
        names[bids.argmax()],
        "That is the highest bid, but it pays only on a click. Rank by bid × click probability.",
        when=bids.argmax() != first,
    )

    sheet.number("price", "Price that the winner pays per click", price)
    sheet.mistake(
        "runner-up-bid",
        bids[second],
        "That is the runner-up's bid. Divide its expected value by the winner's click probability.",
    )
    sheet.mistake(
        "own-bid",
        bids[first],
        "That is the winner's own bid. It pays only enough to match the runner-up's value.",
    )
    sheet.mistake(
        "per-impression",
        values[second],
        "That is the expected cost per impression. Divide by the winner's click probability.",
    )

    sheet.step("The expected value of an impression is the bid times the click probability.")
    for name, bid, click, value in zip(names, bids, clicks, values, strict=True):
        sheet.step(f"Value of {name}", fill("{}*{}", bid, click), value)
    sheet.step(f"{names[first]} wins, and pays just enough to match the value of {names[second]}.")
    sheet.step("Price per click", fill("{}/{}", values[second], clicks[first]), price)
    sheet.picture(bars, "Expected value of an impression", names, values, [int(first)])
