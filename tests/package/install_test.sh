#!/usr/bin/env bash
# Installs a build, moves it, and builds the example of docs/library.md against it.
# usage: install_test.sh BUILD_DIRECTORY
set -euo pipefail
manual=$(dirname "${BASH_SOURCE[0]}")/../../docs/library.md
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The lines of the manual's code block in the given language.
block() {
  awk -v opening="\`\`\`$1" '/^```/ { inside = $0 == opening; next } inside' "$manual"
}

cmake --install "$1" --prefix "$work/installed" >/dev/null
prefix=$work/moved
mv "$work/installed" "$prefix"
ls "$prefix"/{lib/systemd/system/kopi.service,lib/sysusers.d/kopi.conf,share/doc/kopi/docs/library.md}
grep -q "CC BY 4.0" "$prefix/share/doc/kopi/copyright"

# Whatever is installed or exported becomes a promise, so it must be just this.
diff <(echo kopi/kopi.h) <(find "$prefix/include" -type f -printf '%P\n')
diff <(printf 'kopi::v1::%s\n' canonical_form canonical_hash steps_between) \
  <(nm --dynamic --defined-only --demangle "$(find "$prefix" -name libkopi.so)" |
    sed -n 's/^[0-9a-f]* . \(kopi::[A-Za-z0-9_:]*\).*/\1/p' | sort)

mkdir "$work/example"
block cpp >"$work/example/main.cpp"
block cmake >"$work/example/CMakeLists.txt"
# The same code again, inside a shared library. The program around it brings nothing of its own.
touch "$work/example/empty.cpp"
cat >>"$work/example/CMakeLists.txt" <<'END'
add_library(plugin SHARED main.cpp)
target_link_libraries(plugin PRIVATE kopi::kopi)
add_executable(host empty.cpp)
target_link_libraries(host PRIVATE plugin)
END
cmake -S "$work/example" -B "$work/build" -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_CXX_STANDARD=11 \
  -DCMAKE_CXX_FLAGS='-Wall -Wextra -Wpedantic -Werror'
grep "^kopi_DIR:PATH=$prefix/" "$work/build/CMakeCache.txt"
cmake --build "$work/build"

diff <(block text) <("$work/build/example")
diff <(block text) <("$work/build/host")
diff <(block text) <(KOPI_SIMD=unknown "$work/build/example")
diff <(block text | sed -n 1p) <(block cpp | grep -Eom1 '[1-9.]{81}' | "$prefix/bin/kopi" canon)

# The moved program finds kopi-pages.
"$prefix/bin/kopi" canon "$(dirname "$manual")/../examples/rival-book.pdf" | wc -l | grep -x 8
