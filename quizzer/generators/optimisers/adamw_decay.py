from quizzer.generators.kit import (
    Dice,
    Givens,
    NonNegative,
    Number,
    Positive,
    Sheet,
    Twist,
    figure,
    fill,
    times,
)
from quizzer.maths.optimisers import Adam, scaled_step


def draw(rng: Dice) -> Givens:
    # w and m are positive, so that each "amount subtracted" is positive too.
    root = rng.choice([0.2, 0.4, 0.5, 2])
    return {
        "w": rng.decimal(1.5, 5, 0.5),
        "eta": rng.choice([0.001, 0.002, 0.005, 0.01]),
        "weight_decay": rng.choice([0.02, 0.05, 0.1, 0.2]),
        "m_hat": round(rng.decimal(0.2, 0.9) * root, 10),
        "v_hat": round(root**2, 10),
    }


def solve(
    sheet: Sheet,
    w: Number,
    eta: Positive,
    weight_decay: NonNegative,
    m_hat: Number,
    v_hat: Positive,
) -> None:
    shrinkage, step = Adam(eta, weight_decay=weight_decay).decay(w), scaled_step(eta, m_hat, v_hat)
    sheet.say(
        sheet.scenario.setting,
        f"It stands at w = {figure(w)}, and this update's bias-corrected moments are",
        f"m = {figure(m_hat)} (first) and v = {figure(v_hat)} (second).",
    )
    sheet.say(
        f"AdamW has η = {figure(eta)} and weight decay λ = {figure(weight_decay)}. As in PyTorch,",
        "the decay is decoupled, is scaled by the learning rate, and acts on w as it stands.",
        "Ignore ε, and give both amounts with their signs.",
    )

    sheet.number("decay", "Amount that the decay alone subtracts from w", shrinkage)
    sheet.mistake("no-rate", weight_decay * w, "That is λw; multiply by the learning rate too.")
    sheet.mistake(
        "extra-two",
        2 * shrinkage,
        "The 2 belongs to the gradient of λw²; AdamW subtracts just ηλw.",
    )
    sheet.mistake("no-weight", eta * weight_decay, "That is ηλ; the decay is proportional to w.")
    sheet.mistake(
        "sign", -shrinkage, "That is the change in w; the amount subtracted has the sign of w."
    )

    sheet.number(
        "total",
        "Amount that the whole update subtracts",
        step + shrinkage,
        lambda decay: step + decay,
    )
    sheet.mistake("no-decay", step, "That is Adam's step alone; add the decay to it.")
    sheet.mistake(
        "coupled",
        scaled_step(eta, m_hat + weight_decay * w, v_hat),
        "You divided the decay by √v as well; AdamW keeps it out of that scaling.",
    )
    sheet.mistake(
        "no-root", eta * m_hat / v_hat + shrinkage, "You divided m by v; divide it by √v."
    )
    sheet.mistake(
        "sign", -(step + shrinkage), "That is the change in w; give the amount subtracted."
    )

    sheet.step("AdamW subtracts Adam's step η·m/√v and, separately, the decay ηλw.")
    sheet.step("Decay", fill("{}*{}*{}", eta, weight_decay, w), shrinkage)
    sheet.step("Adam's step", fill("{}*{}/sqrt({})", eta, m_hat, v_hat), step)
    sheet.step("Total", fill("{} + {}", step, shrinkage), step + shrinkage)
    sheet.step("The decay takes the same share of every weight, whatever its gradients.")


TWIST = Twist("η is halved", given="eta", change=times(0.5), part="decay")
