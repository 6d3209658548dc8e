"""The numbers and wording of the interactive plots. Listing them does not load NumPy."""

from dataclasses import dataclass
from importlib import import_module
from typing import Protocol

from quizzer.errors import unknown_name
from quizzer.explorers.explorer import Explorer


class Explorable(Protocol):
    """An explorer that has not been loaded yet."""

    @property
    def title(self) -> str: ...

    def load(self) -> Explorer: ...


@dataclass(frozen=True)
class Listing:
    name: str  # also the name of the module, which defines an `EXPLORER`
    title: str
    summary: str

    def load(self) -> Explorer:
        explorer: Explorer = import_module(f"{__name__}.{self.name}").EXPLORER
        return explorer


LISTINGS = (
    Listing("outlier", "Outliers", "Move one point; the MSE and MAE fits part ways"),
    Listing("huber", "Huber loss", "Set δ; compare the squared and absolute losses"),
    Listing("confidence", "Log loss", "Set a probability; see its cost under each label"),
    Listing("descent", "Gradient descent", "Steer an optimiser down a narrow valley"),
    Listing("threshold", "Thresholds", "Confusion matrix, ROC and PR points together"),
    Listing("knn", "Nearest neighbours", "How K and scaling shape the decision regions"),
    Listing("svm", "SVM and kernels", "How the kernel, C and γ shape the boundary"),
    Listing("depth", "Gradients through depth", "Make a deep network's gradient vanish or explode"),
    Listing("peeking", "A/B tests and peeking", "What peeking does to false positives and power"),
    Listing("kmeans", "K-means", "Step through k-means from good and bad starts"),
    Listing("pca", "Principal components", "Turn a line; trade variance against error"),
    Listing("attention", "Attention weights", "How the query, scale and mask set the weights"),
)


def find(name: str) -> Listing:
    by_name = {listing.name: listing for listing in LISTINGS}
    if name not in by_name:
        raise unknown_name("explorer", name, by_name, "`quizzer explore` lists them.")
    return by_name[name]
