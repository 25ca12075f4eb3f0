name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      # The README's commands. A test keeps them the same.
      - if: runner.os != 'Windows'
        run: python3 -m venv .venv && .venv/bin/python -m pip install -e ".[dev]" && .venv/bin/python scripts/run_tests.py
      - if: runner.os == 'Windows'
        shell: cmd
        run: py -m venv .venv && .venv\Scripts\python -m pip install -e ".[dev]" && .venv\Scripts\python scripts\run_tests.py
        env:
          PY_PYTHON: "3.11"
