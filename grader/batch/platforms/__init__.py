"""A module for each course platform, which knows how that platform names the files of a download."""

from grader.batch.platforms.base import Platform
from grader.batch.platforms.blackboard import Blackboard
from grader.batch.platforms.brightspace import Brightspace
from grader.batch.platforms.canvas import Canvas
from grader.batch.platforms.gradescope import Gradescope
from grader.batch.platforms.moodle import Moodle

# The first that fits a name has it, so Canvas, whose names are the least marked, comes late.
PLATFORMS: list[Platform] = [Blackboard(), Moodle(), Brightspace(), Canvas(), Gradescope()]
