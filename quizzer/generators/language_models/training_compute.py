from quizzer.generators.kit import (
    Dice,
    Givens,
    Positive,
    PositiveCount,
    Sheet,
    Twist,
    counted,
    figure,
    fill,
    require,
    times,
)

TWIST = Twist("there are twice as many devices", given="devices", change=times(2), part="seconds")

_SECONDS_PER_DAY = 86_400


def draw(rng: Dice) -> Givens:
    return {
        "billion_parameters": rng.choice((1, 2, 3, 5, 8, 10, 20)),
        "billion_tokens": rng.choice((100, 200, 400, 500, 1000, 2000)),
        "devices": rng.choice((100, 200, 500, 1000)),
        "teraflops": rng.choice((100, 200, 400, 500, 1000)),
        "utilisation": rng.choice((0.25, 0.3, 0.4, 0.5)),
    }


def solve(
    sheet: Sheet,
    billion_parameters: Positive,
    billion_tokens: Positive,
    devices: PositiveCount,
    teraflops: Positive,
    utilisation: Positive,
) -> None:
    require(utilisation <= 1, "utilisation is a share of the peak speed, so give at most 1.")
    compute = 6 * billion_parameters * billion_tokens / 1000
    speed = devices * teraflops * utilisation

    def seconds_for(compute: float) -> float:
        return compute * 1e9 / speed

    seconds = seconds_for(compute)
    sheet.avoid(not 0.5 < seconds / _SECONDS_PER_DAY < 100)
    sheet.say(
        sheet.scenario.setting,
        f"It has {figure(billion_parameters, 7)} billion parameters, and will train on "
        f"{figure(billion_tokens, 7)} billion tokens, using {counted(devices, 'device')}.",
        f"Each device peaks at {figure(teraflops, 7)} teraFLOPs per second, "
        f"and achieves {figure(100 * utilisation, 7)}% of that. A teraFLOP is 10¹² FLOPs.",
    )
    sheet.say(
        "The forward pass uses one multiply-add, or two FLOPs, per parameter per token.",
        "The backward pass costs twice as much. Ignore the attention scores.",
    )

    sheet.number("compute", "Training compute, in units of 10²¹ FLOPs", compute)
    sheet.in_units_of(power_of_ten=21)
    sheet.mistake(
        "forward-only", compute / 3, "That is 2ND, the forward pass. The backward pass adds 4ND."
    )
    sheet.mistake(
        "backward-only", compute * 2 / 3, "That is 4ND. Add 2ND forward and 4ND backward."
    )

    sheet.number("seconds", "Training time, in seconds", seconds, follow=seconds_for)
    sheet.large()
    sheet.mistake(
        "full-utilisation",
        seconds * utilisation,
        "That assumes the peak speed. Multiply the speed by the utilisation.",
    )
    sheet.mistake(
        "one-device", seconds * devices, "That is the time on one device. They share the work."
    )

    sheet.step("Training N parameters on D tokens takes 2ND + 4ND = 6ND FLOPs.")
    sheet.step(
        "Compute, in 10²¹ FLOPs", fill("6*{}*{}/1000", billion_parameters, billion_tokens), compute
    )
    sheet.step("TeraFLOPs per second", fill("{}*{}*{}", devices, teraflops, utilisation), speed)
    sheet.step("Seconds", fill("{}*10**9/{}", compute, speed), seconds)
    sheet.step("In days", fill("{}/{}", seconds, _SECONDS_PER_DAY), seconds / _SECONDS_PER_DAY)
