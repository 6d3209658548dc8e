from quizzer.errors import QuizzerError
from quizzer.generators.kit import (
    Dice,
    Distribution,
    Givens,
    Positives,
    Probabilities,
    Sheet,
    Vector,
    added,
    at_least,
    fill,
    not_zero,
    same_length,
    sum_of,
)
from quizzer.generators.kit.layers import paired_bars
from quizzer.maths import Array


def draw(rng: Dice) -> Givens:
    if rng.chance(0.5):
        return {
            "weights": rng.distribution(2, step=0.1),
            "densities": rng.decimals(2, 0.05, 0.6, step=0.05, distinct=True),
        }
    return {
        "points": sorted(rng.integers(3, 1, 10, distinct=True)),
        "responsibilities": sorted(rng.decimals(3, 0.1, 0.9), reverse=rng.chance(0.5)),
    }


def solve(
    sheet: Sheet,
    weights: Distribution | None = None,
    densities: Positives | None = None,
    points: Vector | None = None,
    responsibilities: Probabilities | None = None,
) -> None:
    given = [each for each in (weights, densities, points, responsibilities) if each is not None]
    if len(given) == 2 and weights is not None and densities is not None:
        _e_step(sheet, weights, densities)
    elif len(given) == 2 and points is not None and responsibilities is not None:
        _m_step(sheet, points, responsibilities)
    else:
        raise QuizzerError(
            "Give weights and densities (an E-step), or points and responsibilities (an M-step)."
        )


def _e_step(sheet: Sheet, weights: Array, densities: Array) -> None:
    same_length(weights=weights, densities=densities)
    at_least(2, weights=weights)
    joint = weights * densities
    shares = joint / joint.sum()
    names = [f"Component {i + 1}" for i in range(len(weights))]

    sheet.say(sheet.scenario.setting, "Carry out the E-step of EM for one point x.")
    sheet.table(["", *names], ["Mixing weight", *weights], ["Density at x", *densities])

    sheet.number("responsibility", "Responsibility of component 1 for x", shares[0])
    sheet.mistake(
        "no-weights",
        densities[0] / densities.sum(),
        "You ignored the mixing weights. Multiply each density by its weight first.",
    )
    sheet.mistake(
        "unnormalised", joint[0], "Divide by the sum of weight × density over all the components."
    )

    sheet.step("Use Bayes' theorem, with the weights as priors and the densities as likelihoods.")
    sheet.step("Mixture density at x", sum_of("{}*{}", weights, densities), joint.sum())
    sheet.step("Responsibility", fill("{}*{}/{}", weights[0], densities[0], joint.sum()), shares[0])
    series = {"weight": weights, "responsibility": shares}
    sheet.picture(paired_bars, "Before and after seeing x", names, series, 1)


def _m_step(sheet: Sheet, points: Array, responsibilities: Array) -> None:
    same_length(points=points, responsibilities=responsibilities)
    not_zero(responsibilities=responsibilities)
    total, weighted = responsibilities.sum(), float(responsibilities @ points)
    count = len(points)

    sheet.say(
        sheet.scenario.setting,
        "The table lists all the data, with one component's responsibility for each point.",
        "Carry out the M-step of EM for that component.",
    )
    sheet.table(["Point", *points], ["Responsibility", *responsibilities])

    sheet.number("mean", "New mean", weighted / total)
    sheet.mistake(
        "over-n",
        weighted / count,
        "You divided by the number of points. Divide by the sum of the responsibilities.",
    )
    sheet.mistake("unweighted", points.mean(), "Weight each point by its responsibility.")

    sheet.number("weight", "New mixing weight", total / count)
    sheet.mistake(
        "effective-count",
        total,
        "That is the component's effective number of points. Divide it by the number of points.",
    )

    sheet.step("Each point counts as a fraction of a point, equal to its responsibility.")
    sheet.step("Effective number of points", added(responsibilities), total)
    sheet.step("Weighted sum", sum_of("{}*{}", responsibilities, points), weighted)
    sheet.step("Mean", fill("{}/{}", weighted, total), weighted / total)
    sheet.step("Mixing weight", fill("{}/{}", total, count), total / count)
