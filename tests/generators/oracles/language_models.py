from itertools import combinations, product

import numpy as np
from scipy import special, stats

from tests.generators.differences import slope


def _kept(probabilities, k, p):
    """Tries every subset, and takes the heaviest of the smallest ones that are allowed."""
    for size in [k] if k else range(1, len(probabilities) + 1):
        subsets = combinations(range(len(probabilities)), size)
        heaviest = max(subsets, key=lambda subset: sum(probabilities[i] for i in subset))
        if k or sum(probabilities[i] for i in heaviest) >= p - 1e-12:
            return heaviest
    raise AssertionError("No subset reaches p.")


def _letters(places):
    return ["ABCDE"[place] for place in places]


def top_k_top_p(probabilities, k=None, p=None):
    kept = _kept(probabilities, k, p)
    chances = special.softmax(np.log([probabilities[place] for place in kept]))
    return {"kept": _letters(kept), "chance": chances.max()}


def top_k_top_p_mistakes(probabilities, k=None, p=None):
    kept = _kept(probabilities, k, p)
    rarest = min(kept, key=probabilities.__getitem__)
    removed = np.delete(probabilities, kept).sum()
    return {
        "kept": {
            "drops-crossing-token": _letters(place for place in kept if place != rarest),
            "not-sorted": _letters(range(len(kept))),
        },
        "chance": {
            "not-renormalised": max(probabilities),
            "shared-equally": max(probabilities) + removed / len(kept),
        },
    }


def _paths(first, second, width):
    starts = sorted(zip(first, second, strict=True), reverse=True)[:width]
    return [(start, step) for start, row in starts for step in row]


def beam_versus_greedy(first, second):
    greedy, beam = (np.prod(_paths(first, second, width), axis=1).max() for width in (1, 2))
    return {"greedy": greedy, "beam": beam}


def beam_versus_greedy_mistakes(first, second):
    greedy = max(_paths(first, second, 1))
    best_ending = max(_paths(first, second, 2), key=lambda path: path[1])
    return {
        "greedy": {"added": sum(greedy)},
        "beam": {
            "greedy-again": np.prod(greedy),
            "ranked-by-last-step": np.prod(best_ending),
            "last-step-only": best_ending[1],
        },
    }


def _entries(*shape):
    return np.broadcast_to(0, shape).size


def lora_parameters(d_in, d_out, rank, matrices=1):
    total = _entries(matrices, rank, d_in) + _entries(matrices, d_out, rank)
    return {"total": total, "share": 100 * total / _entries(matrices, d_out, d_in)}


def lora_parameters_mistakes(d_in, d_out, rank, matrices=1):
    total = lora_parameters(d_in, d_out, rank, matrices)["total"]
    return {
        "total": {
            "one-factor": _entries(matrices, rank, d_in),
            "multiplied-widths": _entries(matrices, rank, d_in, d_out),
            "one-matrix": total // matrices,
        },
        "share": {"against-one-matrix": 100 * total / _entries(d_out, d_in)},
    }


def _flops_by_product(billion_parameters, billion_tokens):
    """Counts XW, GWᵀ and XᵀG, with all the weights in one square matrix W."""
    width, tokens = np.sqrt(billion_parameters * 1e9), billion_tokens * 1e9
    shapes = [(tokens, width, width), (tokens, width, width), (width, tokens, width)]
    return 2 * np.prod(shapes, axis=1)


def training_compute(billion_parameters, billion_tokens, devices, teraflops, utilisation):
    flops = _flops_by_product(billion_parameters, billion_tokens).sum()
    return {"compute": flops / 1e21, "seconds": flops / devices / (teraflops * 1e12) / utilisation}


def training_compute_mistakes(billion_parameters, billion_tokens, devices, teraflops, utilisation):
    job = billion_parameters, billion_tokens
    forward, *backward = _flops_by_product(*job) / 1e21
    return {
        "compute": {"forward-only": forward, "backward-only": sum(backward)},
        "seconds": {
            "full-utilisation": training_compute(*job, devices, teraflops, 1)["seconds"],
            "one-device": training_compute(*job, 1, teraflops, utilisation)["seconds"],
        },
    }


