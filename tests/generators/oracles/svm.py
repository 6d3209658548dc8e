import numpy as np
from scipy.linalg import lstsq, norm
from sklearn.svm import SVC


def svm_margin(w):
    # The shortest move that takes w·x from -1 to +1.
    crossing, *_ = lstsq([w], [2.0])
    return {"norm": norm(w), "width": norm(crossing)}


def svm_two_points(positive, negative):
    model = SVC(kernel="linear", C=1e9, tol=1e-9).fit(np.array([positive, negative]), [1, -1])
    w = model.coef_[0]
    return {"w": w, "b": model.intercept_[0], "width": 2 / norm(w)}
