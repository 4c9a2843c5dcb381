# Everything that `make` needs, from conda-forge. The linters are in environment-lint.yml.
channels:
  - conda-forge
dependencies:
  - cxx-compiler
  - cmake>=3.26
  - ninja
  - ccache
  - pytorch=2.13=cpu_mkl*
  - libhwy
  - libnetcdf
  - hdf5
  - libmatio
  - vtk=9.7
  - libzip
  - libarrow
  - cairo
  - cli11
  - tomlplusplus
  - indicators
  - gtest
  - python=3.12
  - numpy
  - xarray
  - netcdf4
  - h5py
  - scipy
  - pytest
