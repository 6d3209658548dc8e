from quizzer.generators.kit import Dice, Givens, PositiveCount, Sheet, counted, fill

_GIGABYTE = 10**9
_TRILLION = 10**12


def draw(rng: Dice) -> Givens:
    return {
        "n": rng.randint(3, 30) * 100_000,
        "d": rng.choice((5, 8, 10, 15, 20, 25, 30, 40, 50, 60, 80, 120, 200)) * 1000,
        "bytes_per_number": rng.choice((4, 8)),
    }


def solve(
    sheet: Sheet, n: PositiveCount, d: PositiveCount, bytes_per_number: PositiveCount
) -> None:
    gigabytes_per_number = bytes_per_number / _GIGABYTE
    operations, gigabytes = d**3 / _TRILLION, d**2 * gigabytes_per_number
    sheet.avoid(d == 1000 * bytes_per_number)  # the two answers would be the same number

    sheet.say(
        sheet.scenario.setting,
        f"X holds {counted(n, 'example')} and {counted(d, 'feature')}, one row per example.",
        "You consider solving the normal equation.",
    )
    sheet.say(
        "Count the operations by their order of growth, with a constant factor of 1.",
        f"Every entry is stored, in {counted(bytes_per_number, 'byte')}, and 1 GB is 10⁹ bytes.",
    )

    by_examples = "XᵀX is d×d, whatever the number of examples; you took it as n×n."
    sheet.number(
        "operations", "Operations to invert XᵀX once formed, in trillions (10¹²)", operations
    )
    sheet.in_units_of(power_of_ten=12)
    sheet.mistake(
        "squared", d**2 / _TRILLION, "That counts the entries; inverting takes d³ operations."
    )
    sheet.mistake("by-examples", n**3 / _TRILLION, by_examples)
    sheet.mistake(
        "forming",
        n * d**2 / _TRILLION,
        "That is nd², the cost of forming XᵀX; inverting it takes d³.",
    )
    sheet.mistake("not-in-trillions", d**3, "That is the full count; divide by 10¹² for trillions.")

    sheet.number("gigabytes", "Memory to hold XᵀX, in GB", gigabytes)
    sheet.mistake(
        "no-bytes", d**2 / _GIGABYTE, "You counted one byte an entry; multiply by its size."
    )
    sheet.mistake(
        "stored-x", n * d * gigabytes_per_number, "That holds X, which is n×d; XᵀX is d×d."
    )
    sheet.mistake("by-examples", n**2 * gigabytes_per_number, by_examples)
    sheet.mistake(
        "gibibytes", gigabytes * _GIGABYTE / 2**30, "That is in GiB, of 2³⁰ bytes; divide by 10⁹."
    )

    sheet.step("XᵀX is d×d: it has d² entries, and inverting it takes about d³ operations.")
    sheet.step("Trillions of operations", fill("{}**3/10**12", d), operations)
    sheet.step("Memory in GB", fill("{}**2*{}/10**9", d, bytes_per_number), gigabytes)
    sheet.step("Twice the features take 8 times the work and 4 times the memory.")
