PYTHON ?= python3
MINUTES ?= 10
JOBS ?= 2
BIN := .venv/bin
READY := .venv/.installed

.PHONY: install checked-kernels demo test test-quick deep lint bench

install: $(READY)
	$(BIN)/python -m csolve.solvers.compiling

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable '.[dev]'
	touch $@

demo: $(READY)
	$(BIN)/csolve tiles tetravex-4x4
	$(BIN)/csolve life eden eden-eker
	$(BIN)/csolve klotski ane-rouge --max-moves 120

# The tests run the kernels with bounds checks, and those are compiled apart.
checked-kernels: $(READY)
	NUMBA_BOUNDSCHECK=1 $(BIN)/python -m csolve.solvers.compiling

test: checked-kernels
	$(BIN)/python -m pytest --numprocesses 2 --dist worksteal

test-quick: checked-kernels
	$(BIN)/python -m pytest --numprocesses 2 --dist worksteal -m "not slow"

# The random tests, on fresh seeds. ONLY may name files or folders of tests.
deep: checked-kernels
	$(BIN)/python tests/deep.py --minutes $(MINUTES) --jobs $(JOBS) $(ONLY)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo

# Compiled first, as an installed wheel is. PEERS may hold "--with NAME PATH" options.
bench: install
	$(BIN)/python -m compileall -q csolve
	$(BIN)/python -m benchmarks $(PEERS)
