"""Asks for the posterior in a two-class problem, after its `likelihoods` part."""

from quizzer.generators.kit import Sheet, added, fill, require
from quizzer.maths import Array
from quizzer.maths.bayes import two_class_scores
from quizzer.maths.naive_bayes import posteriors


def ask_posterior(sheet: Sheet, seen: str, prior: float, likelihoods: Array) -> None:
    classes, scores = sheet.scenario.classes, two_class_scores(prior, likelihoods)
    require(scores.any(), "Both likelihoods come to 0. Give a case that one class could produce.")
    posterior, other = posteriors(scores)
    sheet.avoid(not 0.03 < posterior < 0.97)
    label = f"P({classes[0]} | {seen})"

    sheet.number(
        "posterior",
        label,
        posterior,
        follow=lambda likelihoods: posteriors(two_class_scores(prior, likelihoods))[0],
    )
    sheet.mistake(
        "no-priors",
        posteriors(likelihoods)[0],
        "You left out the priors; multiply each likelihood by its class's prior.",
    )
    sheet.mistake(
        "not-normalised", scores[0], "That is prior × likelihood; divide by its sum over classes."
    )
    sheet.mistake("other-class", other, f"That is the posterior of {classes[1]}.")

    for name, share, likelihood, score in zip(
        classes, (prior, 1 - prior), likelihoods, scores, strict=True
    ):
        sheet.step(f"Score for {name}", fill("{}*{}", share, likelihood), score)
    sheet.step(label, fill("{}/({})", scores[0], added(scores)), posterior)
