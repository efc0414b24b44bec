PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: evaluate test lint install

evaluate: $(INSTALLED)
	$(BIN)/dbpartition evaluate

test: $(INSTALLED)
	$(BIN)/pytest -n 2 --dist loadfile

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

install: $(INSTALLED)

$(INSTALLED): setup.cfg constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[web,ray,dev]"
	touch $@
