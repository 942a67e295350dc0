"""The figures of the runs to debug draw what they can of any result, and say what they can't."""

import numpy as np
import pytest

from course_lib import RBF, datasets, optimizers
from course_lib.plots.kernel_machines import tube_training
from course_lib.plots.optimizers_and_structure import errors_and_moves
from course_lib.plots.recurrent_nets import residual_curves
from course_lib.plots.returned import two_curves
from course_lib.plots.svm_duals import descent_curves

pytestmark = pytest.mark.filterwarnings("error")

X, T = datasets.noisy_wave(2)
FIGURES = {
    "two_curves": lambda result: two_curves(result, ["training", "held out"], "error"),
    "descent_curves": lambda result: descent_curves(lambda *_: result, X, np.array([1, -1]), 1),
    "residual_curves": lambda result: residual_curves(lambda: result, 2, 1),
    "errors_and_moves": lambda result: errors_and_moves(
        optimizers.quadratic(np.eye(2)), result, 2, 0.1
    ),
    "tube_training": lambda result: tube_training(X, T, RBF(1)(X, X), result, 0.3),
}
each_figure = pytest.mark.parametrize("figure", FIGURES.values(), ids=FIGURES)


@each_figure
def test_a_result_of_the_wrong_form_is_explained(figure):
    for result in (None, "text", [[1], [2, 3]], np.ones((3, 3)), np.empty((0, 2))):
        assert "should return" in figure(result).get_suptitle()


@each_figure
def test_the_curves_stop_where_the_numbers_blow_up(figure):
    assert figure([[1, 2], [3, 4]]).get_suptitle() == ""
    for last in (np.nan, np.inf, 1e300):
        picture = figure([[1, 2], [3, last]])
        assert "huge or NaN" in picture.get_suptitle()
        assert len(picture.axes[0].lines[0].get_ydata()) == 1
    assert "huge or NaN" in figure(np.full((2, 2), np.nan)).get_suptitle()
