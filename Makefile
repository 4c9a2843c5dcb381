# Sets up the environment under build/ and builds with CMake. Nothing needs activating afterwards.

BUILD := build
ENVIRONMENT := environment.yml
ENV := $(CURDIR)/$(BUILD)/env
LINT_ENV := $(CURDIR)/build/lint-env
SITE := $(ENV)/lib/python3.12/site-packages
CONDA := $(firstword $(foreach tool,micromamba mamba conda,$(shell command -v $(tool) 2>/dev/null)))
JOBS ?= $(shell nproc)

export PATH := $(CURDIR)/build/bin:$(ENV)/bin:$(PATH)
# What ccache needs to work with a precompiled header.
export CCACHE_SLOPPINESS := pch_defines,time_macros,include_file_mtime,include_file_ctime

.PHONY: all cuda demo demo-steady demo-stations test test-install sanitize fuzz lint format bench clean
all: $(BUILD)/cmake/build.ninja $(SITE)/fieldcast.pth
	cmake --build $(BUILD)/cmake -j $(JOBS)

# The same program for a GPU, as build/cuda/bin/fieldcast, in an environment of its own with PyPI's torch.
cuda: build/cuda/environment.yml
	$(MAKE) all BUILD=build/cuda ENVIRONMENT=$<

build/cuda/environment.yml: environment.yml
	mkdir -p $(@D)
	sed '/pytorch=/d' $< > $@
	printf '  - pip\n  - pip: [torch==2.11.0]\n' >> $@

demo: all
	examples/demo.sh build/demo

demo-steady: all
	examples/steady_demo.sh build/demo

demo-stations: all
	examples/stations_demo.sh build/demo

# Tests run side by side, where threads that spin as they wait would hold up the others.
test: all
	cmake --build build/cmake -j $(JOBS) --target unit_tests check_cuda
	build/bin/unit_tests --gtest_brief=1
	OMP_WAIT_POLICY=passive python -m pytest -q -n $(JOBS) --dist loadfile tests

test-install: all
	python -m pytest -v tests/install

sanitize: $(ENV)/.ready $(LINT_ENV)/.ready
	scripts/sanitize.sh test

fuzz: $(ENV)/.ready $(LINT_ENV)/.ready
	scripts/sanitize.sh fuzz $(or $(FUZZ_SECONDS),60)

lint: build/cmake/build.ninja $(LINT_ENV)/.ready
	PATH="$(LINT_ENV)/bin:$$PATH" $(ENV)/bin/python scripts/lint.py

format: $(ENV)/.ready $(LINT_ENV)/.ready
	PATH="$(LINT_ENV)/bin:$$PATH" $(ENV)/bin/python scripts/lint.py --fix

bench: all
	cmake --build build/cmake -j $(JOBS) --target bench_kernels
	python bench/speed.py $(if $(YARDSTICK),--yardstick $(YARDSTICK))

clean:
	rm -rf build/cmake build/bin build/lib build/python build/demo

# Makes the module importable from the environment's Python.
$(SITE)/fieldcast.pth: $(ENV)/.ready
	echo $(CURDIR)/$(BUILD)/python > $@

$(BUILD)/cmake/build.ninja: $(ENV)/.ready Makefile
	cmake -S . -B $(@D) -G Ninja -DCMAKE_BUILD_TYPE=Release -DFIELDCAST_OUTPUT=$(CURDIR)/$(BUILD) \
	  -DCMAKE_PREFIX_PATH="$(ENV);$(SITE)/torch" -DFIELDCAST_PYTHON=ON -DPython_EXECUTABLE=$(ENV)/bin/python \
	  -DCMAKE_C_COMPILER=$(ENV)/bin/cc -DCMAKE_CXX_COMPILER=$(ENV)/bin/c++ \
	  -DCMAKE_CXX_COMPILER_LAUNCHER=ccache --log-level=WARNING
	@touch $@

$(ENV)/.ready: $(ENVIRONMENT)
$(LINT_ENV)/.ready: environment-lint.yml
$(ENV)/.ready $(LINT_ENV)/.ready:
	$(if $(CONDA),,$(error make needs micromamba, mamba or conda on PATH. The quickest to get is micromamba: \
	  https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html))
	rm -rf $(@D)
	$(CONDA) env create --quiet --yes --prefix $(@D) --file $<
	@touch $@
