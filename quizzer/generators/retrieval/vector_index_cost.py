from quizzer.generators.kit import (
    Dice,
    Givens,
    PositiveCount,
    Sheet,
    ToldAs,
    Twist,
    require,
    times,
)

TWIST = Twist(
    "each query probes twice as many lists", given="probes", change=times(2), part="distances"
)
TOLD_AS: ToldAs = {
    "lists": lambda lists: f"{lists:,} lists",
    "probes": lambda probes: f"nearest {probes:,}",
}

_GB = 10**9


def draw(rng: Dice) -> Givens:
    d = rng.choice((128, 200, 256, 400, 512, 800))
    return {
        "n": rng.choice((1, 2, 5, 10, 20)) * 10**6,
        "d": d,
        "m": d // rng.choice((4, 8)),
        "lists": rng.choice((1000, 2000, 5000, 10_000)),
        "probes": rng.choice((4, 5, 8, 10, 20)),
    }


def solve(
    sheet: Sheet,
    n: PositiveCount,
    d: PositiveCount,
    m: PositiveCount,
    lists: PositiveCount,
    probes: PositiveCount,
) -> None:
    require(m <= d, "Each code stands for at least one dimension. Give an m of at most d.")
    require(
        n % lists == 0, "The lists must be of equal size. Give an n that is a multiple of lists."
    )
    require(probes <= lists, "There are more probes than lists. Give fewer probes.")
    flat, compressed, scanned = 4 * n * d / _GB, n * m / _GB, n // lists * probes
    sheet.say(sheet.scenario.setting, f"There are n = {n:,} vectors of d = {d:,} dimensions.")
    sheet.say(
        "A flat index stores them as float32.",
        f"Product quantisation stores each vector as m = {m:,} codes of 8 bits.",
        "Ignore ids and codebooks. A GB is 10⁹ bytes.",
    )
    sheet.say(
        f"An IVF index splits the vectors into {lists:,} lists of equal size.",
        f"A query finds the nearest {probes:,} of their centroids by brute force, "
        "and scans those lists.",
    )

    sheet.number("flat", "Size of the flat index, in GB", flat)
    sheet.mistake("bits-for-bytes", 8 * flat, "That counts bits. A float32 takes 4 bytes.")
    sheet.mistake("one-byte-each", flat / 4, "That allows 1 byte per number. A float32 takes 4.")

    sheet.number("compressed", "Size after product quantisation, in GB", compressed)
    sheet.mistake("bits-for-bytes", 8 * compressed, "That counts bits. Each code takes 1 byte.")

    sheet.integer("distances", "Distances that one IVF query computes in all", lists + scanned)
    sheet.mistake(
        "no-centroids",
        scanned,
        "That counts only the scanned vectors. The query is also compared with every centroid.",
    )
    sheet.mistake(
        "one-list",
        lists + n // lists,
        "That scans only one list. Multiply the size of a list by the number of lists probed.",
    )

    sheet.step("A float32 takes 4 bytes, and an 8-bit code takes 1.")
    sheet.step("Flat, in GB", f"4*{n}*{d}/10**9", flat)
    sheet.step("Quantised, in GB", f"{n}*{m}/10**9", compressed)
    sheet.step("A query meets every centroid, and then every vector in the probed lists.")
    sheet.step("Distances", f"{lists} + {probes}*{n}/{lists}", lists + scanned)
