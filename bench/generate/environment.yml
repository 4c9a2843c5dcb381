# What the generators in this folder need, from conda-forge.
channels:
  - conda-forge
dependencies:
  - su2=8.5
  - scikit-fem=12
  - scipy
  - numpy
  - netcdf4
