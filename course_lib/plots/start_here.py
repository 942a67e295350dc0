"""The figures of chapter 00."""

from course_lib import datasets
from course_lib.plots.canvas import BLUE, GREEN, GREY, INK, ORANGE, Picture, digit_strip, panels
from course_lib.plots.diagrams import arrow, blank, unit

# number: (title, place on the map, the chapters that it builds on)
CHAPTERS = {
    1: ("Threshold\nunits", (0, 1), ()),
    2: ("GD\nand EG", (1, 2), (1,)),
    3: ("XOR and\ntwo layers", (1, 1), (1, 2)),
    4: ("Back-\npropagation", (2, 2), (2, 3)),
    5: ("Overfitting", (3, 2), (4,)),
    6: ("Kernels", (2, 0), (3,)),
    7: ("SVM\nduals", (3, 0), (5, 6)),
    8: ("Recurrent\nnets", (4, 3), (4,)),
    9: ("Optimizers,\nstructure", (4, 2), (5,)),
    10: ("Kernel\nmachines", (4, -1), (7,)),
    11: ("Capstone", (4, 1), (5, 7)),
    12: ("Midterm", (4, 0), (7,)),
    13: ("What\ncame next", (2, 1), (4, 5, 6)),
}


def some_digits() -> Picture:
    """Two examples of each handwritten digit."""
    picture, axes = panels(10, rows=2, height=1.8, alt="Twenty digits, each 8 by 8 grey pixels.")
    X, _, y, _ = datasets.digits()
    digit_strip(axes, [X[y == digit][n] for n in (0, 1) for digit in range(10)], [""] * 20)
    return picture


def one_unit() -> Picture:
    """A unit: inputs, weights, a sum and an activation."""
    picture, (ax,) = panels(
        height=2.4, alt="Three inputs and a bias enter a sum, then a function f."
    )
    blank(ax, (-0.5, 4.2), (-1.45, 1.45))
    for i, y in enumerate((1, 0, -1), 1):
        unit(ax, (0, y), f"$x_{i}$")
        arrow(ax, (0, y), (1.5, 0), gap=18)
        ax.text(0.65, 0.6 * y + (0.17 if y >= 0 else -0.25), f"$w_{i}$", color=BLUE, fontsize=12)
    unit(ax, (1.5, 0), "Σ", size=34)
    unit(ax, (2.9, 0), "$f$", size=34)
    arrow(ax, (1.5, 1.35), (1.5, 0), gap=18)
    arrow(ax, (1.5, 0), (2.9, 0), gap=18)
    arrow(ax, (2.9, 0), (3.7, 0), gap=18)
    ax.text(1.5, 1.1, "bias $b$", ha="center", color=BLUE, fontsize=12)
    ax.text(2.2, 0.14, r"net = $w \cdot x + b$", ha="center", fontsize=11)
    ax.text(3.6, 0, "output $o$", va="center", fontsize=11)
    return picture


def course_map() -> Picture:
    """The chapters, with an arrow from each to those that build on it."""
    alt = (
        "Chapters 1 to 5 lead to networks in 8 and 9; 6 and 7 to kernel machines in 10. "
        "The two branches meet in 11, 12 and 13."
    )
    picture, (ax,) = panels(height=4.2, alt=alt)
    blank(ax, (-0.45, 4.45), (-1.5, 3.5))
    boxes = {}
    for number, (title, at, _) in CHAPTERS.items():
        colour = ORANGE if number in (6, 7, 10) else GREEN if number > 10 else BLUE
        box = {"boxstyle": "round,pad=0.45", "fc": f"{colour}22", "ec": colour}
        text = f"$\\bf{{{number:02}}}$ {title}"
        boxes[number] = ax.text(*at, text, ha="center", va="center", color=INK, size=9.5, bbox=box)
    for number, (_, at, needs) in CHAPTERS.items():
        for need in needs:
            ends = {
                "patchA": boxes[need].get_bbox_patch(),
                "patchB": boxes[number].get_bbox_patch(),
            }
            style = {"arrowstyle": "-|>", "color": GREY, **ends}
            ax.annotate("", at, CHAPTERS[need][1], arrowprops=style, zorder=5)
    return picture
