# Targets run in VENV, which is made on first use.
PYTHON ?= python3
VENV ?= .venv
TEACHER ?= en_core_web_md
PY = $(VENV)/bin/python
READY = $(VENV)/.installed

.PHONY: demo test lint train parser wordnet bench

$(READY): setup.cfg
	$(PYTHON) -m venv $(VENV)
	$(PY) -m pip install --quiet --editable ".[dev]"
	touch $@

demo: $(READY)
	$(PY) -m navytime.annotate examples/raw.txt --format table

test: $(READY)
	$(PY) -m pytest $(PYTEST_FLAGS)

lint: $(READY)
	$(PY) -m ruff check .
	$(PY) -m ruff format --check .
	$(PY) -m mypy

train: $(READY)
	$(PY) -m navytime.train --recipe paper -o models/paper
	$(PY) -m navytime.train --recipe default -o models/default

# Run `make train` afterwards: the classifiers learn from the parser's output.
parser: $(READY)
	$(PY) -m navytime.build parser --teacher $(TEACHER) -o models/parser

wordnet: $(READY)
	$(PY) -m navytime.build wordnet -o models/wordnet.npz

bench: $(READY)
	$(PY) benchmarks/speed.py
