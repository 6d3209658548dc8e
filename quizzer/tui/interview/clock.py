import math

from textual.content import Content

_NEARLY_OVER = 120


def mm_ss(seconds: float) -> str:
    minutes, rest = divmod(math.ceil(seconds), 60)
    return f"{minutes:02}:{rest:02}"


def countdown(seconds: float, *, running: bool) -> Content:
    if not running:
        return Content(f"clock stopped  {mm_ss(seconds)}")
    return Content.styled(mm_ss(seconds), "bold $error" if seconds < _NEARLY_OVER else "bold")
