# Everything that building and testing Spinodal needs, from conda-forge:
#   micromamba create -f tools/environment.yml && micromamba activate spinodal
name: spinodal
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx >=16
  - cmake >=4.4
  - ninja
  - pkg-config
  - catch2 >=3.16
  - cli11 >=2.7
  - coin-or-clp >=1.17
  - d3 >=5.15
  - eigen >=5.0
  - expat
  - igraph >=1.0
  - jq
  - libboost-devel >=1.91
  - libhwy >=1.4
  - libiconv
  - libutf8proc >=2.11
  - nlohmann_json
  - tbb-devel >=2023.1
  - tomlplusplus
  - zlib
  - zstd
