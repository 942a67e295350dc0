"""On data that nobody has standardised, a result is right, or a warning says what to do."""

import warnings

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.datasets import load_breast_cancer, make_blobs
from sklearn.metrics import adjusted_rand_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from course_lib import (
    KernelKMeans,
    KernelPCA,
    Linear,
    LinearUnit,
    NetworkClassifier,
    Perceptron,
    Polynomial,
    rbf_kernel,
)

BLOBS, GROUPS = make_blobs(60, centers=[[0, 0], [9, 0], [0, 9]], random_state=0)
YEARS = np.arange(1990.0, 2021)[:, None]


@pytest.mark.parametrize(
    ("model", "X", "y"),
    [
        (NetworkClassifier(random_state=0), *load_breast_cancer(return_X_y=True)),
        (NetworkClassifier(random_state=0), BLOBS * 1e-6, GROUPS),
        (NetworkClassifier(random_state=0), BLOBS + 2000, GROUPS),
        (Perceptron(), BLOBS + 2000, GROUPS),
        (LinearUnit(), YEARS, 2 * (YEARS[:, 0] - 1990) + 1),
        (LinearUnit("eg_pm"), YEARS, 2 * (YEARS[:, 0] - 1990) + 1),
        (LinearUnit(), BLOBS * [1e4, 1], BLOBS.sum(axis=1)),
    ],
)
def test_the_warnings_advice_works(model, X, y):
    with pytest.warns(Warning, match="Standardise"):
        model.fit(X, y)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        assert make_pipeline(StandardScaler(), model).fit(X, y).score(X, y) > 0.97
    assert not any("Standardise" in str(warning.message) for warning in caught)


@pytest.mark.filterwarnings("error")
def test_far_from_the_origin_the_linear_kernel_gives_the_same():
    far = BLOBS + 1e8
    model = KernelKMeans(3, Linear(), random_state=0).fit(far)
    assert adjusted_rand_score(model.labels_, GROUPS) == 1 and all(
        model.predict(far) == model.labels_
    )
    near, moved = (KernelPCA(2, Linear()).fit_transform(X) for X in (BLOBS, far))
    np.testing.assert_allclose(moved, near, atol=1e-6)


@pytest.mark.parametrize("model", [KernelKMeans(3, Polynomial(1)), KernelPCA(2, Polynomial(1))])
def test_a_kernel_that_loses_the_differences_is_named(model):
    with pytest.warns(RuntimeWarning, match="Standardise"):
        model.fit(BLOBS + 1e8)


@pytest.mark.parametrize("moved", [slice(0, 1), slice(-1, None), slice(0, 30), slice(None)])
def test_rows_far_away_spoil_no_other_entry(moved):
    X = BLOBS.copy()
    X[moved] += 1e8
    np.testing.assert_allclose(rbf_kernel(X, X, 1.0), np.exp(-(cdist(X, X) ** 2) / 2), atol=1e-10)
