# shellcheck shell=bash
# Shared by the scripts beside it. Nothing here reads standard input or writes standard output,
# which belong to the program.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_dir=${SPINODAL_BUILD_DIR:-$root/build}
jobs=$(getconf _NPROCESSORS_ONLN)
if command -v nproc >/dev/null; then jobs=$(nproc); fi
mapfile -t build_packages < <(grep -v '^#' "$root/tools/packages.txt")

say() { echo "spinodal: $*" >&2; }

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
  configure_release "$@" && compile_target "$target" && return
  if [[ -n $(missing_packages "${build_packages[@]}") ]] &&
    install_packages "${build_packages[@]}" && configure_release "$@"; then
    compile_target "$target"
  else
    grep -A 12 -E 'CMake Error|not found' "$build_dir/configure.log" >&2
    return 1
  fi
)
