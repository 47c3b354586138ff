"""A formula, an equation, an inequality or a set, judged by what it means and, if asked, by its form.

`spec` has the keys, and reads them into an `expected.Expected`. Then `reading` makes a tree of the answer
and `judge` gives the verdict, with `required_form` for its form and `misreadings` for what else it may mean.
"""

from grader.kinds.expression.spec import Expression

__all__ = ["Expression"]
