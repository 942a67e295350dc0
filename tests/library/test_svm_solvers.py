"""The SVM's steps against SciPy's optimisers, and each fast path against its plain rule."""

import tracemalloc
from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import minimize
from scipy.spatial.distance import cdist

from course_lib import RBF, SVM, SVR, Linear, Polynomial, SupportVectorClustering, datasets
from course_lib.svm import dual_objective, gram, kkt_violations, smo_pair_update, svm_bias
from course_lib.svm.exact import exact_qp
from course_lib.svm.fast_rbf import rbf_against, rbf_square
from course_lib.svm.fast_smo import Pairs, fast_smo
from course_lib.svm.problem import DualProblem
from course_lib.svm.projected_gradient import project
from course_lib.svm.rules import steepest_pair
from course_lib.svm.smo import smo_steps
from course_lib.svm.working_sets import smo_in_parts

pytestmark = pytest.mark.filterwarnings("error")
seeds, prices = st.integers(0, 10**6), st.sampled_from([0.1, 1.0, 30.0])


def clouds(seed, n=12):
    X, y = datasets.two_clouds(n, 1.5, seed)
    return RBF(1.0)(X, X), y


def value(K, problem, beta):
    return problem.p @ beta - beta @ K @ beta / 2


@given(seeds, prices)
def test_a_pair_moves_to_the_best_feasible_point_of_its_line(seed, C):
    (K, y), rng, alpha = clouds(seed, 6), np.random.default_rng(seed), np.zeros(6)
    for _ in range(8):
        i, j = rng.permutation(6)[:2]
        line = alpha + np.outer(np.linspace(-C, C, 401), y * (np.eye(6)[i] - np.eye(6)[j]))
        feasible = line[((line >= -1e-12) & (line <= C + 1e-12)).all(axis=1)]
        before, alpha = alpha, smo_pair_update(alpha, i, j, y, K, C)
        assert set(np.flatnonzero(alpha != before)) <= {i, j}
        assert 0 <= alpha.min() <= alpha.max() <= C and abs(alpha @ y) < 1e-12
        assert dual_objective(alpha, y, K) >= max(dual_objective(a, y, K) for a in feasible) - 1e-9


@given(seeds)
def test_steepest_pairs_end_where_the_kkt_conditions_hold(seed):
    (K, y), alpha = clouds(seed), np.zeros(12)
    for _ in range(5000):
        i, j, slope = steepest_pair(alpha, y, K, 3)
        if slope < 1e-5:
            break
        alpha = smo_pair_update(alpha, i, j, y, K, 3)
    f = K @ (alpha * y) + svm_bias(alpha, y, K, 3)
    assert kkt_violations(alpha.round(8), y, f, 3).max() < 1e-5


@given(seeds, prices)
def test_smo_makes_the_rules_move_and_no_pair_from_i_promises_more(seed, C):
    (K, y), alpha = clouds(seed), np.zeros(12)
    for beta, i, j in islice(smo_steps(K, DualProblem.classification(y, C), 1e-6), 15):
        g, others = y - K @ (alpha * y), np.flatnonzero(np.where(y > 0, alpha > 0, alpha < C))
        tops = {k: (g[i] - g[k]) ** 2 / (2 - 2 * K[i, k]) for k in others if g[k] < g[i] and k != i}
        assert tops[j] == pytest.approx(max(tops.values()))
        assert_allclose(beta * y, smo_pair_update(alpha, i, j, y, K, C), atol=1e-9)
        alpha = beta * y


@given(seeds, prices)
def test_the_fast_pairs_are_the_plain_ones(seed, C):
    K, y = clouds(seed, 30)
    problem = DualProblem.classification(y, C)
    pairs = Pairs(K, problem)
    for beta, _, _ in islice(smo_steps(K, problem, 1e-3), 20):
        before = pairs.beta.copy()
        rising = np.sort(pairs.g[before < problem.upper])
        if before.any() and rising[-1] - rising[-2] < 1e-9:
            break  # a tie, which rounding may settle either way
        assert pairs.move(1, 1e-3) == 1
        assert_allclose(pairs.beta, beta, atol=1e-9)
        assert_allclose(pairs.g, y - K @ beta, atol=1e-9)


