import re

import numpy as np

from quizzer.generators import solve_given


def first_wrong_line(skill_id, givens, right_values):
    """Reads the printed working as a learner would, against values found independently."""
    lines = re.findall(r"^(\d)\. .*[:=] (.*)$", solve_given(skill_id, givens).prompt, re.MULTILINE)
    for (number, printed), right in zip(lines, right_values, strict=True):
        values = [float(entry) for entry in printed.strip("()").split(",")]
        if not np.allclose(values, right, rtol=1e-3):
            return number
    return None
