"""The syllabus's topics, in teaching order."""

TOPICS = {
    "foundations": "Foundations",
    "regression-losses": "Regression losses",
    "classification-losses": "Classification losses",
    "optimisers": "Optimisers",
    "classification-metrics": "Classification metrics",
    "regression-metrics": "Regression metrics",
    "bayes": "Naive Bayes",
    "neighbours": "Nearest neighbours",
    "svm": "Support vector machines",
    "kernels": "Kernels",
    "responsible-ml": "Responsible ML",
}


def topic_title(topic: str) -> str:
    """A learner's deck may name any topic, which is then its own title."""
    return TOPICS.get(topic, topic)
