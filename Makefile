PYTHON ?= python3
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: study test setup lab bench notebooks

study: setup
	$(BIN)/mwp run --profile quick

# TensorFlow and torch each get a process of their own.
test: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest -q
	$(BIN)/pytest -q tests/models/keras
	$(BIN)/pytest -q tests/models/torch
	$(BIN)/pytest -q --nbval --nbval-current-env --nbval-sanitize-with notebooks/sanitize.cfg notebooks

setup: .venv/ready

# pip installs torch, so that its settings choose the build; uv installs the rest faster.
.venv/ready: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt torch uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --constraint constraints.txt --editable '.[study,dev]'
	touch $@

lab: setup
	$(BIN)/jupyter lab notebooks

bench: setup
	$(BIN)/python -m benchmarks

notebooks: setup
	$(BIN)/python tools/refresh_notebooks.py $(ONLY)
