"""Draws many problems and checks each key against its oracle. `make sweep` runs this."""

import argparse
import math
import os
import sys
import time
from concurrent.futures import ProcessPoolExecutor

from quizzer.generators import generate, skills

FAILURES_SHOWN = 5  # for each batch of seeds


def check_seeds(skill_id, seeds):
    """Returns a line for each seed whose problem cannot be drawn or has a wrong key."""
    # Imported here so that NumPy loads after main() has limited its threads.
    from tests.generators.contract import keys_agree_with, oracle_for, without_input_checks

    expected, failures = {}, []
    with without_input_checks():
        for seed in seeds:
            try:
                problem = generate(skill_id, seed, pictures=False)
                givens = repr(problem.givens)
                if givens not in expected:
                    expected[givens] = oracle_for(skill_id)(**problem.givens)
                keys_agree_with(problem, expected[givens])
            except Exception as error:  # a crash is a finding too, and must not end the sweep
                failures.append(f"{skill_id} --seed {seed}: {type(error).__name__}: {error}")
    return failures


def share_out(skill_ids, count, first_seed, processes):
    """Splits the draws evenly. A skill stays in one batch unless a process would be left idle."""
    each, spare = divmod(count, len(skill_ids))
    batches = math.ceil(processes / len(skill_ids))
    for place, skill_id in enumerate(skill_ids):
        seeds = range(first_seed, first_seed + (each + 1 if place < spare else each))
        yield from ((skill_id, seeds[i::batches]) for i in range(batches) if seeds[i::batches])


def read_options(arguments):
    parser = argparse.ArgumentParser(prog="sweep", description=__doc__)
    parser.add_argument("--count", type=int, default=1_000_000, help="problems to draw in all")
    parser.add_argument("--only", nargs="+", default=[], metavar="ID", help="skills or topics")
    parser.add_argument("--processes", type=int, default=os.cpu_count())
    parser.add_argument("--first-seed", type=int, default=0)
    options = parser.parse_args(arguments)
    cards = skills().values()
    if unknown := set(options.only) - {name for card in cards for name in (card.id, card.topic)}:
        parser.error(f"there is no skill or topic called {', '.join(sorted(unknown))}")
    if min(options.count, options.processes) < 1:
        parser.error("--count and --processes must be at least 1")
    options.skills = [
        card.id for card in cards if not options.only or {card.id, card.topic} & set(options.only)
    ]
    return options


def main(arguments=None):
    options = read_options(arguments)
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ[variable] = "1"
    batches = list(share_out(options.skills, options.count, options.first_seed, options.processes))
    started, drawn, failed = time.monotonic(), 0, 0
    with ProcessPoolExecutor(options.processes) as workers:
        results = workers.map(check_seeds, *zip(*batches, strict=True))
        for (skill_id, seeds), failures in zip(batches, results, strict=True):
            drawn += len(seeds)
            failed += len(failures)
            print(
                f"{drawn:>9,}  {skill_id}: {len(failures):,} of {len(seeds):,} failed", flush=True
            )
            for failure in failures[:FAILURES_SHOWN]:
                print(f"FAILED {failure}", flush=True)
    print(f"{failed:,} of {drawn:,} problems failed, in {time.monotonic() - started:.0f} s.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
