#!/usr/bin/env bash
# patched.sh DIRECTORY CHECK...: applies chapter 7's patch to a copy of SASL in DIRECTORY, builds
# the command there, and checks the chapter against it.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
copy=$1
shift

rm -rf "$copy"
mkdir -p "$copy"
cp -R "$root"/{CMakeLists.txt,CMakePresets.json,LICENSE,cmake,codegen,grammar,lexer,sasl,semantic,source,tools,vm} "$copy"
cd "$copy"
patch -p1 <"$root/docs/tutorial/copysign.patch"
cmake --preset default -DSASL_TESTS=OFF
cmake --build --preset default --target sasl-command
PATH=$copy/build/bin:$PATH "$@" "$root"/docs/tutorial/7-*.md
