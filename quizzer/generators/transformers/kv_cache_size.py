from quizzer.generators.kit import (
    Dice,
    Givens,
    PositiveCount,
    Sheet,
    Twist,
    counted,
    fill,
    product_of,
    require,
    times,
)

TWIST = Twist("there are twice as many key–value heads", "kv_heads", times(2), "total")


def draw(rng: Dice) -> Givens:
    return {
        "layers": rng.choice((16, 24, 32, 40, 64)),
        "query_heads": rng.choice((32, 64)),
        "kv_heads": rng.choice((2, 4, 8)),
        "head_width": rng.choice((64, 128)),
        "tokens": rng.choice((2048, 4096, 8192)),
        "batch": rng.choice((4, 8, 16)),
        "bytes_each": rng.choice((1, 2, 2)),
    }


def solve(
    sheet: Sheet,
    layers: PositiveCount,
    query_heads: PositiveCount,
    kv_heads: PositiveCount,
    head_width: PositiveCount,
    tokens: PositiveCount,
    batch: PositiveCount,
    bytes_each: PositiveCount,
) -> None:
    require(
        query_heads % kv_heads == 0,
        "The query heads do not form equal groups. Give a multiple of the key–value heads.",
    )
    per_token = 2 * layers * kv_heads * head_width * bytes_each / 2**10

    def total_for(per_token: float) -> float:
        return per_token * tokens * batch / 2**20

    total = total_for(per_token)
    sheet.avoid(total < 0.5)

    sheet.say(
        sheet.scenario.setting,
        f"It has {counted(layers, 'layer')}, each with {counted(query_heads, 'query head')} "
        f"and {counted(kv_heads, 'key–value head')}. Every head has a width of {head_width:,}.",
    )
    sheet.say(
        f"Its KV cache holds {counted(batch, 'sequence')} of {counted(tokens, 'token')} each, "
        f"at {counted(bytes_each, 'byte')} per number. The sequences share nothing.",
        "A KiB is 2¹⁰ bytes, and a GiB is 2³⁰ bytes.",
    )

    sheet.number("per_token", "Cache for one token, over all the layers, in KiB", per_token)
    sheet.large()
    sheet.mistake(
        "keys-only",
        per_token / 2,
        "That is half the size. Count both a key and a value, and every byte of each number.",
    )
    sheet.mistake(
        "query-heads",
        per_token * query_heads / kv_heads,
        "You used the query heads. Queries are not cached, so use the key–value heads.",
    )
    sheet.mistake("one-layer", per_token / layers, "That is one layer. Each has its own cache.")

    sheet.number("total", "The whole cache, in GiB", total, follow=total_for)
    sheet.mistake(
        "one-sequence", total / batch, "That is one sequence. Multiply by the number of sequences."
    )
    sheet.mistake("gigabytes", total * 2**30 / 1e9, "That is in GB. Divide the bytes by 2³⁰.")

    factors = product_of("{}", [2, layers, kv_heads, head_width, bytes_each])
    sheet.step("For each token, every layer stores a key and a value per key–value head.")
    sheet.step("One token, in KiB", f"{factors}/2**10", per_token)
    sheet.step("Whole cache, in GiB", fill("{}*{}*{}/2**20", per_token, tokens, batch), total)
