# The front door. Each goal installs what it lacks; CMake does the building.

PREFIX ?= /usr/local
BUILD ?= build/release
JOBS ?= $(shell nproc)
# Outside the checkout, since an installed danwa-torch loads LibTorch from it.
VENV ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/danwa/venv
PYTHON := $(VENV)/bin/python
# LibTorch's folder; by default, the one in PyTorch's wheel.
TORCH ?= $(shell $(PYTHON) -c 'import sysconfig; print(sysconfig.get_path("purelib"))')/torch
PYTEST_OPTIONS ?= -m 'not slow'

export CCACHE_BASEDIR := $(CURDIR)
export DANWA_BUILD := $(abspath $(BUILD))
# Further options for every CMake build: this one, the wheel's, the linter's and the fuzzers'.
export DANWA_CMAKE_OPTIONS ?=

configure = cmake -S . -B $(BUILD) -G Ninja --log-level=WARNING $(DANWA_CMAKE_OPTIONS)
compile = cmake --build $(BUILD) -j $(JOBS)
pip_install = $(PYTHON) -m pip install -q

.PHONY: build demo torch install everything wheel test bench lint format packages venv test-tools lint-tools test-extras clean
.NOTPARALLEL:

build: packages
	$(configure)
	$(compile) --target danwa

demo: build
	$(BUILD)/bin/danwa parse examples/ferry.txt
	@echo "Now your own text: $(BUILD)/bin/danwa parse FILE, or 'make install' to have danwa on the PATH."

torch: packages $(if $(filter file,$(origin TORCH)),venv)
	$(configure) -DDANWA_TORCH=$(TORCH)
	$(compile) --target danwa danwa-torch

install: build
	$(compile) --target danwa_shared $$(test -e $(BUILD)/bin/danwa-torch && echo danwa-torch)
	cmake --install $(BUILD) --prefix $(PREFIX)

everything: packages test-tools
	$(configure) -DDANWA_TORCH=$(TORCH) -DDANWA_TESTS=ON
	$(compile)

wheel: packages test-tools
	PYTHON=$(PYTHON) tools/wheel
	$(pip_install) --force-reinstall --no-deps dist/danwa-*.whl

test: everything wheel
	ctest --test-dir $(BUILD) -j $(JOBS) --output-on-failure
	$(PYTHON) -m pytest -q $(PYTEST_OPTIONS)

# CORPORA=DIR, a folder that holds gum/, adds the benchmarks that need it.
bench: everything $(if $(CORPORA),wheel)
	$(pip_install) -r bench/requirements.txt
	$(foreach name,model $(if $(CORPORA),convert python_speed server graph agree drs drs_parser relations syntax verbs), \
	  $(PYTHON) bench/$(name).py --danwa $(BUILD)/bin/danwa $(if $(CORPORA),--corpora $(CORPORA)) &&) true

lint: lint-tools
	tools/layers
	clang-format --dry-run --Werror $$(git ls-files '*.h' '*.cpp' '*.inc')
	$(PYTHON) -m ruff check
	$(PYTHON) -m ruff format --check
	$(PYTHON) -m mypy python
	$(PYTHON) -m mypy bench --ignore-missing-imports --follow-imports=skip --allow-untyped-calls
	tools/tidy . -DDANWA_TORCH=$(TORCH) -DDANWA_PYTHON=ON -DPython_EXECUTABLE=$(PYTHON)

format:
	clang-format -i $$(git ls-files '*.h' '*.cpp' '*.inc')
	$(PYTHON) -m ruff format

packages:
	@tools/install-packages tools/packages.txt

venv:
	@tools/install-packages tools/packages-python.txt
	@test -x $(VENV)/bin/pip || python3 -m venv $(VENV)
	$(pip_install) --no-compile -r tools/requirements-torch.txt

test-tools: venv
	@tools/install-packages tests/packages.txt
	$(pip_install) -r tests/requirements.txt

lint-tools: packages test-tools
	tools/install-packages tools/packages-lint.txt
	$(pip_install) -r tools/requirements-lint.txt -r bench/requirements.txt

# What the slow tests need.
test-extras: test-tools
	$(pip_install) -r python/requirements-extras.txt

clean:
	rm -rf build dist
