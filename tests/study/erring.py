def make_a_mistake(practice, name):
    """On the next problem that allows it. Returns what the learner is told."""
    for _ in range(100):
        turn = practice.advance()
        for part in turn.problem.parts:
            for mistake in part.mistakes:
                if mistake.id == name:
                    turn.attempt.typed[part.id] = part.show(mistake.answer)
                    practice.give_up()
                    return turn.attempt.marks[0].message
    raise AssertionError(f"no problem allows {name}")
