# Added by `make lint`.
channels:
  - conda-forge
dependencies:
  - clang-tools=22.1
  - clangxx=22.1
  - ruff
  - mypy
