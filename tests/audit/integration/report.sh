#!/usr/bin/env bash
# --report, as text and as SARIF.
# shellcheck source=tests/audit/integration/harness.sh
source "$(dirname "$0")/harness.sh"

test_each_finding_once() {
  mkdir -p build/deep
  mv bad.cu bad.cuh
  sed -i 's/^__global__/static &/; s/^void/static void/; $a void USER() { launch_bad(); }' bad.cuh
  echo '#include "bad.cuh"' >a.cu
  echo '#include "./bad.cuh"' >b.cu
  survey=("$audit" --warn-only --allow 'gone::*' --disable layout "${nvcc[@]}" -c)
  (cd build && passes "${survey[@]}" -DUSER=a ../a.cu '-gencode=arch=compute_'{75\,code=sm_75,90\,code=sm_90})
  passes "${survey[@]}" -DUSER=b "$PWD/b.cu" -o build/deep/b.o
  ar rc build/liball.a build/a.o build/deep/b.o
  passes "${nvcc[@]}" -dc good.cu -o build/good.o
  passes "${nvcc[@]}" -dlink build/good.o -o build/linked.o
  g++ -c main.cpp -o build/main.o
  printf 'BC\xc0\xde' >build/bitcode.o

  passes "$audit" --report build
  count_is 1 "^bad.cuh:3: warning: device code calls"
  count_is 1 '^host-call +0 +1$'
  count_is 1 '^guard +0 +0$'
  count_is 1 '^layout +off$'
  says "the pattern 'gone::*' matches nothing"
  says 'Judged: 2 files with 2 kernels'
  says 'Not judged: 3 files'
  says 'build/bitcode.o: it is no ELF object'
  says 'build/good.o: it was compiled without the audit'
  says 'build/main.o: it was compiled without the audit'
  fails "$audit" --report build/liball.a --error host-call
  count_is 1 "^bad.cuh:3: error: device code calls"
  says 'Judged: 2 files with 2 kernels'
}

test_failed_compile_is_reported() {
  cp good.cu source.cu
  is_silent audited -c source.cu
  ar rc libold.a source.o
  ar rcT libthin.a source.o
  cp bad.cu source.cu
  finds_fault audited -c source.cu
  for path in . source.o; do
    finds_fault "$audit" --report $path
    says 'Judged: 1 file with 1 kernel'
  done
  passes "$audit" --report . --write-baseline known
  is_silent "$audit" --baseline known "${nvcc[@]}" -c source.cu
  is_gone source.o.hstdev-audit
  ar rc libold.a source.o
  passes "$audit" --baseline known --report .
  count_is 1 '^host-call +0 +0 +1$'

  # The library still has the fault, and its object no longer.
  cp good.cu source.cu
  is_silent "$audit" --allow 'tile::*' "${nvcc[@]}" -c source.cu
  passes "$audit" --baseline known --report .
  says 'known:2: note: this entry matches nothing: source.cu host-call'
  never_says 'the pattern'
}

test_nothing_to_report() {
  fails "$audit" --report tmp
  says 'nothing here was analysed'
  fails "$audit" --report absent.o
  says 'there is no absent.o'
  fails "$audit" --report good.cu
  says 'good.cu is neither an object nor a static library'
  is_silent audited good.cu main.cpp -o app
  fails "$audit" --report app --write-baseline known
  says 'nothing here was analysed'
  is_gone known
}

# With Microsoft's validator and GitHub's rules, and with the schema, as the validator passes a value
# of a wrong type. It also ends with status 0 whatever it finds, and leaves temporary files.
is_valid() {
  mkdir -p validator
  TMPDIR=$PWD/validator DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 \
    Sarif.Multitool validate --rule-kind 'Sarif;Gh' "$1" >log 2>&1
  says 'Done. 1 files scanned'
  ! grep -q ': error ' log &&
    check-jsonschema --schemafile "$(dirname "$(command -v Sarif.Multitool)")/sarif-2.1.0.json" "$1" >log
}

test_sarif() {
  needs Sarif.Multitool
  needs check-jsonschema
  mkdir source .git
  odd=$'source/a b%#1 \xc3\xa9.cuh'
  cat >"$odd" <<'END'
#include <algorithm>
struct row { int operator[](int i) const { return i; } };
bool operator<(const row&, const row&);
template <class T> __host__ __device__ int first(const T& x) { return x[0]; }
__global__ void kernel(row* r, int* out) {
  *out = first(*r);
#ifdef NEW
  *r = std::min(r[0], r[1]);
#endif
}
void launch(row* r) {
  int local;
  kernel<<<1, 1>>>(r, &local);
}
END
  echo "#include \"$odd\"" >main.cu
  compile=("$audit" --error '*' "${nvcc[@]}" --expt-relaxed-constexpr -c "$PWD/main.cu")
  fails "${compile[@]}"
  fails "$audit" --report . --sarif before.sarif
  passes "$audit" --report . --write-baseline known
  sed -i '1i // Each line moves.' "$odd"
  fails "${compile[@]}" -DNEW
  passes "${nvcc[@]}" -c good.cu
  head -c 2000 good.o >cut.o
  fails "$audit" --report . --sarif all.sarif
  # The paths start at the repository's root, wherever the report is made.
  (cd source && fails "$audit" --report .. --baseline ../known --sarif ../after.sarif)

  { is_valid before.sarif && is_valid after.sarif; } || fail "it is not valid"
  for spoil in 's/"ruleIndex": 0/"ruleIndex": 99/' 's/"level": "error"/"level": "off"/'; do
    sed "$spoil" after.sarif >spoilt.sarif
    ! is_valid spoilt.sarif || fail "it is valid after $spoil"
  done
  passes python3 -B "$root/tests/audit/integration/check_sarif.py" before.sarif all.sarif after.sarif

  rmdir .git
  (cd source && GITHUB_WORKSPACE=${PWD%/*} fails "$audit" --report .. --sarif ../workspace.sarif)
  grep -q '"uri": "source/a%20b' workspace.sarif || fail "the paths do not start at the workspace"
}

run_case
