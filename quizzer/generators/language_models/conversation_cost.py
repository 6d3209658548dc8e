from typing import Annotated

from quizzer.generators.kit import (
    Dice,
    Givens,
    Numbers,
    Positive,
    Sheet,
    Twist,
    counted,
    figure,
    fill,
    times,
)

TWIST = Twist("there are twice as many turns", given="turns", change=times(2), part="inputs")

Tokens = Annotated[int, Numbers(whole=True, least=0, most=1_000_000)]
Turns = Annotated[int, Numbers(whole=True, least=1, most=1000)]


def draw(rng: Dice) -> Givens:
    input_price = rng.choice((0.5, 1, 2, 3))
    return {
        "system": rng.choice((200, 400, 500, 1000, 2000)),
        "turns": rng.choice((3, 4, 5, 6, 10)),
        "message": rng.choice((50, 100, 200)),
        "reply": rng.choice((100, 200, 300, 400)),
        "input_price": input_price,
        "output_price": input_price * rng.choice((2, 4, 5)),
    }


def solve(
    sheet: Sheet,
    system: Tokens,
    turns: Turns,
    message: Tokens,
    reply: Tokens,
    input_price: Positive,
    output_price: Positive,
) -> None:
    resent = turns * (turns - 1) // 2
    history = (message + reply) * resent
    inputs, outputs = turns * (system + message) + history, turns * reply

    def cost_of(inputs: float) -> float:
        return (inputs * input_price + outputs * output_price) / 1000

    sheet.say(
        sheet.scenario.setting,
        f"Its system prompt has {counted(system, 'token')}.",
        f"A conversation has {counted(turns, 'turn')}.",
        f"In each, the user writes {counted(message, 'token')} "
        f"and the model replies with {counted(reply, 'token')}.",
    )
    sheet.say(
        "Each call sends the system prompt, all earlier messages and replies, and the new message.",
        f"Nothing is cached. The price in dollars per million tokens is {figure(input_price, 7)} "
        f"for input and {figure(output_price, 7)} for output.",
    )

    sheet.integer("inputs", "Input tokens billed in one conversation", inputs)
    sheet.mistake(
        "no-history",
        inputs - history,
        "That leaves out the history. Each call also resends every earlier message and reply.",
    )
    sheet.mistake(
        "last-call-only",
        system + turns * message + (turns - 1) * reply,
        "That is the input of the last call alone. Add up the inputs of all the calls.",
    )
    sheet.mistake(
        "system-once",
        inputs - (turns - 1) * system,
        "That sends the system prompt once. It is part of every call.",
    )

    sheet.number(
        "cost", "Cost of a thousand conversations, in dollars", cost_of(inputs), follow=cost_of
    )
    sheet.mistake(
        "one-price",
        (inputs + outputs) * input_price / 1000,
        "That charges the input price for everything. New replies are billed at the output price.",
    )
    sheet.mistake(
        "no-output", inputs * input_price / 1000, "That is the input alone. Add the output's cost."
    )

    sheet.step("Call t resends t − 1 earlier turns, so T calls resend T(T − 1)/2 turns.")
    sheet.step("Turns resent", f"{turns}*{turns - 1}/2", resent)
    sheet.step("Input", f"{turns}*({system} + {message}) + {resent}*({message} + {reply})", inputs)
    sheet.step("Output", f"{turns}*{reply}", outputs)
    sheet.step(
        "Cost of a thousand",
        fill("({}*{} + {}*{})/1000", inputs, input_price, outputs, output_price),
        cost_of(inputs),
    )
