import math


def ticks(limits: tuple[float, float], most: int) -> dict[float, str]:
    """Chooses at least two round values within the limits, and not many more than `most`."""
    low, high = sorted(limits)
    if low == high:
        return {low: _label(low)}
    power = 10.0 ** math.floor(math.log10(high - low))
    chosen: list[float] = []
    for step in (power * share for share in (5, 2, 1, 0.5, 0.2, 0.1)):
        counts = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
        if len(counts) > most and len(chosen) >= 2:
            break
        chosen = [count * step for count in counts]
    return {value: _label(value) for value in chosen}


def _label(value: float) -> str:
    return f"{value:.7g}".replace("-", "−")
