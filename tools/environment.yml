# Everything that building and testing Spinodal needs, from conda-forge:
#   micromamba create -f tools/environment.yml && micromamba activate spinodal
name: spinodal
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake >=3.22
  - ninja
  - pkg-config
  - catch2 >=3
  - cli11
  - eigen
  - expat
  - fmt
  - igraph >=1.0
  - jq
  - libboost-devel
  - libiconv
  - nlohmann_json
  - tbb-devel
  - tomlplusplus
  - zlib
  - zstd
  - zstd
