# Targets run in VENV, which is made on first use.
PYTHON ?= python3
VENV ?= .venv
TEACHER ?= FacebookAI/roberta-base
YARDSTICK ?= en_core_web_sm
VECTORS ?= en_core_web_lg
RECIPE ?= tempeval
JOBS ?= 2
PARSER ?= builtin
TORCH ?= torch
EXTRA ?= cluster
PY = $(VENV)/bin/python
REPORT = $(PY) -m navytime.report
BY_STORY = --fold-by story --jobs $(JOBS)
READY = $(VENV)/.installed
FLOORS = $(VENV)/floors

.PHONY: reader demo screenshot test floors lint train parser wordnet bench cv papers neural replications results extras schema

$(READY): setup.cfg
	$(PYTHON) -m venv $(VENV)
	$(PY) -m pip install --quiet --editable ".[dev]"
	touch $@

# Adds the document readers, Stanza and PyTorch to VENV.
# TORCH is what pip is asked for first, such as a CPU build.
extras: $(READY)
	$(PY) -m pip install --quiet $(TORCH)
	$(PY) -m pip install --quiet --editable ".[documents,neural,stanza]"

demo: $(READY)
	$(PY) -m navytime.annotate examples/raw.txt --format table

# Needs Chromium on PATH.
screenshot: $(READY)
	$(PY) docs/screenshot.py docs/timeline.png

test: $(READY)
	$(PY) -m pytest $(PYTEST_FLAGS)

# The tests on the lowest versions that setup.cfg allows for the base install and one EXTRA.
floors: $(READY)
	$(PY) -m uv venv --quiet --clear --python $(PY) $(FLOORS)
	$(PY) -m uv pip compile --quiet --python $(FLOORS) --resolution lowest-direct \
		--extra $(EXTRA) --output-file $(FLOORS)/pins.txt setup.cfg
	$(PY) -m uv pip install --quiet --python $(FLOORS) -r $(FLOORS)/pins.txt --editable ".[test]"
	$(FLOORS)/bin/python -m pytest $(PYTEST_FLAGS)

lint: $(READY)
	$(PY) -m ruff check .
	$(PY) -m ruff format --check .
	$(PY) -m mypy
	$(VENV)/bin/lint-imports --no-cache

train: $(READY)
	$(PY) -m navytime.train --recipe paper --parser $(PARSER) -o models/paper
	$(PY) -m navytime.train --recipe tempeval --parser $(PARSER) -o models/tempeval
	$(PY) -m navytime.train --recipe default --parser $(PARSER) -o models/default

# Needs `make extras`. TEXT is plain text for the teacher to label, besides silver.
# Run `make train` afterwards: the classifiers learn from the parser's output.
parser: $(READY)
	$(PY) -m navytime.build parser $(TEXT) --teacher $(TEACHER) -o models/parser $(PARSER_FLAGS)

wordnet: $(READY)
	$(PY) -m navytime.build wordnet -o models/wordnet.npz

schema: $(READY)
	$(PY) -m navytime.core.schema > docs/document.schema.json

bench: $(READY)
	$(PY) benchmarks/speed.py --yardstick $(YARDSTICK)

# Reports go to reports/, and take further options from REPORT_FLAGS.
cv: $(READY)
	$(REPORT) cv --recipe $(RECIPE) --jobs $(JOBS) -o reports/cv-$(basename $(notdir $(RECIPE))) $(REPORT_FLAGS)

papers: $(READY)
	$(REPORT) papers --jobs $(JOBS) -o reports/papers $(REPORT_FLAGS)

# The attention LSTM's tables, which `papers` includes after `make extras`.
neural: $(READY)
	$(REPORT) neural -o reports/neural $(REPORT_FLAGS)

# Needs `make extras`, and the spaCy pipeline VECTORS.
replications: $(READY)
	$(PY) benchmarks/word_vectors.py $(VECTORS) letc te3-test -o reports/vectors.txt
	$(REPORT) neural --vectors reports/vectors.txt $(BY_STORY) --folds 5 -o reports/neural
	$(REPORT) papers --no-neural $(BY_STORY) --folds 5 -o reports/papers
	$(REPORT) page docs/replications.md

# A reader's measures: the shipped `default` on the test part, and each genre left out in training.
reader: $(READY)
	$(REPORT) reader --model default -o reports/reader
	$(REPORT) reader --recipe default --hold-out genres --jobs $(JOBS) -o reports/reader-genres

# Scores the shipped models, so run `make train` first if the code or a recipe has changed.
results: replications reader
	$(REPORT) records tempeval3 te3-anchors -o reports/shipped
	$(REPORT) records tbet eventtime --model paper --model decision-tree --model tempeval -o reports/anchors
	$(REPORT) records timebank-dense matres tddiscourse-man tddiscourse-auto -o reports/pairs
	$(REPORT) records news-times wikiwars --model tempeval -o reports/times
	$(REPORT) cv --recipe tempeval $(BY_STORY) --folds 3 -o reports/folds
	$(REPORT) page docs/results.md