def dpo_loss(beta, policy, reference):
    preferred = special.softmax(np.log((np.exp(policy) / np.exp(reference)) ** beta))[0]
    return {"margin": special.logit(preferred), "loss": -np.log(preferred)}


def dpo_loss_mistakes(beta, policy, reference):
    swapped = dpo_loss(beta, policy[::-1], reference[::-1])
    return {
        "margin": {
            "no-reference": dpo_loss(beta, policy, [0, 0])["margin"],
            "wrong-sign": swapped["margin"],
            "no-beta": dpo_loss(1, policy, reference)["margin"],
        },
        "loss": {
            "swapped-replies": swapped["loss"],
            "no-logarithm": special.expit(-swapped["margin"]),
        },
    }


def group_advantages(rewards, index=0):
    return {"spread": stats.norm.fit(rewards)[1], "advantage": stats.zscore(rewards)[index]}


def group_advantages_mistakes(rewards, index=0):
    mean, spread = stats.norm.fit(rewards)
    return {
        "spread": {"sample": stats.tstd(rewards), "variance": spread**2},
        "advantage": {
            "divided-by-variance": (rewards[index] - mean) / spread**2,
            "no-baseline": rewards[index] / spread,
        },
    }


def pass_at_k(n, c, k):
    return {"pass_at_k": stats.hypergeom.sf(0, n, c, k)}


def pass_at_k_mistakes(n, c, k):
    return {
        "pass_at_k": {
            "with-replacement": stats.binom.sf(0, k, c / n),
            "expected-passes": stats.binom.mean(k, c / n),
            "all-fail": stats.hypergeom.pmf(0, n, c, k),
        }
    }


def _mean_over_verdicts(count, drafted, acceptance):
    return sum(
        count(verdicts) * np.prod(np.where(verdicts, acceptance, 1 - acceptance))
        for verdicts in product((True, False), repeat=drafted)
    )


def speculative_tokens(drafted, acceptance, draft_cost=0.1):
    accepted = _mean_over_verdicts(lambda each: (*each, False).index(False), drafted, acceptance)
    return {"tokens": accepted + 1, "speed_up": (accepted + 1) / sum([1, *[draft_cost] * drafted])}


def speculative_tokens_mistakes(drafted, acceptance, draft_cost=0.1):
    tokens = speculative_tokens(drafted, acceptance)["tokens"]
    approved = _mean_over_verdicts(lambda each: each.count(True), drafted, acceptance)
    return {
        "tokens": {"keeps-later-drafts": approved + 1, "no-extra-token": tokens - 1},
        "speed_up": {"one-draft-step": tokens / (1 + draft_cost)},
    }


def _calls(system, turns, message, reply):
    """The length of the transcript just after each of the user's messages."""
    return np.cumsum([system, *[message, reply] * turns])[1::2]


def conversation_cost(system, turns, message, reply, input_price, output_price):
    calls = _calls(system, turns, message, reply)
    bills = (calls * input_price + reply * output_price) / 1e6
    return {"inputs": calls.sum(), "cost": 1000 * bills.sum()}


def conversation_cost_mistakes(system, turns, message, reply, input_price, output_price):
    chat = system, turns, message, reply
    calls = _calls(*chat)
    return {
        "inputs": {
            "no-history": turns * calls[0],
            "last-call-only": calls[-1],
            "system-once": system + _calls(0, turns, message, reply).sum(),
        },
        "cost": {
            "one-price": conversation_cost(*chat, input_price, input_price)["cost"],
            "no-output": conversation_cost(*chat, input_price, 0)["cost"],
        },
    }


def q_learning_update(q, reward, next_values, gamma, alpha, next_action=0):
    """Takes a gradient step on half the squared error, with the target held fixed."""
    target = max(np.polyval([value, reward], gamma) for value in next_values)
    return {"target": target, "updated": q - alpha * slope(lambda at: (at - target) ** 2 / 2, q)}


def q_learning_update_mistakes(q, reward, next_values, gamma, alpha, next_action=0):
    def target(values, discount):
        return q_learning_update(q, reward, values, discount, alpha)["target"]

    return {
        "target": {
            "sarsa": target([next_values[next_action]], gamma),
            "no-discount": target(next_values, 1),
        },
        "updated": {"adds-target": q + alpha * target(next_values, gamma)},
    }
