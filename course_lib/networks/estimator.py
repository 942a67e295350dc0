"""A sigmoid network behind scikit-learn's `fit` and `predict`."""

import warnings
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice
from math import ceil
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.validation import check_is_fitted, validate_data

from course_lib._types import Array, Layers
from course_lib._validation import STANDARDISE, encode_classes, is_badly_scaled, require_count
from course_lib.networks.backprop import forward, random_layers
from course_lib.networks.fast_training import descend_fast
from course_lib.networks.losses import loss_named
from course_lib.networks.regularisation import early_stop
from course_lib.networks.training import check_settings, require_within


class NetworkClassifier(ClassifierMixin, BaseEstimator):
    """A feed-forward network with one sigmoid output for each class, trained by backpropagation.

    It trains in single precision, which is twice as fast, unless the inputs are too large for that.

    Args:
        hidden: the width of each hidden layer.
        loss: the error to descend, "squared" or "cross_entropy".
        weight_decay: γ. Each row's error gains γ ΣW²; biases go free.
        patience: stop early, once this many epochs in a row fail to lower the error on held-out
            rows, and keep the best epoch's weights. It takes the place of `tol`.
        validation_fraction: the share of each class that is held out, if there is a `patience`.
        eta: the learning rate for each row's gradient; "auto" scales it to the data.
        momentum: the share α of the last move that the next one keeps.
        batch_size: the rows summed for one step; 1 is online learning, None is all rows.
        adaptive: whether η follows `adapt_eta`.
        max_epochs: the most passes over the data; reaching it gives a `ConvergenceWarning`.
        tol: stop once ten epochs lower the mean error by less than this. None runs every epoch.
        random_state: seeds the first weights and the order of the rows.

    Attributes:
        layers_: the trained (W, b) of each layer.
        errors_: the mean error of a training row in each epoch, the decay's penalty included. Each
            row counts as it was when its batch came up; with `adaptive`, as it is after the epoch.
        validation_errors_: the mean error of a held-out row after each epoch; empty without `patience`.
        best_epoch_: the index of the epoch that `layers_` is from; the last without `patience`.
    """

    def __init__(
        self,
        hidden: Sequence[int] = (32,),
        *,
        loss: str = "squared",
        weight_decay: float = 0.0,
        patience: int | None = None,
        validation_fraction: float = 0.2,
        eta: float | str = "auto",
        momentum: float = 0.9,
        batch_size: int | None = 32,
        adaptive: bool = False,
        max_epochs: int = 200,
        tol: float | None = 1e-4,
        random_state: Any = None,
    ) -> None:
        self.hidden = hidden
        self.loss = loss
        self.weight_decay = weight_decay
        self.patience = patience
        self.validation_fraction = validation_fraction
        self.eta = eta
        self.momentum = momentum
        self.batch_size = batch_size
        self.adaptive = adaptive
        self.max_epochs = max_epochs
        self.tol = tol
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train on rows X with labels y."""
        rows, labels = validate_data(self, X, y, dtype=np.float64)
        self._check_parameters()
        self.classes_, index = encode_classes(labels)
        T = np.eye(len(self.classes_))[index]
        rng = np.random.default_rng(self.random_state)
        held = np.zeros(len(rows), bool) if self.patience is None else self._hold_out(index, rng)
        epochs = self._epochs(rows[~held], T[~held], rng)
        self.errors_: list[float] = []
        self.validation_errors_: list[float] = []
        with np.errstate(over="ignore", invalid="ignore"):  # the run itself reports divergence
            if self.patience is None:
                finished = self._run_until_settled(epochs)
            else:
                finished = self._run_with_patience(epochs, self.patience, rows[held], T[held])
            stalled = is_badly_scaled(rows) and np.any(self._winners(rows) != index)
        if stalled:
            message = f"On inputs of this scale the sigmoids learn little. {STANDARDISE}"
            warnings.warn(message, ConvergenceWarning, stacklevel=2)
        elif not finished:
            message = f"The error may still be falling after max_epochs={self.max_epochs}."
            warnings.warn(message, ConvergenceWarning, stacklevel=2)
        return self

    def predict_proba(self, X: ArrayLike) -> Array:
        """The outputs, divided by their sum: a row for each example, a column for each class."""
        check_is_fitted(self)
        o = forward(self.layers_, validate_data(self, X, reset=False, dtype=np.float64))[-1]
        return o / o.sum(axis=1, keepdims=True)

    def predict(self, X: ArrayLike) -> Array:
        """The class whose output is largest."""
        winners = self.predict_proba(X).argmax(axis=1)
        return self.classes_[winners]

    def _winners(self, X: Array) -> Array:
        return forward(self.layers_, X)[-1].argmax(axis=1)

    def _check_parameters(self) -> None:
        if not np.iterable(self.hidden):
            raise ValueError(f"hidden must list the widths, as in (32,), not {self.hidden!r}.")
        for width in self.hidden:
            require_count("Each width in hidden", width)
        require_count("max_epochs", self.max_epochs)
        loss_named(self.loss)
        if self.patience is not None:
            require_count("patience", self.patience)
        eta = 1 if self.eta == "auto" else self.eta
        check_settings(eta, self.momentum, self.batch_size, self.weight_decay)
        require_within("validation_fraction", self.validation_fraction, 1)
        if self.tol is not None:
            require_within("tol", self.tol, np.inf)

    def _hold_out(self, index: Array, rng: np.random.Generator) -> Array:
        """Which rows validate: the same share of each class, but never a class's last row."""
        held = np.zeros(len(index), bool)
        for k in range(len(self.classes_)):
            members = rng.permutation(np.flatnonzero(index == k))
            count = min(ceil(self.validation_fraction * len(members)), len(members) - 1)
            held[members[:count]] = True
        if not held.any():
            raise ValueError(
                "patience needs rows to validate on: validation_fraction must be above 0, and some "
                "class must have two rows."
            )
        return held

    def _epochs(self, X: Array, T: Array, rng: np.random.Generator) -> Iterator[Layers]:
        """The layers after each epoch, up to `max_epochs`. Each adds its error to `errors_`."""
        start = random_layers([X.shape[1], *self.hidden, T.shape[1]], rng, scale=0.3)
        # Start each output at its class's share, or the first steps drive it into saturation.
        share = T.mean(axis=0)
        start[-1][1][:] = np.log(share / (1 - share))
        run = descend_fast(
            start,
            X.astype(np.float32) if np.abs(X).max() < 1e6 else X,
            T,
            self._first_eta(X),
            momentum=self.momentum,
            batch_size=self.batch_size,
            adaptive=self.adaptive,
            rng=rng,
            loss=self.loss,
            gamma=self.weight_decay,
            running=not self.adaptive,
        )
        for layers, error, _ in islice(run, self.max_epochs):
            self.errors_.append(error / len(X))
            yield layers

    def _first_eta(self, X: Array) -> float:
        rows_in_a_step = min(self.batch_size or len(X), len(X))
        decay = rows_in_a_step * self.weight_decay  # a step multiplies W by 1 − 2η · decay
        if self.eta == "auto":
            eta = min(1.0, 3 * (1 - self.momentum) / rows_in_a_step) / max(1.0, np.mean(X**2))
            if not eta:
                raise ValueError("The inputs are so large that their squares overflow. Scale them.")
            if self.loss == "cross_entropy":
                eta /= 4  # its δ lacks the sigmoid's slope, which is at most ¼
            return min(eta, 0.25 / decay) if decay else eta
        if float(self.eta) * decay >= 1 + self.momentum and not self.adaptive:
            raise ValueError(
                "Training would diverge: each step's decay overshoots 0 by more than the weight. "
                "Lower eta or weight_decay."
            )
        return float(self.eta)

    def _run_until_settled(self, epochs: Iterator[Layers]) -> bool:
        for epoch, layers in enumerate(epochs):
            self.best_epoch_, self.layers_ = epoch, layers
            earlier, recent = self.errors_[:-10], self.errors_[-10:]
            if self.tol is not None and earlier and min(earlier) - min(recent) < self.tol:
                return True
        return self.tol is None

    def _run_with_patience(
        self, epochs: Iterator[Layers], patience: int, X: Array, T: Array
    ) -> bool:
        measure = loss_named(self.loss).error
        recent: deque[Layers] = deque(maxlen=int(patience) + 1)  # the best is always among these

        def validate() -> Iterator[float]:
            for layers in epochs:
                recent.append(layers)
                self.validation_errors_.append(measure(layers, X, T) / len(X))
                yield self.validation_errors_[-1]

        self.best_epoch_ = early_stop(validate(), patience)
        waited = len(self.errors_) - 1 - self.best_epoch_
        self.layers_ = recent[-1 - waited]
        return waited == patience