def test_newton_steps_reach_the_plain_optimum_in_far_fewer_pairs():
    X, y = datasets.moons(100, noise=0.3)
    K, problem = RBF(0.7)(X, X), DualProblem.classification(y, 1000)
    plain = [beta for beta, _, _ in smo_steps(K, problem, 1e-4)]
    fast, steps = fast_smo(K, problem, 1e-4, 10**5)
    assert steps < len(plain) / 4
    for beta in (fast, exact_qp(K, problem)[0]):
        assert value(K, problem, beta) == pytest.approx(value(K, problem, plain[-1]), rel=1e-7)


@given(seeds, st.sampled_from([0.3, 2.0, np.inf]))
def test_the_projection_is_the_nearest_feasible_point(seed, C):
    v, y = 2 * np.random.default_rng(seed).normal(size=7), np.resize([1.0, -1.0], 7)
    problem = DualProblem.classification(y, C)
    nearest = minimize(
        lambda x: (x - v) @ (x - v),
        problem.start,
        jac=lambda x: 2 * (x - v),
        bounds=list(zip(problem.lower, problem.upper)),
        constraints={"type": "eq", "fun": np.sum},
        tol=1e-12,
    )
    assert_allclose(project(v, problem), nearest.x, atol=1e-5)


@pytest.mark.parametrize(("sigma", "shift"), [(1, 0), (0.05, 0), (1e-7, 0), (1e4, 0), (1, 1e7)])
def test_the_fast_rbf_is_the_plain_one(sigma, shift):
    X = np.random.default_rng(0).normal(size=(30, 4)) + shift
    expected = np.exp(-cdist(X, X, "sqeuclidean") / (2 * sigma**2))
    assert_allclose(rbf_against(X[:9], sigma)(X), expected[:, :9], atol=1e-10)
    assert_allclose(rbf_square(X, sigma, size=8), expected, atol=1e-10)


@pytest.mark.parametrize("kernel", [Linear(), RBF(0.8), Polynomial(3, 1)], ids=repr)
def test_sums_by_blocks_equal_the_whole_product(kernel):
    (X, _), weights = datasets.moons(700), np.random.default_rng(0).normal(size=(300, 2))
    expected = kernel(X, X[:300]) @ weights
    assert_allclose(gram.weighted_sum(kernel, X, X[:300], weights), expected, atol=1e-9)
    assert_allclose(gram.diagonal(kernel, X), np.diag(kernel(X, X)))


@pytest.mark.parametrize("C", [0.1, 100])
def test_small_working_sets_reach_the_optimum_of_the_whole(C):
    X, y = datasets.moons(200, noise=0.3)
    K, problem = RBF(0.5)(X, X), DualProblem.classification(y, C)
    beta, _ = smo_in_parts(gram.Gram(RBF(0.5), X), problem, 1e-6, 10**6, size=32)
    assert_allclose(K @ beta, K @ exact_qp(K, problem)[0], atol=1e-4)


@pytest.mark.parametrize("make", [SVM, SVR, SupportVectorClustering])
def test_estimators_give_the_same_without_the_whole_gram_matrix(make, monkeypatch):
    X, y = datasets.moons(150, noise=0.3)
    whole = make(kernel=RBF(0.5), tol=1e-7).fit(X, y)
    monkeypatch.setattr(gram, "WHOLE", 10)
    monkeypatch.delattr(gram.Gram, "whole")
    parts = make(kernel=RBF(0.5), tol=1e-7).fit(X, y)
    assert_allclose(parts.dual_coef_, whole.dual_coef_, atol=1e-4)


def test_twenty_thousand_rows_never_make_a_gram_matrix():
    X, y = datasets.moons(20_000, noise=0.15)
    tracemalloc.start()
    try:
        model = SVM(1, RBF(0.5)).fit(X, y)
        accuracy, peak = model.score(X, y), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 100e6  # the whole matrix would take 3,200 MB
    assert accuracy > 0.98 and 0 <= model.duality_gap_ < 1e-3 * model.dual_value_
