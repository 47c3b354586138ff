import pytest

ROSTER = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (77)
    Points Possible,,,,,10
"Lee, Ann",101,0001,alee,A,
"Müller, Bo",102,0002,bmuller,A,7
"Diaz, Cy",103,0003,cdiaz,B,
"Student, Test",999,,abc123,A,
"""


@pytest.fixture
def week(course):
    """`course`, with an assignment of two problems and a Canvas roster of three."""

    def assign(more="", roster=ROSTER, problems="[hw-1, hw-2]"):
        text = f"title: Week 1\nproblems: {problems}\n"
        if roster:
            text += "roster: roster.csv\n"
            course.write({"roster.csv": roster}, course.root)
        course.write({"week.yaml": text + more}, course.root)

    def run(*more, **how):
        return course.grade("--assignment", "week.yaml", *more, **how)

    def column(name):
        return {row["student"]: row[name] for row in course.table("grades.csv")}

    course.assign, course.run, course.column = assign, run, column
    course.ALL_RIGHT = "hw-1: 0.8\nhw-2: B\n"
    return course
