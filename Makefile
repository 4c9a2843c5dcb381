# Sets up the environment under build/ and builds with CMake. Nothing needs activating afterwards.

ENV := $(CURDIR)/build/env
LINT_ENV := $(CURDIR)/build/lint-env
CONDA := $(firstword $(foreach tool,micromamba mamba conda,$(shell command -v $(tool) 2>/dev/null)))
JOBS ?= $(shell nproc)

export PATH := $(CURDIR)/build/bin:$(ENV)/bin:$(PATH)
# What ccache needs to work with a precompiled header.
export CCACHE_SLOPPINESS := pch_defines,time_macros,include_file_mtime,include_file_ctime

.PHONY: all demo test lint format bench clean
all: build/cmake/build.ninja
	cmake --build build/cmake -j $(JOBS)

demo: all
	examples/demo.sh build/demo

test: all
	cmake --build build/cmake -j $(JOBS) --target unit_tests
	build/bin/unit_tests --gtest_brief=1
	python -m pytest -q tests

lint: build/cmake/build.ninja $(LINT_ENV)/.ready
	PATH="$(LINT_ENV)/bin:$$PATH" $(ENV)/bin/python scripts/lint.py

format: $(ENV)/.ready $(LINT_ENV)/.ready
	PATH="$(LINT_ENV)/bin:$$PATH" $(ENV)/bin/python scripts/lint.py --fix

bench: all
	cmake --build build/cmake -j $(JOBS) --target bench_kernels
	python bench/speed.py $(if $(YARDSTICK),--yardstick $(YARDSTICK))

clean:
	rm -rf build/cmake build/bin build/lib build/demo

build/cmake/build.ninja: $(ENV)/.ready
	cmake -S . -B build/cmake -G Ninja -DCMAKE_BUILD_TYPE=Release -DFIELDCAST_OUTPUT=$(CURDIR)/build \
	  -DCMAKE_PREFIX_PATH=$(ENV) -DCMAKE_C_COMPILER=$(ENV)/bin/cc -DCMAKE_CXX_COMPILER=$(ENV)/bin/c++ \
	  -DCMAKE_CXX_COMPILER_LAUNCHER=ccache --log-level=WARNING
	@touch $@

$(ENV)/.ready: environment.yml
$(LINT_ENV)/.ready: environment-lint.yml
$(ENV)/.ready $(LINT_ENV)/.ready:
	$(if $(CONDA),,$(error make needs micromamba, mamba or conda on PATH. The quickest to get is micromamba: \
	  https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html))
	rm -rf $(@D)
	$(CONDA) env create --quiet --yes --prefix $(@D) --file $<
	@touch $@
