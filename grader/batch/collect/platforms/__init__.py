"""A module for each course platform, which knows how that platform names the files of a download."""

from grader.batch.collect.platforms.blackboard import Blackboard
from grader.batch.collect.platforms.brightspace import Brightspace
from grader.batch.collect.platforms.canvas import Canvas
from grader.batch.collect.platforms.gradescope import Gradescope
from grader.batch.collect.platforms.moodle import Moodle
from grader.batch.collect.platforms.naming import Platform

# The first that fits a name has it, so Canvas, whose names are the least marked, comes late.
PLATFORMS: list[Platform] = [Blackboard(), Moodle(), Brightspace(), Canvas(), Gradescope()]
