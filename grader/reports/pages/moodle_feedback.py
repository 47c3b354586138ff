"""The zip for Moodle's "Upload multiple feedback files in a zip".

Moodle splits a folder's name at its underscores, and gives what is inside to the participant whose number
comes second. It ignores the name before that.
"""

import io
import re
import zipfile

from grader.reports.files.moodle_worksheet import participants
from grader.reports.overview import Overview
from grader.reports.pages.feedback_page import FeedbackPages

_LONGEST_NAME = 50


def moodle_feedback(overview: Overview, pages: FeedbackPages) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for number, row in participants(overview.book).items():
            name = re.sub(r"[\W_]+", " ", row.student.platform_name)[:_LONGEST_NAME].strip()
            folder = f"{name}_{number}_assignsubmission_file_"
            letters = {"html": pages.page(row, with_links=False), "txt": overview.letter(row)}
            for ending, text in letters.items():
                # A ZipInfo has a fixed date, so the same feedback gives the same bytes.
                archive.writestr(zipfile.ZipInfo(f"{folder}/feedback.{ending}"), text, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
