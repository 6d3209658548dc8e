import numpy as np
from scipy.special import softmax
from sklearn.naive_bayes import MultinomialNB


def naive_bayes(vocabulary, classes, counts, documents, alpha, message_counts):
    # Each class's words are shared evenly among its documents, so the model finds the priors too.
    rows = np.repeat(np.divide(counts, np.c_[documents]), documents, axis=0)
    model = MultinomialNB(alpha=alpha).fit(rows, np.repeat([0, 1], documents))
    log_scores = model.predict_joint_log_proba(np.array([message_counts]))[0]
    return {"scores": np.exp(log_scores), "posterior": softmax(log_scores)[0]}
