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

configure = cmake -S . -B $(BUILD) -G Ninja --log-level=WARNING $(CMAKE_OPTIONS)
compile = cmake --build $(BUILD) -j $(JOBS)
pip_install = $(PYTHON) -m pip install -q

.PHONY: build demo torch install everything test bench lint format packages venv test-tools clean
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
	cmake --install $(BUILD) --prefix $(abspath $(PREFIX))

everything: packages test-tools
	$(configure) -DDANWA_TORCH=$(TORCH) -DDANWA_TESTS=ON
	$(compile)

test: everything
	ctest --test-dir $(BUILD) -j $(JOBS) --output-on-failure
	PATH=$(VENV)/bin:$$PATH tools/wheel
	$(pip_install) --force-reinstall --no-deps dist/danwa-*.whl
	$(PYTHON) -m pytest -q $(PYTEST_OPTIONS)

# CORPORA=DIR, a folder that holds gum/, adds the benchmarks that need it.
bench: everything
	$(pip_install) -r bench/requirements.txt
	$(PYTHON) bench/model.py --danwa $(BUILD)/bin/danwa $(if $(CORPORA),--corpora $(CORPORA))

lint: packages test-tools
	tools/install-packages tools/packages-lint.txt
	$(pip_install) -r tools/requirements-lint.txt -r bench/requirements.txt
	tools/layers
	clang-format --dry-run --Werror $$(git ls-files '*.h' '*.cpp' '*.inc')
	$(PYTHON) -m ruff check
	$(PYTHON) -m ruff format --check
	$(PYTHON) -m mypy
	PATH=$(VENV)/bin:$$PATH DANWA_CMAKE_OPTIONS="-DDANWA_TORCH=$(TORCH)" tools/tidy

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

clean:
	rm -rf build dist
