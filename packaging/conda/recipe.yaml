# The command with every format, the C++ and C libraries, and the Python module. docs/install.md has the command.
package:
  name: fieldcast
  version: 0.1.0

source:
  path: ../..

build:
  script:
    env:  # so that ccache can serve a second build
      CMAKE_CXX_COMPILER_LAUNCHER: ${{ env.get("CMAKE_CXX_COMPILER_LAUNCHER", default="") }}
      CCACHE_DIR: ${{ env.get("CCACHE_DIR", default="") }}
      CCACHE_SLOPPINESS: ${{ env.get("CCACHE_SLOPPINESS", default="") }}
    content:
      - >-
        cmake -S . -B build -G Ninja $CMAKE_ARGS -DCMAKE_PREFIX_PATH="$PREFIX" -DCMAKE_INSTALL_PREFIX="$PREFIX"
        -DFIELDCAST_PYTHON=ON -DPython_EXECUTABLE="$PYTHON"
      - cmake --build build -j "$CPU_COUNT"
      - cmake --install build

requirements:
  build:
    - ${{ compiler('c') }}
    - ${{ compiler('cxx') }}
    - ${{ stdlib('c') }}
    - cmake >=3.26
    - ninja
  host:
    - libtorch 2.13.* cpu_mkl*
    - pytorch 2.13.* cpu_mkl*
    - libnetcdf
    - hdf5
    - libmatio
    - vtk-base 9.7.*
    - tbb-devel  # which VTK's headers include
    - libzip
    - libarrow
    - libparquet
    - mpich
    - cairo
    - cli11
    - tomlplusplus
    - indicators
    - python 3.12.*
    - pybind11 >=3
  run:
    - ${{ pin_compatible('pytorch', lower_bound='x.x.x', upper_bound='x.x.x') }}
    - numpy >=2
    - pandas >=2.2
    - xarray >=2025.4

tests:
  - script:
      - fieldcast simulate airfoils --runs 3 --resolution 16 -o airfoils.nc
      - python -c "import fieldcast; assert fieldcast.inspect('airfoils.nc')['cases'] == 3"

about:
  summary: Learns continuous fields from simulations, grids and sensors, and gives them at any point and time
  license: Apache-2.0
  license_file: LICENSE
