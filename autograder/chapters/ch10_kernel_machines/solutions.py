"""The worked solutions."""

from autograder.checking import Solution

from . import mistakes, ways

SOLUTIONS = {
    "tube_loss": Solution(
        [
            "The tube reaches to both sides of the prediction, so only the size of the error counts.",
            "The first ε of it is forgiven, so the loss is measured from the tube's edge.",
            "Inside the tube that would be negative, a reward. `np.maximum` stops each row's loss at 0.",
        ],
        [mistakes.tube_loss, ways.tube_in_a_loop, ways.tube_by_two_hinges],
    ),
    "centre_gram": Solution(
        [
            "Multiplying out (φᵢ − μ)·(φⱼ − μ) leaves four dot products, and K has all that they need.",
            "μ is the mean of the φs, so φᵢ·μ is the mean of row i, and μ·φⱼ is the mean of column j.",
            "NumPy lines a plain vector up with the columns. `[:, None]` gives the row means "
            "shape (m, 1), so that each comes off its own row.",
            "The last term is (−μ)·(−μ), so it is added. It is the mean of all of K.",
        ],
        [mistakes.centre_gram, ways.centre_in_loops, ways.centre_by_a_matrix],
    ),
    "principal_coordinates": Solution(
        [
            "Spread is measured from the mean, so K is centred first.",
            "An eigenvalue is the spread along its axis, so we want the largest. `eigh` puts them "
            "last, and the values and the columns are reversed together to stay in pairs.",
            "An eigenvector u has length 1, but the squares of the coordinates must add up to λ. "
            "So the column is √λ·u.",
            "Cutting down to `count` comes before the root, because an eigenvalue of 0 may be "
            "rounded to just below it.",
        ],
        [
            mistakes.principal_coordinates,
            ways.coordinates_in_a_loop,
            ways.coordinates_by_projection,
        ],
    ),
    "cluster_distances": Solution(
        [
            "We can't write down a cluster's mean μ. But ‖φᵢ − μ‖² is φᵢ·φᵢ − 2φᵢ·μ + μ·μ, and "
            "these are dot products.",
            "The first is K[i, i]. Since μ is the mean of the members, φᵢ·μ is the mean of row i "
            "over the members' columns.",
            "μ·μ is the mean over every *pair* of members. That block is `K[members][:, "
            "members]`, whereas `K[members, members]` is only its diagonal.",
            "Each cluster gives a distance for every example, and so one column of the result.",
        ],
        [mistakes.cluster_distances, ways.distances_in_loops, ways.distances_by_shares],
    ),
    "spectrum_kernel": Solution(
        [
            "A run starts at every letter that leaves room for p, so a string of length n has n − "
            "p + 1. For a short string the range is empty.",
            "A string's features are its counts of runs, and the kernel is their dot product.",
            "A run that s lacks adds 0, so it is enough to go through the different runs of s, "
            "once each. A `Counter` gives 0 for those that t lacks.",
        ],
        [ways.spectrum_by_counters, ways.spectrum_in_loops, ways.spectrum_by_lists],
    ),
    "point_set_kernel": Solution(
        [
            "A set's features are the mean of its points' features. The dot product of two means "
            "is the mean of the dot products, over all pairs.",
            "`rbf_kernel` gives just those dot products, with one entry for each pair.",
            "Their mean doesn't depend on the order of the points, and doesn't grow with the size "
            "of a set.",
        ],
        [ways.mean_of_the_matrix, ways.sets_in_loops, ways.sets_by_broadcasting],
    ),
    "widest_tube": Solution(
        [
            "SVR minimises ½‖w‖² plus C times the losses, and neither can be below 0.",
            "With w = 0 and b = 0, every target is within 2 of the prediction, and so inside a "
            "tube of 3. Both terms are 0, and nothing can do better.",
            "A row strictly inside the tube has β = 0. So f is a constant with no support "
            "vectors, which is d.",
        ]
    ),
    "plain_k_means": Solution(
        [
            "Each point goes to the nearer of two means. The points that are equally far from "
            "both form a straight line.",
            "No straight line parts a disc from a ring around it. Each mean is the nearer one for "
            "some points, so the line cuts through the ring.",
        ]
    ),
    "most_outside": Solution(
        [
            "A row outside the sphere has α = C = 0.04.",
            "No α is negative, and together they add up to 1. So there is room for at most 1 / "
            "0.04 = 25 such rows, however many there are in all.",
        ]
    ),
    "shared_subtrees": Solution(
        [
            "Each node is the top of one subtree. In (a + b) × a they are a twice, b once, a + b "
            "once, and the whole.",
            "In (a + b) × (a + b) they are a twice, b twice, a + b twice, and the whole.",
            "The two wholes differ, so they add nothing. The dot product of the other counts is 2 "
            "· 2 + 1 · 2 + 1 · 2 = 8.",
        ]
    ),
    "shared_neighbourhoods": Solution(
        [
            "Round 0 counts the plain labels. Ethanol has two Cs and an O, and propanol three Cs "
            "and an O, which gives 2 · 3 + 1 · 1 = 7.",
            "In round 1 each label takes in its neighbours'. Ethanol has C(C), C(C, O) and O(C). "
            "Propanol has each of those once, and C(C, C), which gives 3.",
            "The features of both rounds lie side by side, so their dot products add: 7 + 3 = 10.",
        ]
    ),
    "find_promoters": Solution(
        [
            "The SVM sees examples only through their dot products. So a function that gives the "
            "matrix of two lists is all that it needs to learn from strings.",
            "p is chosen on the training strings, with overlapping ones kept in one fold. That "
            "gives p = 4: its 256 runs are rare enough to mean something, and common enough to "
            "be shared.",
            "The machine gets the function and not a matrix, because it must also compare the "
            "test strings with the training strings.",
            "Promoters have the label +1, so `decision_function` is above 0 for those that it "
            "takes for promoters.",
        ],
        [ways.promoters_by_runs_of_four],
    ),
    "family_folds": Solution(
        [
            "`np.unique` gives each family once, however many members it has, and skips the "
            "numbers that no row has.",
            "A family's own rows validate, all together. So none of them has a relative to be "
            "recognised by.",
            "Every other row trains. `np.flatnonzero` turns each test into row numbers.",
        ],
        [ways.folds_by_comparing, ways.folds_by_a_dictionary],
    ),
    "k_means_stops": Solution(
        [
            "A round has two halves, and each is taken alone. Moving examples to nearer centres "
            "lowers J.",
            "Multiplying out around the mean leaves a middle term with Σ(φ − μ), which is 0. So "
            "moving the centres to the new means can't raise J.",
            "So the inertia falls in every round in which an example moves, and a division that "
            "has been left can't come back.",
            "There are finitely many divisions, so the moves end. A floor at 0 would not be "
            "enough, and nothing says that the last division is the best.",
        ]
    ),
    "train_in_tube": Solution(
        [
            "A row has a loss when its miss is larger than ε in *size*. The given code tests the "
            "miss itself, which is negative for a target below f.",
            "So only the targets above the tube pull, and f rises until hardly any is left there.",
            "With `np.abs(misses) > epsilon` both sides count, and `np.sign` sends each pull "
            "towards its target.",
        ],
        [ways.pulls_from_both_sides],
    ),
    "why_the_tube_misses": Solution(
        [
            "The rows above the tube all but vanish. So they do pull, the right way, and C is "
            "large enough for them to move f.",
            "Both counts level off, so f is not swinging from side to side.",
            "The rows below the tube grow in number, and stay. The loss treats both sides alike, "
            "so the code doesn't: those rows have no pull.",
        ]
    ),
}
