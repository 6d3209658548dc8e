"""Sampling a function of two variables on a grid, and tracing its level curves."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from quizzer.maths import Array

Node = tuple[int, int]  # row, column
Edge = tuple[Node, Node]


@dataclass(frozen=True)
class Grid:
    """The centres of equal cells that tile a rectangle, top row first."""

    x_range: tuple[float, float]
    y_range: tuple[float, float]
    columns: int
    rows: int

    def points(self) -> Array:
        return self._place(np.indices((self.rows, self.columns)).reshape(2, -1).T)

    def table(self, values: Array) -> Array:
        """A value for each of `points`, laid out in rows."""
        return values.reshape(self.rows, self.columns)

    def contours(self, values: Array, level: float) -> list[Array]:
        """The curves along which the values cross a level, by marching squares."""
        heights = self.table(values) - level
        return [
            self._place(_crossings(heights, np.array(chain))) for chain in _chains(_links(heights))
        ]

    def _place(self, nodes: Array) -> Array:
        down, across = ((nodes + 0.5) / (self.rows, self.columns)).T
        (left, right), (bottom, top) = self.x_range, self.y_range
        return np.column_stack([left + across * (right - left), top - down * (top - bottom)])


def _links(heights: Array) -> dict[Edge, list[Edge]]:
    """For each edge of the grid that a curve crosses, the edges that it crosses next."""
    high = (heights > 0).astype(int)
    high_corners = high[:-1, :-1] + high[:-1, 1:] + high[1:, :-1] + high[1:, 1:]
    is_high = high.tolist()
    links: dict[Edge, list[Edge]] = defaultdict(list)
    for i, j in np.argwhere(high_corners % 4).tolist():
        nw, ne, se, sw = (i, j), (i, j + 1), (i + 1, j + 1), (i + 1, j)
        crossed = [
            (a, b)
            for a, b in ((nw, ne), (ne, se), (sw, se), (nw, sw))
            if is_high[a[0]][a[1]] != is_high[b[0]][b[1]]
        ]
        # At a saddle all four are crossed, and the square's centre says which corners connect.
        if len(crossed) == 4 and (heights[i : i + 2, j : j + 2].sum() > 0) != is_high[i][j]:
            crossed.append(crossed.pop(0))
        for one, other in zip(crossed[::2], crossed[1::2], strict=True):
            links[one].append(other)
            links[other].append(one)
    return links


def _chains(links: dict[Edge, list[Edge]]) -> Iterator[list[Edge]]:
    # Loose ends come first, so that an open curve is not entered half way along.
    for start in sorted(links, key=lambda edge: len(links[edge])):
        chain = [start]
        while onward := links[chain[-1]]:
            following = onward.pop()
            links[following].remove(chain[-1])
            chain.append(following)
        if len(chain) > 1:
            yield chain


def _crossings(heights: Array, edges: Array) -> Array:
    start, end = edges[:, 0], edges[:, 1]
    before, after = heights[tuple(start.T)], heights[tuple(end.T)]
    return np.asarray(start + (before / (before - after))[:, None] * (end - start))
