# shellcheck shell=bash
# Shared by the scripts beside it. Nothing here reads standard input or writes standard output,
# which belong to the program.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_dir=${SPINODAL_BUILD_DIR:-$root/build}
jobs=${SPINODAL_JOBS:-$(nproc)}
mapfile -t build_packages < <(grep -v '^#' "$root/tools/packages.txt")

say() { echo "spinodal: $*" >&2; }

# The release of GCC whose standard library a compiler uses, which tells of Clang too; or 0.
gcc_release() {
  local release
  # shellcheck disable=SC2086 # CXX may be several words, as in "ccache g++".
  release=$($1 -x c++ -E -dM -include cstddef /dev/null 2>/dev/null |
    sed -n 's/^#define _GLIBCXX_RELEASE //p') || true
  echo "${release:-0}"
}

# The compiler that the build will use. A build folder keeps its own, so one with an old compiler
# is set up afresh.
choose_compiler() {
  local cache=$build_dir/CMakeCache.txt cached
  cached=$(sed -n 's/^CMAKE_CXX_COMPILER:[A-Z]*=//p' "$cache" 2>/dev/null) || true
  if [[ -n $cached ]] && (($(gcc_release "$cached") >= 16)); then
    echo "$cached"
  else
    rm -f "$cache" "$build_dir/build.ninja" "$build_dir/Makefile"
    echo "${CXX:-c++}"
  fi
}

# Fails, saying what to get, unless the compiler and CMake are new enough. apt cannot be relied on
# for either.
require_toolchain() {
  local compiler=$1 release version needs=()
  release=$(gcc_release "$compiler")
  if ((release == 0)); then
    needs+=("GCC 16 or later, and $compiler is missing or is not GCC")
  elif ((release < 16)); then
    needs+=("GCC 16 or later, and $compiler is GCC $release")
  fi
  version=$(cmake --version 2>/dev/null | sed -n 's/^cmake version //p') || true
  if [[ -z $version ]]; then
    needs+=("CMake 4.4 or later, and there is no cmake")
  elif ! printf '4.4\n%s\n' "$version" | sort --version-sort --check=quiet; then
    needs+=("CMake 4.4 or later, and cmake is $version")
  fi
  ((${#needs[@]} > 0)) || return 0
  printf 'spinodal: the build needs %s\n' "${needs[@]}" >&2
  cat >&2 <<END
If you have newer ones, name the compiler in CXX and put cmake first on PATH. Otherwise
conda-forge has both, with every library (conda and mamba work too):
  micromamba create -f $root/tools/environment.yml && micromamba activate spinodal
END
  return 1
}

missing_packages() {
  local package
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      echo "$package"
  done
}

# Installs those of the named packages that are missing, or fails after naming them.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    say "the build needs your system's equivalents of: $*"
    return 1
  fi
  local missing apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]} > 0)) || return 0
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  say "installing with apt: ${missing[*]}"
  # One unreachable source fails the update, and need not stop the installation.
  "${apt[@]}" update </dev/null >&2 || true
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" </dev/null >&2 || {
    say "could not install them; as root, run: apt-get install ${missing[*]}"
    return 1
  }
}

# Arguments go to CMake. A folder that is ready is configured again only to apply them.
configure_release() {
  local generator=()
  if [[ -f $build_dir/build.ninja || -f $build_dir/Makefile ]]; then
    (($# == 0)) && grep -q '^CMAKE_BUILD_TYPE:.*=Release$' "$build_dir/CMakeCache.txt" && return
  else
    rm -f "$build_dir/CMakeCache.txt"
    if command -v ninja >/dev/null; then generator=(-G Ninja); fi
  fi
  cmake -S "$root" -B "$build_dir" "${generator[@]}" -DCMAKE_BUILD_TYPE=Release "$@" \
    >"$build_dir/configure.log" 2>&1
}

compile_target() {
  cmake --build "$build_dir" --parallel "$jobs" --target "$1" 2>&1 |
    { grep --line-buffered -Ev 'no work to do|Re-checking globbed|Built target' || true; } >&2
}

# build TARGET [CMAKE_OPTION...]. Packages are installed only if the build fails without them, so
# libraries from conda or a prefix of one's own are left to serve.
build() (
  local target=$1
  shift
  mkdir -p "$build_dir"
  # Both ends of a pipe may be tools/run.
  exec </dev/null 9>"$build_dir/.lock"
  if command -v flock >/dev/null; then flock 9; fi
  require_toolchain "$(choose_compiler)" || return
  configure_release "$@" && compile_target "$target" && return
  if [[ -n $(missing_packages "${build_packages[@]}") ]] &&
    install_packages "${build_packages[@]}" && configure_release "$@"; then
    compile_target "$target"
  else
    grep -A 12 -E 'CMake Error|not found' "$build_dir/configure.log" >&2
    return 1
  fi
)
