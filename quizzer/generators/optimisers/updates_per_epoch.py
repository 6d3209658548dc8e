from quizzer.generators.kit import Dice, Flag, Givens, PositiveCount, Sheet, ToldAs, counted, fill


def draw(rng: Dice) -> Givens:
    return {
        "examples": 100 * rng.randint(10, 120),
        "batch": rng.choice([32, 64, 128, 256]),
        "epochs": rng.randint(3, 12),
        "keep_last": rng.chance(0.6),
    }


def solve(
    sheet: Sheet,
    examples: PositiveCount,
    batch: PositiveCount,
    epochs: PositiveCount,
    keep_last: Flag = True,
) -> None:
    count = _count_batches(examples, batch, keep_last)
    sheet.say(
        sheet.scenario.setting,
        f"Training runs for {counted(epochs, 'epoch')} over {counted(examples, 'example')},",
        f"with one update per batch of {batch:,}.",
        f"Each epoch's last batch is {'kept even' if keep_last else 'dropped'} if it is not full.",
    )

    other_way = _count_batches(examples, batch, not keep_last)
    slip, explanation = (
        ("partial-dropped", "You left out the partial batch; it makes an update too, so round up.")
        if keep_last
        else ("partial-kept", "You counted the partial batch; it is dropped, so round down.")
    )
    sheet.integer("per_epoch", "Updates in one epoch", count)
    sheet.mistake(slip, other_way, explanation)

    sheet.integer(
        "updates", "Updates in the whole run", count * epochs, lambda per_epoch: per_epoch * epochs
    )
    sheet.mistake(slip, other_way * epochs, explanation)
    sheet.mistake("one-epoch", count, "That is one epoch; multiply by the number of epochs.")
    sheet.mistake(
        "rounded-at-the-end",
        _count_batches(examples * epochs, batch, keep_last),
        "You rounded only at the end; batches never span epochs, so round for one epoch first.",
    )

    rounding = "ceiling" if keep_last else "floor"
    sheet.step(f"Divide the examples by the batch size, and round {'up' if keep_last else 'down'}.")
    sheet.step("One epoch", fill("{}({}/{})", rounding, examples, batch), count)
    sheet.step("Whole run", fill("{}*{}", count, epochs), count * epochs)


def _count_batches(examples: int, batch: int, keep_last: bool) -> int:
    full, left_over = divmod(examples, batch)
    return full + 1 if keep_last and left_over else full


TOLD_AS: ToldAs = {"keep_last": lambda keep_last: "is kept" if keep_last else "is dropped"}
