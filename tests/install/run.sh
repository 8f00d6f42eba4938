#!/usr/bin/env bash
# Usage: run.sh tree|deb|wheel BUILD_DIR
# Installs a finished build outside the checkout, and uses it as a user would.
set -euo pipefail
source_dir=$(cd "$(dirname "$0")/../.." && pwd)
build_dir=$(realpath "$2")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# From here on, programs run on the C++ runtime that Debian ships, whatever else is installed.
use_debian_runtime() {
  apt-get -qq -o APT::Sandbox::User="$(id -un)" download libstdc++6 libgcc-s1
  for package in lib*.deb; do dpkg-deb --extract "$package" runtime; done
  LD_LIBRARY_PATH=$(find "$scratch/runtime" -name '*.so.*' -printf '%h\n' | sort -u | paste -sd:)
  export LD_LIBRARY_PATH
  ldd "$1" | grep -F "libstdc++.so.6 => $scratch/runtime"
}

refuses() {
  local status=0
  usr/bin/spinodal "${@:2}" 2>message || status=$?
  grep -F "$1" message
  ((status == 2))
}

# In a new environment, which gets the latest pandas: scanpy may hold back that of the other tests.
check_wheel() {
  local venv=${SPINODAL_VENV:-$source_dir/build-venv} wheel binaries
  SPINODAL_BUILD_DIR=$build_dir AUDITWHEEL_ZIP_COMPRESSION_LEVEL=0 "$source_dir/tools/wheel" .
  wheel=$(echo spinodal-*-manylinux_*.whl)
  "$venv/bin/python" -m venv --without-pip usr
  "$venv/bin/python" -m pip --python usr/bin/python install --quiet --no-compile \
    --disable-pip-version-check "${wheel}[networkx]" igraph pandas pytest
  binaries=(usr/lib/python*/site-packages/{spinodal/_core*.so,spinodal.scripts/spinodal})
  unset PYTHONPATH
  use_debian_runtime "${binaries[0]}"
  "$venv/bin/python" "$source_dir/tests/install/check_libraries.py" "$wheel" "${binaries[@]}"
  usr/bin/python -B -m pytest -q -p no:cacheprovider "$source_dir/tests/python/test_frames.py"
  usr/bin/python -c 'import networkx as nx
print(len(nx.community.leiden_communities(nx.karate_club_graph(), backend="spinodal")))' | grep -Fx 4
  # igraph reaches its linear algebra, and the program its reports.
  usr/bin/spinodal compare "$source_dir/data/karate.edges" --runs 1 --report a.html | grep eigenvector
}

if [[ $1 == wheel ]]; then
  check_wheel
elif [[ $1 == deb ]]; then
  cpack --config "$build_dir/CPackConfig.cmake" -B .
  dpkg-deb --field spinodal_*.deb Depends | grep 'libigraph.*libtbb' | grep -v mpi
  dpkg-deb --extract spinodal_*.deb .
  use_debian_runtime usr/bin/spinodal
  # The wheel's test does the same for the Python module.
  if [[ -f $build_dir/spinodal_mpi.so ]]; then
    ctest --test-dir "$build_dir" --output-on-failure -R '^mpirun$'
  fi
else
  cmake --install "$build_dir" --prefix "$scratch/usr" >/dev/null
  [[ ! -f $build_dir/spinodal_mpi.so || -f usr/lib/spinodal/spinodal_mpi.so ]]
  cp -r usr/share/doc/spinodal/examples/boost_graph example
  cmake -S example -B example/build -DCMAKE_PREFIX_PATH="$scratch/usr"
  cmake --build example/build
  # Two triangles of weight 6 in a total of 12.5.
  example/build/cluster | grep -Fx 'communities [0, 0, 0, 1, 1, 1], energy -5.75'
  example/build/cluster | grep -Fx 'distances [0, 2, 2, 2.5, 4.5, 4.5]'
fi

usr/bin/spinodal detect "$source_dir/data/karate.edges" 2>&1 | grep -F 0.419790

# These errors are thrown inside shared libraries, on the system's runtime, and caught on ours.
printf '\037\213\010 not deflated at all' >broken.edges.gz
refuses broken.edges.gz detect broken.edges.gz
echo 'seeds = [' >broken.toml
refuses broken.toml:1 bench broken.toml

[[ $1 != wheel ]] || exit 0
grep -F 'time\-limit' usr/share/man/man1/spinodal.1 >/dev/null

# shellcheck source=/dev/null
source usr/share/bash-completion/completions/spinodal
completes() {
  COMP_WORDS=(spinodal "${@:2}") COMP_CWORD=$(($# - 1))
  _spinodal || true
  [[ ${COMPREPLY[*]} == "$1" ]]
}
completes detect det
completes --resolution detect --reso
completes strong detect --effort s
completes '' detect data/
