# For a student's own repository: the build fails below 80%. Copy it to .github/workflows/, and set the
# variable EIGENGRADE to what pip should install, such as git+https://github.com/OWNER/REPOSITORY@COMMIT.
# A student can edit this file, so it is for practice: take the marks of record from your own run.
name: Check my answers

on: [push]

permissions:
  contents: read

jobs:
  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          path: work
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install "${EIGENGRADE:?Set the variable EIGENGRADE}"
        env:
          EIGENGRADE: ${{ vars.EIGENGRADE }}
      - run: grade batch work --out results --student "$GITHUB_ACTOR" --only "ch11-A*,ch11-C2" --fail-under 80
