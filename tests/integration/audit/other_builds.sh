#!/usr/bin/env bash
# The manual's recipes for Make and Meson, as they stand there.
# shellcheck source=tests/integration/audit/harness.sh
source "$(dirname "$0")/harness.sh"

# recipe <language>: the manual's block in that language.
recipe() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$root/docs/audit.md"; }

PATH=$(dirname "$audit"):$(dirname "$(command -v "${nvcc[0]}")"):$PATH
unset CUDACXX MAKEFLAGS MAKELEVEL
echo '__host__ __device__ int twice(int x) { return 2 * x; }' | cat good.cu - >kernels.cu
echo 'int twice(int); int main() { return twice(0); }' >main.cpp
touch audit.baseline

# follow <the folder of the objects> <the command that builds>...
follow() {
  local objects=$1
  shift
  passes "$@"
  passes "$objects/app"
  passes "$audit" --report "$objects"
  says 'Judged: 1 file with 1 kernel'

  sed -i '$s/__host__//' kernels.cu
  fails "$@"
  says "host code calls device function 'twice(int)'"
  is_gone "$objects/app"
  sed -i '2s/__host__ __device__//' kernels.cu
  finds_fault "$@"
  passes "$audit" --report "$objects" --write-baseline audit.baseline
  passes "$@"
}

test_make() {
  recipe make >Makefile
  follow . make
}

test_meson() {
  needs meson
  echo "project('app', 'cpp', 'cuda')
executable('app', 'main.cpp', 'kernels.cu')" >meson.build
  recipe ini | sed "s|/path/to/project|$PWD|" >audit.ini
  passes meson setup build --native-file audit.ini
  follow build meson compile -C build
}

run_case
