# shellcheck shell=bash
# Sourced by the scripts beside it, which take: <case> <hstdev-audit> <nvcc and arguments>...
# Each case is a function test_<case>, and runs in an empty folder.
set -euo pipefail

name=$1 audit=$2
shift 2
nvcc=("$@")
# shellcheck disable=SC2034 # for the cases
root=$(realpath "$(dirname "$0")/../../..")
fault="error: device code calls host function 'tile::area() const' [host-call]"

folder=$(basename "$0" .sh)/$name
rm -rf "$folder"
mkdir -p "$folder/tmp"
cd "$folder"
export TMPDIR=$PWD/tmp LC_ALL=C

# write_source <file> <the annotation of tile::area> <the kernel's name>
write_source() {
  mkdir -p "$(dirname "$1")"
  cat >"$1" <<END
namespace { __device__ float scale = 2; }
struct tile { float side; $2 float area() const { return side * side; } };
template <class T> __host__ __device__ float area_of(const T& x) { return x.area(); }
__global__ void $3(const tile* t, float* out) { *out = scale * area_of(*t); }
void launch_$3() { $3<<<1, 1>>>(nullptr, nullptr); }
END
}
write_source good.cu '__host__ __device__' good
write_source bad.cu '' bad
echo 'int main() {}' >main.cpp

fail() {
  cat log
  echo "FAILED: $*"
  exit 1
}
says() { grep -qF -- "$1" log || fail "it did not say: $1"; }
says_once() { [[ $(grep -cF -- "$1" log) == 1 ]] || fail "it did not say once: $1"; }
never_says() { ! grep -qF -- "$1" log || fail "it said: $1"; }
exists() { [[ -s $1 ]] || fail "$1 is missing"; }
is_gone() { [[ ! -e $1 ]] || fail "$1 is there"; }
passes() { "$@" >log 2>&1 || fail "it failed: $*"; }
fails() {
  local status=0
  "$@" >log 2>&1 || status=$?
  ((status != 0)) || fail "it passed: $*"
  ((status != 126 && status != 127)) || fail "it did not start: $*"
}
audited() { "$audit" "${nvcc[@]}" "$@"; }
host_is_clang() { [[ $("${nvcc[@]}" --dryrun -c good.cu 2>&1) == *--clang* ]]; }
is_silent() {
  passes "$@"
  [[ ! -s log ]] || fail "it was not silent"
}
finds_fault() {
  fails "$@"
  says_once "$fault"
}

count_is() { [[ $(grep -cE -- "$2" "${3-log}") == "$1" ]] || fail "not $1 times in ${3-log}: $2"; }
needs() { command -v "$1" >/dev/null || { echo "skipped: $1 is not installed" && exit; }; }

# A launcher in front of nvcc that runs the shell code in $1 after the real compile. It stands for a
# cache, or for an nvcc that writes other files.
write_meddler() {
  cat >meddler <<END
#!/usr/bin/env bash
"\$@" || exit
[[ "\$*" == *--dryrun* ]] || { cd "\$TMPDIR" && $1; }
END
  chmod +x meddler
}

# A copy of the audit that takes itself for another version.
write_other_audit() {
  local digest
  digest=$(grep -aoE 'hstdev-audit summaries [0-9a-f]{32}' "$1" | head -1)
  sed "s/${digest##* }/$(printf '%032d' 0)/g" "$audit" >other-audit
  chmod +x other-audit
  ! cmp -s "$audit" other-audit || fail "the audit does not hold its version in one piece"
}

run_case() {
  "test_$name"
  [[ -z $(ls -A tmp) ]] || fail "temporary files stay"
}
