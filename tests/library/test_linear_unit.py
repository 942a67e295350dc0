"""GD, EG and EG±: the steps against U itself, the runs against the steps, and the loss bounds."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import approx_fprime, minimize
from scipy.special import kl_div
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LinearRegression, SGDRegressor
from sklearn.preprocessing import PolynomialFeatures
from sklearn.utils.estimator_checks import check_estimator

from course_lib import LinearUnit, datasets, linear

seeds = st.integers(0, 2**32)
rates = st.floats(-3, 2).map(lambda power: 10**power)
RULES = ["gd", "eg", "eg_pm"]


def example(seed):
    rng = np.random.default_rng(seed)
    return rng.uniform(0.1, 2, 4), rng.normal(size=4), 2 * rng.normal()


@given(seeds)
def test_relative_entropy_is_scipys(seed):
    new, old = example(seed)[0], example(seed + 1)[0]
    assert linear.relative_entropy(new, old) == pytest.approx(kl_div(new, old).sum())


@given(seeds, rates)
def test_the_exact_eg_step_minimises_u(seed, eta):
    w, x, t = example(seed)

    def U(new):
        return kl_div(new, w).sum() + eta * (t - new @ x) ** 2

    new = linear.exact_eg_update(w, x, t, eta)
    assert U(new) <= minimize(U, w, bounds=[(1e-12, None)] * 4).fun + 1e-9
    assert new == pytest.approx(w * np.exp(2 * eta * (t - new @ x) * x), rel=1e-6)


@pytest.mark.parametrize(
    ("usual", "exact"),
    [(linear.gd_update, linear.exact_gd_update), (linear.eg_update, linear.exact_eg_update)],
)
def test_the_usual_step_is_off_by_eta_squared(usual, exact):
    w, x, t = example(0)
    gaps = [np.linalg.norm(usual(w, x, t, eta) - exact(w, x, t, eta)) for eta in (1e-3, 1e-4)]
    assert gaps[0] / gaps[1] == pytest.approx(100, rel=0.02)


def test_the_batch_step_follows_the_measured_gradient():
    X, t, u = datasets.linear_target(9, 4, 2, noise=1)
    slope = approx_fprime(u, lambda w: np.sum((t - X @ w) ** 2) / 2)
    assert linear.batch_gd_update(u, X, t, 0.3) == pytest.approx(u - 0.3 * slope, abs=1e-6)


@pytest.mark.parametrize(
    ("rule", "rescale"), [("gd", 0), *((r, s) for r in RULES[1:] for s in (0, 1))]
)
def test_online_errors_is_the_rule_repeated(rule, rescale):
    X, t, _ = datasets.linear_target(30, 5, 2, noise=0.3)
    state = {"gd": np.zeros((1, 5)), "eg": np.full((1, 5), 0.4), "eg_pm": np.full((2, 5), 0.2)}[
        rule
    ]
    errors = []
    for x, target in zip(X, t):
        errors.append((target - (state[0] - state[1:].sum(axis=0)) @ x) ** 2)
        state = np.atleast_2d(getattr(linear, f"{rule}_update")(*state, x, target, 0.05))
        state = 2 * state / state.sum() if rescale else state
    assert linear.online_errors(X, t, rule, [0.01, 0.05], 2, rescale)[1] == pytest.approx(errors)


@given(seeds, st.integers(1, 20), st.floats(0, 2), st.floats(0.2, 5))
def test_the_loss_bounds(seed, k, noise, scale):
    X, t, u = datasets.linear_target(150, 20, k, noise, seed)
    X, u = scale * X, u / scale
    total = np.abs(u).sum()
    gd = linear.online_errors(X, t, "gd", 1 / (40 * scale**2))
    eg = linear.online_errors(X, t, "eg_pm", 1 / (3 * total * scale**2), total, rescale=True)
    assert gd.sum() <= linear.gd_bound(X, t, u)
    assert eg.sum() <= linear.eg_pm_bound(X, t, u)


def test_the_loss_bounds_by_hand():
    X, t, u = [[1, 2], [0, -1]], [0, 3], [2, -1]
    assert linear.gd_bound(X, t, u) == pytest.approx(2 * (4 + 5 * 5))
    assert linear.eg_pm_bound(X, t, u) == pytest.approx(3 * (4 + 9 * 4 * np.log(4)))


@pytest.mark.parametrize(("k", "winner"), [(3, "eg_pm"), (400, "gd")])
def test_eg_wins_on_a_sparse_target_and_loses_on_a_dense_one(k, winner):
    X, t, _ = datasets.linear_target(1000, 400, k)
    etas = np.geomspace(0.001, 0.3, 12)
    best = {rule: linear.online_errors(X, t, rule, etas).sum(1).min() for rule in ("gd", "eg_pm")}
    assert 1.5 * best[winner] < max(best.values())


def test_a_diverging_run_has_infinite_errors_and_no_nan():
    errors = linear.online_errors(*datasets.linear_target(50, 5, 2)[:2], "eg_pm", 100)
    assert errors[-1] == np.inf and not np.isnan(errors).any()


def test_online_gd_has_scikit_learns_weights():
    X, _, t, _ = datasets.diabetes()
    ours = LinearUnit(eta=0.01, max_epochs=3, tol=None).fit(X, t)
    theirs = SGDRegressor(
        penalty=None, learning_rate="constant", eta0=0.01, shuffle=False, max_iter=3, tol=None
    ).fit(X, t)
    assert [*ours.coef_, ours.intercept_] == pytest.approx([*theirs.coef_, *theirs.intercept_])


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("batch", [False, True])
@pytest.mark.parametrize("rule", RULES)
def test_every_variant_approaches_least_squares(rule, batch, exact):
    X, t, _ = datasets.linear_target(30, 3, 2, noise=0.2)
    t = t - 1
    model = LinearUnit(rule, batch=batch, exact=exact, tol=1e-5).fit(X, t)
    best = LinearRegression(positive=rule == "eg").fit(X, t)
    assert model.coef_ == pytest.approx(best.coef_, abs=0.02)
    assert model.intercept_ == pytest.approx(best.intercept_, abs=0.02)


def test_the_exact_step_survives_a_rate_that_ruins_the_usual_one():
    X, t, u = datasets.linear_target(40, 4, 2)
    assert LinearUnit(eta=10, exact=True).fit(X, t).coef_ == pytest.approx(u, abs=1e-6)
    with pytest.raises(ValueError, match="diverged"):
        LinearUnit(eta=10).fit(X, t)


def test_stopping_early_warns():
    with pytest.warns(ConvergenceWarning, match="max_epochs=2"):
        LinearUnit(max_epochs=2).fit(*datasets.linear_target(40, 4, 2)[:2])


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "model", [LinearUnit(), LinearUnit("eg", batch=True), LinearUnit("eg_pm")], ids=repr
)
def test_scikit_learns_checks(model):
    check_estimator(model)


def test_second_order_inputs():
    assert linear.second_order_inputs([[2, 3]]).tolist() == [[2, 3, 6, 4, 9]]
    X = [[2, 3, 5, 7]]
    theirs = PolynomialFeatures(include_bias=False).fit_transform(X)
    assert sorted(linear.second_order_inputs(X)[0]) == sorted(theirs[0])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: linear.gd_update([1], [1], np.nan, 0.1), "t must be a finite"),
        (lambda: linear.gd_update([1], [1], 1, 0), "eta"),
        (lambda: linear.eg_update([1, 0], [1, 1], 1, 0.1), "positive"),
        (lambda: linear.eg_update([1], [1], 1000, 1), "diverged"),
        (lambda: linear.eg_update([1], [1], -1000, 1), "diverged"),
        (lambda: linear.eg_pm_update([1], [-1], [1], 1, 0.1), "w_neg must all be positive"),
        (lambda: linear.exact_eg_update([-1], [1], 1, 0.1), "positive"),
        (lambda: linear.relative_entropy([1], [0]), "positive"),
        (lambda: linear.batch_gd_update([1], [[1], [2]], [1], 0.1), "one for each row"),
        (lambda: linear.online_errors([[1]], [1], "gd", 0.1, rescale=True), "rescaled"),
        (lambda: LinearUnit("adam").fit([[0], [1]], [0, 1]), "rule must be"),
        (lambda: LinearUnit("eg", start=-1).fit([[0], [1]], [0, 1]), "first weight"),
        (lambda: LinearUnit().fit([[0], [1e200]], [0, 1]), "overflow"),
        (lambda: datasets.linear_target(5, 3, 4), "k must be"),
        (lambda: datasets.diabetes(-1), "irrelevant"),
    ],
)
def test_bad_input_is_named(call, cause):
    with np.errstate(all="ignore"), pytest.raises(ValueError, match=cause):
        call()
