# shellcheck shell=bash
# How the scripts configure, build and test. Source it, and call its functions from the root of
# the repository.

cores=$(getconf _NPROCESSORS_ONLN)
if command -v nproc >/dev/null; then cores=$(nproc); fi

is_configured() {
  [[ -f $1/build.ninja || -f $1/Makefile ]]
}

# configure DIRECTORY [CMAKE_ARGUMENT...]
# A new directory compiles each target as one unit, which reads the heavy headers far fewer times.
# One that exists keeps its generator and its settings.
configure() {
  local directory=$1
  shift
  if [[ ! -f $directory/CMakeCache.txt ]]; then
    set -- -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 "$@"
    if command -v ninja >/dev/null; then set -- -G Ninja "$@"; fi
  fi
  cmake -S . -B "$directory" --log-level=WARNING "$@"
}

# build DIRECTORY [TARGET...]
# Says nothing if there is nothing to do.
build() {
  local directory=$1
  shift
  cmake --build "$directory" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}" --target "${@:-all}" |
    { grep --line-buffered -v -e 'Re-checking globbed' -e '^ninja: no work to do' || true; }
}

# build_without_tests TARGET...
build_without_tests() {
  is_configured build || configure build -DKOPI_TESTS=OFF
  build build "$@"
}

# run_tests DIRECTORY [CTEST_ARGUMENT...]
run_tests() {
  local directory=$1
  shift
  ctest --test-dir "$directory" --parallel "${CTEST_PARALLEL_LEVEL:-$cores}" --output-on-failure \
    --no-tests=error "$@"
}
