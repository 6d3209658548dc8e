from quizzer.generators.kit import (
    Dice,
    Givens,
    NonNegative,
    Positives,
    Sheet,
    Twist,
    Vector,
    figure,
    fill,
    plus,
    require,
    sum_of,
)

TWIST = Twist("λ is larger by 2", given="lam", change=plus(2), part="leaves")


def draw(rng: Dice) -> Givens:
    lam = rng.choice((1, 1, 2))
    return {
        "gradients": rng.shuffled([rng.randint(1, 8), -rng.randint(1, 8)]),
        "hessians": [rng.choice((4, 5, 8, 10)) - lam for _ in range(2)],
        "lam": lam,
        "gamma": rng.choice((0.5, 1, 2, 3)),
    }


def solve(
    sheet: Sheet, gradients: Vector, hessians: Positives, lam: NonNegative, gamma: NonNegative
) -> None:
    require(
        len(gradients) == len(hessians) == 2,
        "gradients and hessians each need two sums: the left child's, then the right child's.",
    )
    leaves = -gradients / (hessians + lam)
    children = (gradients**2 / (hessians + lam)).sum()
    parent = gradients.sum() ** 2 / (hessians.sum() + lam)
    gain = (children - parent) / 2 - gamma
    sheet.avoid(abs(gain) < 0.1)

    sheet.say(sheet.scenario.setting, "It is considering a split.")
    sheet.table(
        ["Child", "Left", "Right"],
        ["Sum of gradients G", *gradients],
        ["Sum of Hessians H", *hessians],
    )
    sheet.say(
        "A leaf with the value w adds Gw + ½(H + λ)w² + γ to the objective,",
        f"with λ = {figure(lam, 7)} and γ = {figure(gamma, 7)}.",
        "The gain is how far the split lowers this objective, with the best w in each leaf.",
    )

    sheet.vector("leaves", "Best values of the left and right leaves", leaves)
    sheet.labels(["left", "right"])
    sheet.mistake("sign", -leaves, "A leaf moves against the gradient, so w = −G/(H + λ).")
    sheet.mistake("no-lambda", -gradients / hessians, "You left out the penalty. Divide by H + λ.")

    sheet.number("gain", "Gain of the split, including γ", gain)
    sheet.mistake(
        "no-parent",
        children / 2 - gamma,
        "You left out the parent. Subtract its G²/(H + λ) from the children's total.",
    )
    sheet.mistake(
        "no-half",
        children - parent - gamma,
        "The best w lowers a leaf's objective by half of G²/(H + λ). You left out the ½.",
    )
    sheet.mistake("no-gamma", gain + gamma, "The split adds one leaf, so subtract γ.")

    sheet.step("The best w is −G/(H + λ), and it lowers the objective by ½G²/(H + λ).")
    for name, g, h, leaf in zip(
        ("Left leaf", "Right leaf"), gradients, hessians, leaves, strict=True
    ):
        sheet.step(name, fill("-({})/({} + {})", g, h, lam), leaf)
    sheet.step("Children", sum_of("{}**2/{}", gradients, hessians + lam), children)
    sheet.step("Parent", fill("{}**2/({} + {})", gradients.sum(), hessians.sum(), lam), parent)
    sheet.step("Gain", fill("({} - {})/2 - {}", children, parent, gamma), gain)
    sheet.step("A split is worth keeping only if its gain is positive.")
