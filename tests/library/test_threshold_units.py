"""The perceptron and the Winnows: fast runs against the plain rules, and the mistake bounds."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import linear_model
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.estimator_checks import check_estimator

from course_lib import BalancedWinnow, Perceptron, Winnow, datasets, linear

seeds = st.integers(0, 2**32)
factors = st.floats(1.05, 6)


def plain_run(update, state, X, t, epochs):
    """The last state, and the number of examples seen before each change of it."""
    changes = []
    for seen, (x, target) in enumerate(zip(np.tile(X, (epochs, 1)), np.tile(t, epochs))):
        state, before = update(state, x, target), state
        if not np.array_equal(np.hstack(state), np.hstack(before)):
            changes.append(seen)
    return state, changes


def random_bits(seed):
    """Bits, none of the rows empty, with mostly learnable targets. Sums are exact, and often tie."""
    rng = np.random.default_rng(seed)
    X = rng.integers(0, 2, (50, 6)).astype(float)
    X[:, -1] = 1
    return X, np.where(rng.random(50) < 0.1, 1 - X[:, 0], X[:, 0])


@given(seeds)
def test_perceptron_run_is_the_rule_repeated(seed):
    X, t = random_bits(seed)
    (w, b), changes = plain_run(
        lambda s, x, t: linear.perceptron_update(*s, x, t, 0.25), (np.zeros(6), 0), X, 2 * t - 1, 3
    )
    run = linear.perceptron_run(X, t, 0.25, max_epochs=3)
    assert (run.w.tolist(), run.b, run.mistakes.tolist()) == (w.tolist(), b, changes)


@given(seeds)
def test_winnow_run_is_the_rule_repeated(seed):
    X, t = random_bits(seed)
    w, changes = plain_run(lambda w, x, t: linear.winnow_update(w, 5, x, t, 2), np.ones(6), X, t, 2)
    run = linear.winnow_run(X, t, 2, theta=5, max_epochs=2)
    assert (run.w.tolist(), run.b, run.mistakes.tolist()) == (w.tolist(), -5, changes)


@given(seeds)
def test_balanced_winnow_run_is_the_rule_repeated(seed):
    X, t = random_bits(seed)
    (w_pos, w_neg), changes = plain_run(
        lambda s, x, t: linear.balanced_winnow_update(*s, x, t, 2),
        (np.ones(7), np.ones(7)),
        linear.with_constant(X),
        t,
        2,
    )
    run = linear.balanced_winnow_run(X, t, 2, max_epochs=2)
    assert ([*run.w, run.b], run.mistakes.tolist()) == (list(w_pos - w_neg), changes)


@given(seeds, st.floats(0.03, 0.5), st.floats(0.1, 10))
def test_the_perceptron_converges_within_its_bound(seed, gap, scale):
    X, t, w, b = datasets.split_disc(40, gap, seed)
    bound = linear.perceptron_bound(scale * X, t, w, scale * b)
    run = linear.perceptron_run(scale * X, t, max_epochs=int(bound) + 1)
    assert run.converged and len(run.mistakes) <= bound
    assert np.array_equal(linear.threshold_predict(run.w, run.b, scale * X), t)


@given(seeds, st.floats(0, 0.5), st.floats(0.02, 1))
def test_the_perceptrons_agnostic_bound(seed, noise, gamma):
    X, t, w, b = datasets.split_disc(400, 0.2, seed)
    t = np.where(np.random.default_rng(seed).random(400) < noise, -t, t)
    assert len(linear.perceptron_run(X, t).mistakes) <= linear.perceptron_bound(X, t, w, b, gamma)


@given(seeds, st.integers(5, 300), st.integers(1, 5), factors, st.sampled_from([0, 0.01, 0.1]))
def test_winnow_stays_within_its_bound(seed, n, k, alpha, noise):
    X, t = datasets.disjunction(400, n, range(1, k + 1), seed)
    wrong = np.random.default_rng(seed + 1).random(400) < noise
    flips = int(np.maximum(X[wrong, :k].sum(axis=1), 1).sum())
    run = linear.winnow_run(X, np.where(wrong, 1 - t, t), alpha)
    assert len(run.mistakes) <= linear.winnow_bound(n, k, alpha, flips)


def test_the_bounds_by_hand():
    assert linear.winnow_bound(1024, 3) == pytest.approx(2 + 3 * 3 * 11)
    assert linear.winnow_bound(9, 1, alpha=3, flips=2) == pytest.approx(1.5 + 4 * 5)
    X, t = [[2, 0], [0, -1.25]], [1, -1]
    assert linear.radius_and_margin(X, t, [2, 2], 1) == pytest.approx((5**0.5, 0.5))
    assert linear.perceptron_bound(X, t, [2, 2], 1) == pytest.approx(20)
    assert linear.perceptron_bound(X, t, [2, 2], 1, gamma=1) == pytest.approx(5 + 1)


def test_mistakes_grow_with_n_for_the_perceptron_and_with_its_log_for_the_winnows():
    def mistakes(n):
        X, t = datasets.disjunction(1500, n)
        return np.array(
            [m.fit(X, t).n_mistakes_ for m in (Perceptron(), Winnow(2), BalancedWinnow(2))]
        )

    growth = mistakes(500) / mistakes(50)
    assert growth[0] > 5 and growth[1:].max() < 2.5


def test_a_negated_literal_needs_the_complements():
    X, t = datasets.disjunction(300, 20)
    assert Winnow(2).fit(X, t).score(X, t) == 1
    with pytest.warns(ConvergenceWarning, match="separable"):
        Winnow(2, complements=False, max_epochs=20).fit(X, t)


def test_the_perceptron_has_scikit_learns_weights():
    X, _, t, _ = datasets.digit_pair(3, 8)
    ours = Perceptron().fit(X, t)
    theirs = linear_model.Perceptron(shuffle=False, tol=None, max_iter=20).fit(X, t)
    assert np.array_equal(ours.coef_, theirs.coef_) and ours.intercept_ == theirs.intercept_


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("model", [Perceptron, Winnow, BalancedWinnow])
def test_scikit_learns_checks(model):
    check_estimator(model(max_epochs=20))


@pytest.mark.parametrize("model", [Perceptron, Winnow, BalancedWinnow])
def test_awkward_data(model):
    X = np.vstack([np.eye(4), np.eye(4)[1:]])
    one_positive = ["yes"] + ["no"] * 6
    assert model().fit(X, one_positive).predict(X).tolist() == one_positive
    with pytest.warns(ConvergenceWarning):
        conflicted = model(max_epochs=5).fit([[1.0], [1.0]], [0, 1])
    assert np.isfinite(conflicted.coef_).all()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: linear.threshold_predict([1, 2], 0, [[1, 2, 3]]), "shape"),
        (lambda: linear.threshold_predict([1], np.nan, [[1]]), "b must be a finite"),
        (lambda: linear.perceptron_update([1], 0, [np.nan], 1, 0.1), "x holds NaN"),
        (lambda: linear.perceptron_update([1], 0, [1, 2], 1, 0.1), "one length"),
        (lambda: linear.perceptron_update([1], 0, [1], 0, 0.1), "-1 or 1"),
        (lambda: linear.winnow_update([1], 1, [1], -1, 2), "0 or 1"),
        (lambda: linear.winnow_update([1], 1, [1], 1, 1), "alpha"),
        (lambda: linear.balanced_winnow_update([1], [1], [1], 1, 0.5), "alpha"),
        (lambda: linear.perceptron_run([[1], [2]], [1, 2]), "0/1 or ±1"),
        (lambda: linear.balanced_winnow_run([[5000.0]], [1]), "diverged"),
        (lambda: linear.perceptron_bound([[1], [2]], [1, -1], [1], 0), "does not separate"),
        (lambda: linear.radius_and_margin([[1]], [1], [0], 0), "all zero"),
        (lambda: Winnow(1).fit([[0], [1]], [0, 1]), "alpha"),
        (lambda: Perceptron().fit([[0], [1]], [1, 1]), "one class"),
        (lambda: Perceptron(max_epochs=0).fit([[0], [1]], [0, 1]), "max_epochs"),
        (lambda: datasets.disjunction(5, 10), "from 1 to 10"),
        (lambda: datasets.digit_pair(3, 3), "different digits"),
        (lambda: datasets.split_disc(5, 2), "gap"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_the_disjunction_is_the_one_named():
    X, t = datasets.disjunction(2000)
    assert np.array_equal(t, np.maximum.reduce([X[:, 4], X[:, 8], 1 - X[:, 11]]))
    assert t.mean() == pytest.approx(0.5, abs=0.05)
