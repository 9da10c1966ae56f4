PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test test-all test-destructive lint docs benchmark

demo: $(VENV)/.has-core
	$(BIN)/goodfit demo

test: $(VENV)/.has-test $(VENV)/colab/.complete
	$(BIN)/pytest -q -n auto --maxprocesses 4

test-all: $(VENV)/.has-test $(VENV)/colab/.complete
	$(BIN)/pytest -q -n auto --maxprocesses 4 -m "not destructive"

# Run this only in a virtual machine: see CONTRIBUTING.md.
test-destructive: $(VENV)/.has-test
	$(BIN)/pytest -q -m destructive

lint: $(VENV)/.has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

docs: $(VENV)/.has-lint
	$(BIN)/python docs/generate_api.py

benchmark: $(VENV)/.has-benchmark
	$(BIN)/python -m compileall -q autograder shared
	for name in peers scale portal copying; do $(BIN)/python -m tests.benchmarks.$$name || exit 1; done

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "goodfit needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv --clear $(VENV) || { rm -f $@; exit 1; }

# Colab's library versions, and the wheels that a handout installs over them, so that their tests need no network.
$(VENV)/colab/.complete: tests/colab-requirements.txt $(VENV)/.has-test
	rm -rf $(@D)
	$(BIN)/python -m pip install -q --no-warn-conflicts --no-compile --target $(@D)/site-packages -r $<
	$(BIN)/python -c 'from autograder.handouts.requirements import list_handout_requirements as f; print(*f(), sep="\n")' > $(@D)/handout.txt
	$(BIN)/python -m pip download -q --dest $(@D)/wheels -r $(@D)/handout.txt
	touch $@

$(VENV)/.has-core: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	touch $@

$(VENV)/.has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e ".[$*]"
	touch $@
