PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt
CATALOGUE := spelbordet/locale/sv/LC_MESSAGES/django
EXTRACT := $(BIN)/spelbordet makemessages -v0 -l sv -e html,jinja,py,txt --no-location --no-obsolete --no-wrap -i tests -i data \
	&& sed -i /^.POT-Creation-Date/d $(CATALOGUE).po
PYTEST := $(BIN)/pytest --numprocesses 3 --dist loadfile --no-loadscope-reorder
# The tests in which the two databases differ most, and the slow ones, which `make test` leaves out.
ON_BOTH := slow or many_processes or faults or released_formats or backups or user_rules \
	or (games and (tables or leaderboards or clubs))
BIOME_VERSION := 2.6.11
BIOME := .venv/node_modules/.bin/biome check --config-path .ci/biome.json
DJADE := $(BIN)/djade --target-version 5.2
checked = $$(find $(1) | grep --invert-match --line-regexp --fixed-strings --file .ci/unchecked-files)
SCRIPTS_AND_STYLES := $(call checked,static -name '*.js' -o -name '*.css')
TEMPLATES := $(call checked,templates -name '*.html')

# The tests start some hundred processes, which would each compile the project anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-slow test-postgres test-engines test-install faults bench bench-smoke check format messages browser

run: .venv/installed
	$(BIN)/spelbordet serve $(ARGS)

test: .venv/installed-dev browser
	$(PYTEST) -m "not slow$(if $(SWEEPS),, and not sweep)" $(ARGS)

test-slow: .venv/installed-dev browser
	$(PYTEST) -m slow $(ARGS)

test-postgres: .venv/installed-dev
	TEST_ON=postgres $(PYTEST) --ignore tests/browser --ignore tests/life $(if $(SHORT),-k "$(ON_BOTH)") $(ARGS)

test-engines: .venv/installed-dev
	$(BIN)/pytest tests/engines $(ARGS)

test-install: .venv/installed-dev
	$(BIN)/pytest tests/machines $(ARGS)

faults: .venv/installed-dev browser
	KILLS=200 $(BIN)/pytest tests/faults
	TAPS=1000 $(BIN)/pytest tests/browser/test_random_taps.py
	STEPS=100000 $(BIN)/pytest --numprocesses 2 --dist worksteal -rP tests/life
	TEST_ON=postgres $(BIN)/pytest tests/faults

bench: .venv/installed-dev browser
	$(BIN)/python -m tests.benchmarks $(ARGS)

bench-smoke: .venv/installed-dev browser
	$(BIN)/python -m tests.benchmarks --smoke

check: .venv/installed-dev .venv/biome-$(BIOME_VERSION)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIOME) --error-on-warnings $(SCRIPTS_AND_STYLES)
	$(DJADE) --check $(TEMPLATES)
	$(BIN)/spelbordet makemigrations --check --dry-run
	$(EXTRACT)
	@# Fails on a message that is missing or fuzzy, and on a compiled catalogue that is out of date.
	msgcmp $(CATALOGUE).po $(CATALOGUE).po
	msgfmt --check-format --output-file - $(CATALOGUE).po | cmp - $(CATALOGUE).mo

format: .venv/installed-dev .venv/biome-$(BIOME_VERSION)
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	$(BIOME) --write $(SCRIPTS_AND_STYLES)
	-$(DJADE) $(TEMPLATES)

messages: .venv/installed
	$(EXTRACT)
	msgfmt --check-format --statistics --output-file $(CATALOGUE).mo $(CATALOGUE).po

browser: .venv/installed-dev
	@{ command -v chromium || command -v chromium-browser || command -v google-chrome; } >/dev/null \
		|| { [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -y -qq chromium chromium-headless-shell; } \
		|| $(BIN)/playwright install chromium

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP) --editable .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP) --editable '.[dev]'
	touch $@ .venv/installed

.venv/biome-$(BIOME_VERSION): | $(BIN)/pip
	npm install --silent --no-save --prefix .venv @biomejs/biome@$(BIOME_VERSION)
	touch $@
