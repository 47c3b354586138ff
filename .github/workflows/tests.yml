name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      HF_HOME: ${{ github.workspace }}/.model
      # With this set, a test fails where it would skip for want of a browser, the model or libseccomp.
      # Only Linux is expected to have them all.
      STRICT: ${{ matrix.os == 'ubuntu-latest' }}
    defaults:
      run:
        shell: bash
    steps:
      - name: Keep line ends as they were committed
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      - uses: actions/cache@v4
        with:
          path: .model/assets
          key: model-${{ runner.os }}-${{ hashFiles('grader/prose/model.py', 'grader/prose/convert.py') }}
      - run: python -m pip install -e ".[test]"
      - run: CI="$STRICT" python -m pytest -q -n auto
