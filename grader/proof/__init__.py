"""Checks a written proof in three stages.

1. `document` reads it: text becomes a list of formulas, each with the part it plays in its sentence.
2. `checker` puts each formula into the task's symbols (`meaning`, `letters`), and `claims` checks it
   against the hypotheses and earlier lines, using `algebra`.
3. `working` and `rewriting` say whether the steps lead to the goal, and `milestones` what they earn on the way.

`chain` takes the place of the last two where each line must say the same as the one before.
"""
