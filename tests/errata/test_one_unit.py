"""What the lectures say of a single unit, where it is wrong or only approximate."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime, minimize

from course_lib import datasets, linear


def test_the_perceptron_needs_no_small_eta():
    X, t, _, _ = datasets.split_disc(40, 0.05)

    def mistakes(eta):
        w, b, made = np.zeros(2), 0.0, []
        for x, target in zip(np.tile(X, (30, 1)), np.tile(t, 30)):
            made.append(linear.threshold_predict(w, b, [x])[0] != target)
            w, b = linear.perceptron_update(w, b, x, target, eta)
        return made

    small = mistakes(0.001)
    assert sum(small) > 5 and not any(small[-40:])
    assert mistakes(0.7) == small == mistakes(1000)


@pytest.mark.parametrize("eta", [0.01, 1, 1000])
def test_nor_does_it_from_other_first_weights(eta):
    X, t, _, _ = datasets.split_disc(40, 0.2)
    w, b = np.array([-1.0, 0.5]), 0.3
    for x, target in zip(np.tile(X, (30, 1)), np.tile(t, 30)):
        w, b = linear.perceptron_update(w, b, x, target, eta)
    assert np.array_equal(linear.threshold_predict(w, b, X), t)


def test_a_thresholded_units_squared_error_has_no_gradient():
    X, t, _, _ = datasets.split_disc(40, 0.05)

    def error(unit):
        return np.sum((t - linear.threshold_predict(unit[:2], unit[2], X)) ** 2)

    for unit in np.random.default_rng(0).normal(size=(20, 3)):
        assert error(unit) > 0 and not approx_fprime(unit, error).any()


def test_the_perceptrons_bound_needs_the_extended_inputs():
    X, t, w, b = [[0.1], [0.2]], [-1, 1], [1.0], -0.15
    made = len(linear.perceptron_run(X, t, max_epochs=1000).mistakes)
    unextended = (0.2 / 0.05) ** 2
    assert unextended < made == 103 <= linear.perceptron_bound(X, t, w, b)


@pytest.mark.parametrize("eta", [0.01, 0.4, 30])
def test_the_exact_minimiser_of_gds_u_is_the_usual_step_at_a_lower_rate(eta):
    w, x, t = np.array([1.0, -2, 0.5]), np.array([0.3, 1, -2]), 1.5
    found = minimize(lambda new: np.sum((new - w) ** 2) + eta * (t - new @ x) ** 2, w, tol=1e-10).x
    assert linear.gd_update(w, x, t, eta / (1 + eta * x @ x)) == pytest.approx(found, abs=1e-5)
    assert linear.exact_gd_update(w, x, t, eta) == pytest.approx(found, abs=1e-5)
