PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest -q -ra -p no:cacheprovider
export PATH := $(CURDIR)/$(BIN):$(PATH)
# uv compiles nothing, so without a cache every kernel would compile the frameworks anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: study test setup lab bench notebooks results lint test-library test-study test-models test-notebooks

study: setup
	$(BIN)/mwp run --profile quick

# Two parts run at a time, the longest first, on a thread each. TensorFlow and torch never share a process.
test: setup
	OMP_NUM_THREADS=1 $(MAKE) --no-print-directory --jobs=2 --output-sync lint test-notebooks test-library test-study test-models

lint:
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

test-library:
	$(PYTEST) --ignore tests/study

test-study:
	$(PYTEST) tests/study

test-models:
	$(PYTEST) tests/models/transformer
	$(PYTEST) tests/models/graph2tree $(shell find tests -type d -name torch)

test-notebooks:
	$(PYTEST) --nbval --nbval-current-env --nbval-sanitize-with notebooks/sanitize.cfg notebooks

setup: .venv/ready

# pip installs torch, so that its settings choose the build; uv installs the rest faster.
.venv/ready: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt torch uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --constraint constraints.txt --editable '.[study,dev]'
	touch $@

lab: setup
	$(BIN)/jupyter lab notebooks/00_start_here.ipynb --ServerApp.root_dir=$(CURDIR)

bench: setup
	$(BIN)/python -m benchmarks $(ONLY)

notebooks: setup
	$(BIN)/python tools/refresh_notebooks.py $(ONLY)

results: setup
	$(BIN)/mwp report --profile cpu
	$(BIN)/python tools/copy_tables.py
	$(BIN)/python tools/refresh_notebooks.py 08 09 10 14
