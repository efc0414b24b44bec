PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: evaluate test test-browsers lint install app

evaluate: $(INSTALLED)
	$(BIN)/dbpartition evaluate

test: $(INSTALLED)
	.ci/require chromium node npm
	$(BIN)/pytest -n 2 --dist loadfile

test-browsers: $(INSTALLED)
	.ci/require node npm firefox-esr WebKitWebDriver Xvfb
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[browsers]"
	$(BIN)/python -m tests.app.other_browsers

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

install: $(INSTALLED)

# It needs none of the package's own dependencies, so its environment holds only pip.
app: build/pip/bin/pip
	.ci/require node npm
	build/pip/bin/python -m app.build

build/pip/bin/pip:
	PYTHON=$(PYTHON) .ci/require venv
	$(PYTHON) -m venv build/pip

$(INSTALLED): setup.cfg constraints.txt
	PYTHON=$(PYTHON) .ci/require venv
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[web,ray,dev]"
	touch $@
