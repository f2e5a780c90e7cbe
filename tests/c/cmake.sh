#!/usr/bin/env bash
# cmake.sh PREFIX PROFILE CARGO_DIR [CARGO_FLAG...]
# Checks that CMake installs what make does, that FetchContent takes Shoshi in, and which versions are accepted.
source tests/c/common.sh
cd "$scratch"
unset LD_LIBRARY_PATH
# These are make's own settings, so Cargo has nothing left to compile.
options=(-DSHOSHI_PROFILE="$2" -DSHOSHI_CARGO_DIR="$3" -DSHOSHI_COMMAND=ON
    -DSHOSHI_CARGO_BUILD="$(IFS=';' words=(build "${@:4}") && echo "${words[*]}")")

quietly cmake -S "$root" -B built "${options[@]}"
quietly cmake --build built
quietly cmake --install built --prefix installed
diff --recursive --no-dereference "$prefix" installed
echo "ok CMake installs what make does"

mkdir user
cat > user/CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.21)
project(user C)
include(FetchContent)
FetchContent_Declare(shoshi SOURCE_DIR "$root")
FetchContent_MakeAvailable(shoshi)
foreach(library shoshi static)
  add_executable(with-\${library} "$root/examples/c/document.c")
  target_link_libraries(with-\${library} shoshi::\${library})
endforeach()
END
quietly cmake -S user -B user/built "${options[@]}"
quietly cmake --build user/built
for library in shoshi static; do prints '^@article' user/built/with-$library "$root/tests/c/page.txt"; done
echo "ok FetchContent"

accepts() {
    mkdir -p finder
    printf 'cmake_minimum_required(VERSION 3.21)\nproject(finder NONE)\nfind_package(shoshi %s REQUIRED)\n' "$1" \
        > finder/CMakeLists.txt
    cmake -S finder -B "$(mktemp -dp .)" -DCMAKE_PREFIX_PATH="$prefix" > /dev/null 2>&1
}
version=$(pkg-config --modversion shoshi)
for wanted in '' "$version EXACT" "0.0.1...$version" "$version...<99"; do
    accepts "$wanted" || { echo "version $wanted was refused" >&2; exit 1; }
done
for wanted in 99 0.0.1...0.0.2 "0.0.1...<$version" 98...99; do
    if accepts "$wanted"; then echo "version $wanted was accepted" >&2; exit 1; fi
done
echo "ok ranges of versions"
