# For an instructor's private repository that holds problems/ and submissions/.
# Copy it to .github/workflows/, and set the repository variable EIGENGRADE to what pip should install,
# such as git+https://github.com/OWNER/REPOSITORY@COMMIT.
name: Grade the class

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency: grade

jobs:
  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install "${EIGENGRADE:?Set the repository variable EIGENGRADE}"
        env:
          EIGENGRADE: ${{ vars.EIGENGRADE }}
      # The model for written answers, as converted, so that its 870 MB are downloaded once and not each run.
      - uses: actions/cache@v4
        with:
          path: ~/.cache/huggingface/assets
          key: eigengrade-model-${{ vars.EIGENGRADE }}
      # Commit results/store.sqlite after `grade review`, and its decisions count here too.
      - run: grade batch submissions --problems problems --out results
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: results
          path: results
