"""Which explorer shows the idea behind a card."""

from quizzer.card import Card
from quizzer.explorers import Listing, find

# Topics that one explorer covers.
BY_TOPIC = {
    "optimisers": "descent",
    "classification-metrics": "threshold",
    "neighbours": "knn",
    "svm": "svm",
    "kernels": "svm",
}
# In the others, words of the card's id decide. The first explorer that matches is taken.
BY_WORDS: dict[str, dict[str, tuple[str, ...]]] = {
    "foundations": {"outlier": ("outlier",)},
    "regression-losses": {
        "huber": ("huber", "slope", "has-a-kink", "bounces", "subgradient"),
        "outlier": ("outlier", "mse", "mae", "robustness", "best-constant", "median", "error"),
    },
    "classification-losses": {
        "confidence": ("bce", "confidence", "log-loss", "logistic-loss", "cross-entropy"),
    },
}


def related(card: Card) -> Listing | None:
    if card.topic in BY_TOPIC:
        return find(BY_TOPIC[card.topic])
    hyphenated = f"-{card.id.partition('/')[0]}-"
    for name, words in BY_WORDS.get(card.topic, {}).items():
        if any(f"-{word}-" in hyphenated for word in words):
            return find(name)
    return None
