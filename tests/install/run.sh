#!/usr/bin/env bash
# Usage: run.sh tree|deb BUILD_DIR
# Installs a finished build outside the checkout, and uses it as a user would.
set -euo pipefail
source_dir=$(cd "$(dirname "$0")/../.." && pwd)
build_dir=$(realpath "$2")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

if [[ $1 == deb ]]; then
  cpack --config "$build_dir/CPackConfig.cmake" -B .
  dpkg-deb --field spinodal_*.deb Depends | grep 'libigraph.*libtbb' | grep -v mpi
  dpkg-deb --extract spinodal_*.deb .
else
  cmake --install "$build_dir" --prefix "$scratch/usr" >/dev/null
  [[ ! -f $build_dir/spinodal_mpi.so || -f usr/lib/spinodal/spinodal_mpi.so ]]
  cp -r usr/share/doc/spinodal/examples/boost_graph example
  cmake -S example -B example/build -DCMAKE_PREFIX_PATH="$scratch/usr"
  cmake --build example/build
  # Two triangles of weight 6 in a total of 12.5.
  example/build/cluster | grep -Fx '0 0 0 1 1 1 energy -5.75'
fi

usr/bin/spinodal detect "$source_dir/data/karate.edges" 2>&1 | grep -F 0.419790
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
