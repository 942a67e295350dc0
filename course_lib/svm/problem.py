"""The quadratic program behind classification, regression and clustering.

    maximise  p·β − ½ βᵀKβ    subject to    lower ≤ β ≤ upper    and    Σβ = Σ start

For the classifier β = αy and p = y. The gradient is g = p − Kβ. At the optimum there is a number
b, the bias, with g ≤ b wherever β could rise and g ≥ b wherever it could fall.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from course_lib._types import Array

FLAT = 1e-14
"""A curvature below this share of K's largest diagonal element is taken for rounding."""


class Unbounded(ValueError):
    """The objective has passed the problem's ceiling."""


@dataclass(frozen=True)
class DualProblem:
    """Everything but K. `start` is a feasible β, and a value above `ceiling` counts as infinite."""

    p: Array
    lower: Array
    upper: Array
    start: Array
    ceiling: float = np.inf

    @classmethod
    def classification(cls, y: Array, C: float) -> Self:
        """The SVM's dual, for labels ±1."""
        y = np.asarray(y, float)
        return cls(y, np.minimum(0, C * y), np.maximum(0, C * y), np.zeros(len(y)))

    def value(self, beta: Array, g: Array) -> float:
        """The objective, from β and its gradient."""
        return float(beta @ (self.p + g) / 2)

    def require_bounded(self, beta: Array, g: Array) -> None:
        """Raise `Unbounded` if the objective is above the ceiling, or has overflowed."""
        if not self.value(beta, g) < self.ceiling:
            raise Unbounded("The dual diverged. Lower C, or scale the data.")

    def free(self, beta: Array) -> Array:
        """Which variables lie strictly between their bounds."""
        return (self.lower < beta) & (beta < self.upper)

    def violation(self, beta: Array, g: Array) -> float:
        """The steepest slope along which one β can rise while another falls; 0 at the optimum."""
        low, high = self._bias_limits(beta, g)
        return max(low - high, 0.0)

    def bias(self, beta: Array, g: Array) -> float:
        """The mean g of the variables between their bounds, or else the middle of b's range."""
        free = self.free(beta)
        if free.any():
            return float(g[free].mean())
        return float(np.mean([end for end in self._bias_limits(beta, g) if np.isfinite(end)]))

    def settle(self, beta: Array) -> Array:
        """β with whatever lies within rounding of a bound put on it."""
        near = FLAT * np.abs(beta).max()
        beta = np.where(beta - self.lower <= near, self.lower, beta)
        return np.where(self.upper - beta <= near, self.upper, beta)

    def _bias_limits(self, beta: Array, g: Array) -> tuple[float, float]:
        return (
            float(g[beta < self.upper].max(initial=-np.inf)),
            float(g[beta > self.lower].min(initial=np.inf)),
        )


def kernel_scale(diagonal: Array) -> float:
    """The size of the kernel's values, against which rounding is judged."""
    return float(np.abs(diagonal).max()) or 1.0
