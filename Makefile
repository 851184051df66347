PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint bench starters

demo: .venv/installed
	$(BIN)/python graders/run.py grade cartpole examples/cartpole --out out

test: .venv/installed-dev
	$(BIN)/python tests/system_tools.py
	$(BIN)/python -m pytest -q -n auto --dist worksteal

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check --exclude examples .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed
	$(BIN)/python benchmarks/speed.py

starters: .venv/installed
	$(BIN)/python -m graders.starters

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@ .venv/installed
