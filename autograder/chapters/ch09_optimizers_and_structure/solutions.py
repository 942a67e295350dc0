"""The worked solutions."""

from autograder.checking import Solution

from . import mistakes, ways

SOLUTIONS = {
    "backtrack": Solution(
        [
            "The error at `w` and the slope along the line, g·d, don't depend on η. So they are "
            "found once.",
            "The slope promises a change of η g·d, which is negative. Armijo's condition asks for "
            "the share c of that fall, so the bar is E(w) + c η g·d.",
            "The loop goes on while the new error is *above* the bar. So the given η is tried "
            "first, and equality passes.",
            "It must end, because over a short enough step the error follows its slope, and c is "
            "less than 1.",
        ],
        [mistakes.backtrack, ways.backtrack_until_accepted, ways.backtrack_by_the_fall],
    ),
    "conjugate_direction": Solution(
        [
            "The last move changed the gradient by `g - g_old`, a multiple of H d_old. That "
            "stands in for the Hessian, which we don't have.",
            "β makes the new direction lie at a right angle to that change, so that the new "
            "search doesn't spoil the last. It is one number, the ratio of two dot products.",
            "`/` and `@` are worked from left to right, so the denominator needs its brackets.",
            "A negative β is replaced by 0. That leaves −g, and the method starts afresh downhill.",
        ],
        [mistakes.conjugate_direction, ways.direction_in_loops, ways.direction_with_a_restart],
    ),
    "adam_update": Solution(
        [
            "The two means come first, so that this step's gradient counts. `g**2` works element "
            "by element, since each weight has its own scale.",
            "Both means began at 0, so after k steps they have only the share 1 − βᵏ of their "
            "size. Dividing by it mends that.",
            "m̂ / √v̂ has no units, so a steady gradient of any size moves its weight by about η. "
            "The step is subtracted, because g points uphill.",
            "ε only prevents 0/0, and is added *after* the root. Under the root it would make the "
            "step 29 % short at a gradient of 10⁻⁴.",
            "The plain m and v are returned. The next step makes its own correction, and would "
            "otherwise make it twice.",
        ],
        [mistakes.adam_update, ways.adam_in_a_loop, ways.adam_by_nudges],
    ),
    "candidate_score": Solution(
        [
            "The output's bias supplies any constant already, so the means come off. Each output "
            "has its own mean residual, hence `axis=0`.",
            "`h @ residuals` sums over the examples, and leaves one number for each output. It "
            "says how fast a new weight into that output could change the error.",
            "That weight may have either sign, and each output gets its own. So the absolute "
            "values are taken before the outputs are added.",
        ],
        [mistakes.candidate_score, ways.score_in_loops, ways.score_by_broadcasting],
    ),
    "saliency_mask": Solution(
        [
            "Removing a weight is a move of −w. The gradient is about 0 after training, so the "
            "error rises by about ½ H w².",
            "`np.argsort` puts the smallest first, so sorting the negated saliencies puts the "
            "dearest weights first.",
            "The first `keep` of those positions get a 1. A slice from the front is right for "
            "`keep = 0` too, where `[-0:]` would take everything.",
        ],
        [mistakes.saliency_mask, ways.mask_in_a_loop, ways.mask_by_removing],
    ),
    "largest_stable_eta": Solution(
        [
            "A step multiplies the weight along each axis by 1 − ηλ. It shrinks only while that "
            "is above −1, which is while η < 2/λ.",
            "The flat axis allows 2/2 = 1, and the steep one 2/50 = 0.04.",
            "One η serves both, so the steep axis sets the limit: 0.040.",
        ]
    ),
    "turn_after_search": Solution(
        [
            "At the bottom of the line, the slope along it is 0. That slope is g·d, with the new "
            "g and the old d.",
            "So −g is at a right angle to the old direction, which is b. That is why steepest "
            "descent zigzags.",
        ]
    ),
    "adam_first_step": Solution(
        [
            "From m = v = 0, the first step gives m = (1 − β₁)g and v = (1 − β₂)g².",
            "With k = 1 the corrections divide out just those factors, so m̂ = g and v̂ = g².",
            "The step's length is η|g| / (|g| + ε). Both 100 and 0.01 dwarf ε, so both weights "
            "move by about 0.1.",
        ]
    ),
    "useful_candidate": Solution(
        [
            "A unit helps if its output varies with the residual. The sign doesn't matter, since "
            "its weight into the output may be negative.",
            "A constant repeats the bias, and a copy of the output is no news. A unit that is "
            "high for a few residuals mends only those.",
            "The unit that is low where the residual is positive follows every residual, upside "
            "down. A negative weight turns it into the correction that is needed.",
        ]
    ),
    "cheapest_weight": Solution(
        [
            "Removing a weight raises the error by about its saliency, ½ H w².",
            "For a that is ½ · 80 · 0.01 = 0.4, for b ½ · 0.2 · 4 = 0.4, for c ½ · 2 · 0.25 = "
            "0.25, and for d ½ · 0.1 · 25 = 1.25.",
            "The least is c's, though c is neither the smallest weight nor on the flattest ground.",
        ]
    ),
    "fit_pruned_digits": Solution(
        [
            "The whole network is trained first, because saliency assumes a gradient of about 0. "
            "Weight decay draws the needless weights towards 0.",
            "Saliency also assumes that each weight is removed alone. So the cuts are gradual, "
            "and the curvatures are measured afresh before each.",
            "After a cut, retraining lets the other weights take over. Starting from `w * mask` "
            "sets the removed ones to 0, and the masked objective keeps them there.",
            "A removed weight has saliency 0, so the later masks leave it out too. The last cut "
            "leaves 250, and is followed by retraining like the rest.",
        ],
        [ways.prune_in_rounds],
    ),
    "exact_search_gain": Solution(
        [
            "Multiplied out, ½(w + ηd)ᵀH(w + ηd) has four terms. The first, ½wᵀHw, is the old "
            "error, and cancels.",
            "H is symmetric, so the two mixed terms are equal. Together they make η(Hw)·d, which "
            "is ηs. The last term is ½η²q.",
            "The exact search has ηq = −s, so ½η²q is −½ηs.",
            "The change is ηs − ½ηs = ½ηs: half of what the slope promised.",
        ]
    ),
    "train_with_adam": Solution(
        [
            "`adam_update` returns the new m and v as well as w, and the given code keeps only w.",
            "So every step begins from m = v = 0. Then m̂/√v̂ is the sign of g, times a factor that "
            "depends on k alone, and every weight moves equally far.",
            "Keeping all three lets a gradient that changes sign cancel in m. That weight's steps "
            "then shrink, and it can settle.",
        ],
        [ways.adam_with_its_means_kept],
    ),
    "why_adam_stalls": Solution(
        [
            "The error falls at first, so the steps do lead downhill.",
            "The first move is η exactly. Without the corrections it would be 0.1/√0.001, or 3.2, "
            "times that.",
            "At every step the median weight moves as far as the fastest. A large η can't do that: "
            "it multiplies all the moves alike, and the means would still differ between weights.",
            "Equal moves are the mark of Adam's first step, when the means hold only one gradient. "
            "So they are starting from 0 every time.",
        ]
    ),
}
