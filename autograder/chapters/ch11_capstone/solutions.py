"""The worked solutions."""

from autograder.checking import Solution

from . import mistakes, ways

SOLUTIONS = {
    "indicator_columns": Solution(
        [
            "Entry [i, j] says whether value i is category j. The values are in the outer loop, "
            "since each example has a row.",
            "The columns follow `categories` and not the values, so new rows get the same columns "
            "as the training rows did.",
            "An unknown value equals no category, so its row of zeros needs no special case. "
            "`float` turns True and False into 1 and 0.",
        ],
        [mistakes.indicator_columns, ways.indicators_in_loops, ways.indicators_by_broadcasting],
    ),
    "prepare_columns": Solution(
        [
            "The mean and the deviation are learned, as weights are, so both come from the "
            "training rows alone. `np.nanmean` skips the holes.",
            "A hole filled with the mean becomes 0 once it is standardised, and then adds nothing "
            "to a weighted sum.",
            "A constant column has the deviation 0. It is all 0 after centring, so dividing by 1 "
            "leaves it so, where 0/0 would be NaN.",
            "The same numbers serve both matrices. A bird then gets the same inputs in any company.",
        ],
        [mistakes.prepare_columns, ways.prepare_column_by_column, ways.prepare_by_centring_first],
    ),
    "fold_accuracies": Solution(
        [
            "Each fold plays the test set in turn, so nothing may be learned from it.",
            "Means and deviations are learned too. So the columns are prepared inside the loop, "
            "from the kept rows.",
            "Fitting starts the model afresh, so one fold leaves no trace in the next.",
            "The mean of a vector of True and False is the share that are True, which is the accuracy.",
        ],
        [ways.fold_accuracies, ways.folds_by_remainders],
    ),
    "accuracy_gap": Solution(
        [
            "Accuracy is about being right, so each model's guesses are compared with y first. "
            "They become numbers, since NumPy won't subtract booleans.",
            "The difference is taken row by row. A bird that fools both models gives 0, so their "
            "shared luck cancels.",
            "The mean of the differences is the gap between the accuracies.",
            "The variance of a mean of n rows is that of one row over n. So its standard error is "
            "the deviation over √n.",
        ],
        [mistakes.accuracy_gap, ways.gap_in_loops, ways.gap_by_counting],
    ),
    "careful_study": Solution(
        [
            "Choosing is a kind of fitting, so it uses the training rows alone. Each candidate is "
            "scored on held-out folds, because the rows that it was fitted to would reward "
            "memorising.",
            "Validation leaves the winner fitted to only some of the rows. It is fitted again to "
            "all of them, since more rows should make it better.",
            "The test rows are prepared by the training rows' numbers, so no guess depends on "
            "another test row.",
            "`y_test` appears only in the last line, when nothing is left to decide. That is what "
            "makes the accuracy honest.",
        ],
        [ways.study_by_five_folds, ways.study_by_one_split],
    ),
    "raw_distance": Solution(
        [
            "Each column adds its squared difference, in whatever units it has. The kernel never "
            "sees the labels.",
            "A difference of 500 g adds 500² = 250,000. One of 2 mm of bill adds 4, and another "
            "species adds 2.",
            "So body mass decides almost alone, which is b.",
        ]
    ),
    "winners_score": Solution(
        [
            "A score on 50 birds is skill plus luck. Picking the highest of 40 picks good luck as "
            "well as skill.",
            "New birds leave the skill and draw the luck afresh. So expect a somewhat lower score.",
        ]
    ),
    "birds_needed": Solution(
        [
            "The standard error is √(p(1 − p) / n), and p(1 − p) is 0.9 · 0.1 = 0.09.",
            "Set it equal to 0.01, and square both sides: 0.09 / n = 0.0001.",
            "So n = 0.09 / 0.0001 = 900.",
        ]
    ),
    "penguin_shortlist": Solution(
        [
            "Each family gets at least two settings, so that none loses for want of a try. The "
            "list stays short, because more candidates bring more of the winner's curse.",
            "The perceptron may never settle on classes that overlap, so what matters is when it stops.",
            "The networks differ in size. A fixed `random_state` and a fixed number of epochs let "
            "anyone repeat them.",
            "Two prepared birds are typically about 5 apart, so σ = 1 and σ = 3 give a narrow "
            "kernel and a wide one. The linear kernel shows whether a curve is needed at all.",
        ],
        [ways.a_few_of_each],
    ),
}
