PYTHON ?= python3
BIN := .venv/bin
LOWEST ?= .venv/lowest
BENCHMARKS := $(filter-out __init__ timing recording rocket_twin twin_class twin_served,$(basename $(notdir $(wildcard benchmarks/*.py))))

.PHONY: demo test test-long lint lowest bench starters

demo: .venv/installed
	$(BIN)/python graders/run.py grade cartpole examples/cartpole --out out

test: .venv/installed-dev
	$(BIN)/python tests/system_tools.py
	$(BIN)/python -m pytest -q -n auto --dist worksteal -m "not long"

test-long: .venv/installed-dev
	$(BIN)/python -m pytest -q -n auto --dist worksteal -m long

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check --exclude examples,benchmarks/class,benchmarks/unseen_solutions .
	$(BIN)/mypy
	$(BIN)/lint-imports

# In an environment of its own, which is made anew each time.
lowest:
	$(PYTHON) -m venv --clear $(LOWEST)
	$(PYTHON) tests/lowest_versions.py > $(LOWEST)/constraints.txt
	$(LOWEST)/bin/python -m pip install --quiet --constraint $(LOWEST)/constraints.txt --editable ".[cluster]"
	$(LOWEST)/bin/python -m pytest -q tests/smoke.py

bench: .venv/installed
	for name in $(or $(ONLY),$(BENCHMARKS)); do $(BIN)/python -m benchmarks.$$name || exit; done

starters: .venv/installed
	$(BIN)/python -m graders.config.starters

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@ .venv/installed
