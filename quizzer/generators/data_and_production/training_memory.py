import math
from typing import Annotated

import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Numbers,
    Positive,
    Sheet,
    ToldAs,
    Twist,
    figure,
    fill,
)
from quizzer.generators.kit.layers import bars

TWIST = Twist(
    "the served weights have half as many bits",
    given="bits",
    change=lambda bits: bits // 2,
    part="serving",
)
TOLD_AS: ToldAs = {"bits": lambda bits: f"served with {bits}-bit weights"}

Bits = Annotated[int, Numbers(whole=True, least=1, most=64)]
Gigabytes = Annotated[int, Numbers(whole=True, least=1, most=100_000)]

_BYTES = {"weights": 2, "gradients": 2, "master copy": 4, "first moment": 4, "second moment": 4}


def draw(rng: Dice) -> Givens:
    billions = rng.choice((1.5, 2.5, *range(3, 16), 20, 24, 30, 32, 34, 40, 60, 70))
    return {
        "billions": billions,
        "bits": rng.choice((16, 16, 8, 4)),
        "device_gb": rng.choice((24, 40, 48, 80, 96)),
    }


def solve(sheet: Sheet, billions: Positive, bits: Bits = 16, device_gb: Gigabytes = 80) -> None:
    per_parameter = sum(_BYTES.values())
    serving, training = billions * bits / 8, billions * per_parameter

    def devices_for(training: float) -> int:
        return math.ceil(training / device_gb)

    sheet.avoid(training % device_gb == 0 or training < device_gb)
    sheet.say(
        sheet.scenario.setting,
        f"It has {figure(billions, 7)} billion parameters, and is served with {bits}-bit weights.",
    )
    sheet.say(
        "Training uses Adam in mixed precision. The weights and gradients are 16-bit. "
        "A master copy of the weights and all of Adam's state are 32-bit.",
        f"All of this is sharded evenly over devices of {device_gb} GB each.",
    )
    sheet.say("Ignore activations and other overheads. A GB is 10⁹ bytes.")

    sheet.number("serving", "Memory to serve, in GB", serving)
    sheet.mistake("bits-for-bytes", billions * bits, "That counts bits. Divide by 8 to get bytes.")

    sheet.number("training", "Total memory to train, in GB", training)
    sheet.large()
    sheet.mistake(
        "one-moment",
        billions * (per_parameter - 4),
        "One 32-bit copy is missing. Count the master weights and both of Adam's moments, "
        "at 4 bytes each.",
    )
    sheet.mistake(
        "no-gradients",
        billions * (per_parameter - 2),
        "One 16-bit copy is missing. The weights and their gradients take 2 bytes each.",
    )

    sheet.integer(
        "devices", "Fewest devices needed to train", devices_for(training), follow=devices_for
    )
    sheet.mistake(
        "rounded-down", training // device_gb, "That many devices are not quite enough. Round up."
    )

    sheet.step("A billion parameters take 1 GB for each byte stored per parameter.")
    sheet.step("Serving", fill("{}*{}/8", billions, bits), serving)
    sheet.step("Training keeps weights, gradients, a master copy and Adam's two moments.")
    sheet.step("Training", fill("{}*(2 + 2 + 4 + 4 + 4)", billions), training)
    sheet.step("Devices", f"ceiling({figure(training, 12)}/{device_gb})", devices_for(training))
    sheet.picture(
        bars, "Training memory in GB", list(_BYTES), billions * np.array([*_BYTES.values()])
    )
