from quizzer.generators.bayes.posterior import ask_posterior
from quizzer.generators.kit import (
    Dice,
    Givens,
    Number,
    OpenProbability,
    Positives,
    Sheet,
    Vector,
    figure,
    fill,
    require,
    same_length,
)
from quizzer.generators.pictures.bumps import class_densities
from quizzer.maths.bayes import gaussian_density, gaussian_normaliser


def draw(rng: Dice) -> Givens:
    # x is one or two whole standard deviations from each mean, so each exponent is -1/2 or -2.
    sigmas = rng.sample([2, 3, 4], 2)
    below, above = rng.choice([(1, 1), (1, 2), (2, 1)])
    low = rng.scenario.centre + rng.randint(-2, 2)
    x = low + below * sigmas[0]
    return {
        "x": x,
        "means": [low, x + above * sigmas[1]],
        "variances": [sigma**2 for sigma in sigmas],
        "prior": rng.choice([0.2, 0.4, 0.6, 0.8]),
    }


def solve(
    sheet: Sheet, x: Number, means: Vector, variances: Positives, prior: OpenProbability
) -> None:
    require(len(means) == 2, f"means needs two entries, one per class, not {len(means)}.")
    same_length(means=means, variances=variances)
    sheet.keep_tiny_values()
    classes, densities = sheet.scenario.classes, gaussian_density(x, means, variances)
    normaliser = gaussian_normaliser(variances)
    sheet.avoid(densities.min() < 0.005)

    sheet.say(sheet.scenario.setting, "Gaussian naive Bayes has fitted this one feature.")
    sheet.table(
        ["Class", "Prior", "Mean", "Variance"],
        *zip(classes, (prior, 1 - prior), means, variances, strict=True),
    )
    sheet.say(f"A new case has x = {figure(x, 7)}. Use the variances as they are.")

    sheet.vector("likelihoods", f"Density at x for {classes[0]}, then {classes[1]}", densities)
    sheet.labels(classes)
    sheet.mistake(
        "variance-as-sigma",
        gaussian_density(x, means, variances**2),
        "You took the variance for σ; it is already σ².",
    )
    sheet.mistake(
        "no-normaliser",
        densities * normaliser,
        "That is the exponential alone; divide it by √(2πσ²).",
    )
    sheet.mistake(
        "no-half",
        (densities * normaliser) ** 2 / normaliser,
        "You lost the 2 in the exponent, which is -(x - μ)²/(2σ²).",
    )
    sheet.mistake(
        "no-root", densities / normaliser, "You divided by 2πσ²; divide by its square root."
    )

    sheet.step("Each likelihood is a normal density: exp(-(x - μ)²/(2σ²))/√(2πσ²).")
    for name, mean, variance, density in zip(classes, means, variances, densities, strict=True):
        gap = fill("{} - {}", figure(x, 7), mean)
        working = fill("exp(-({})**2/(2*{}))/sqrt(2*pi*{})", gap, variance, variance)
        sheet.step(f"Density for {name}", working, density)
    ask_posterior(sheet, "x", prior, densities)
    sheet.picture(class_densities, x, means, variances, classes)
