# Added by `make lint`.
channels:
  - conda-forge
dependencies:
  - clang-tools=22.1
  - clangxx=22.1
  - python=3.12
  - ruff
  - mypy
