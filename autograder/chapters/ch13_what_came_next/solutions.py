"""The worked solutions."""

from autograder.checking import Solution

from . import mistakes, ways

SOLUTIONS = {
    "used_twice": Solution(
        [
            "Forward, u = xy = −12, s = u + x = −8 and E = sy = 24.",
            "The last product hands s the other factor, y = −3. The sum hands that −3 to u and to x.",
            "The first product hands x its own gradient times the other factor: (−3)(−3) = 9.",
            "x has two shares, and −3 + 9 = 6. To check, E = x(y² + y), whose slope in x is 6.",
        ]
    ),
    "matmul_backward": Solution(
        [
            "A[i, j] meets B[j, k] in every element k of row i of the result. So its share is the "
            "sum over k of G[i, k] B[j, k].",
            "That sum runs along a row of G and a row of B. `@` wants a column on its right, so B is "
            "transposed.",
            "B[j, k] meets A[i, j] in every row i. That sum runs down a column of A and one of G, "
            "which is `A.T @ G`.",
        ],
        [mistakes.matmul_backward, ways.matmul_backward_in_loops],
    ),
    "unbroadcast": Solution(
        [
            "A copy is a use, and the shares of all uses add. So every copied axis is summed.",
            "NumPy puts new axes in front. Summing axis 0 removes one, and the loop goes on until "
            "none is left.",
            "Now the axes line up with `shape`. One of length 1 may have been stretched, so it is "
            "summed, and `keepdims` leaves it in place.",
        ],
        [mistakes.unbroadcast, ways.unbroadcast_in_one_sum],
    ),
    "backward_sweep": Solution(
        [
            "Every gradient starts at 0, which is also right for a value that E never uses. The "
            "last is ∂E/∂E = 1.",
            "A value can only be used by later steps. So when the sweep reaches it from the end, all "
            "of its shares are in.",
            "The step's rule turns that gradient into a share for each source. A given value has no "
            "sources, and nothing to pass on.",
            "Each share is summed back to its source's shape, and *added*, since other steps may "
            "have used that source too.",
        ],
        [mistakes.backward_sweep, ways.sweep_in_place],
    ),
    "relu_backward": Solution(
        [
            "The ReLU is z itself where z > 0, and flat elsewhere. So its slope is `Z > 0`.",
            "Each output depends on one input, so the chain rule is a product, element by element.",
        ],
        [mistakes.relu_backward, ways.relu_backward_as_a_gate],
    ),
    "log_softmax": Solution(
        [
            "Subtracting one number from a whole row changes none of its probabilities. After "
            "subtracting the largest, no exponent is above 0, so nothing overflows.",
            "One exponent is exactly 0, so the total is at least 1, and its logarithm is safe.",
            "ln o is the shifted sum minus that logarithm. o itself, which might round to 0, is never "
            "formed.",
        ],
        [mistakes.log_softmax, ways.log_softmax_by_numpy],
    ),
    "deep_start": Solution(
        [
            "One layer multiplies the mean square by ½ n s² = ½ · 32 · 0.01 = 0.16.",
            "Ten layers multiply it by 0.16¹⁰, which is about 10⁻⁸.",
            "The typical size is the root of the mean square, so it is 10⁻⁴ of what it was.",
        ]
    ),
    "dropout_mask": Solution(
        [
            "U is uniform between 0 and 1, so it is below p with probability p. The other units stay.",
            "Dividing by 1 − p makes the mask's mean 1. So the next layer's sums are on average what "
            "they will be without a mask.",
        ],
        [mistakes.dropout_mask, ways.dropout_mask_by_cases],
    ),
    "attention": Solution(
        [
            "`queries @ keys.T` holds every q·k, with a row for each query. d is a key's length.",
            "The softmax of each row gives weights that add up to 1. Going through `log_softmax` "
            "keeps large scores from overflowing.",
            "A row of weights times the matrix of values is their weighted average.",
        ],
        [mistakes.attention, ways.attention_query_by_query],
    ),
    "long_query": Solution(
        [
            "Stretching the query multiplies every score, and so every gap between two scores.",
            "The ratio of two weights is e to the power of their gap. So the key with the best score "
            "takes nearly all the weight, and the answer is its value.",
        ]
    ),
    "wide_limit": Solution(
        [
            "f has the factor 1/√n, so each weight's gradient has it too, and each moves by about 1/√n.",
            "That move changes f by about 1/n. The n units all push f the same way, so f changes by "
            "about 1, and can fit the data.",
            "A unit's features depend only on its own weights, which have hardly moved. So the kernel "
            "stays as it began.",
        ]
    ),
    "choose_network": Solution(
        [
            "Each p gets fresh layers at He's scale, so that the runs can be compared.",
            "Each batch gets new masks, one for each hidden layer. Scoring uses none.",
            "A step makes new arrays, so the layers that were kept from earlier epochs stay as they were.",
            "The best validation score chooses both p and the epoch. As the best of 40, that score "
            "flatters the network, and the test digits give the figure to report.",
        ],
        [ways.choose_network],
    ),
}
