#!/usr/bin/env bash
# hstdev-audit with a compiler cache behind it.
# shellcheck source=tests/audit/integration/harness.sh
source "$(dirname "$0")/harness.sh"

export CCACHE_DIR=$PWD/cache
unset CCACHE_BASEDIR

hits() { ccache --print-stats | awk '/^(direct|preprocessed)_cache_hit/ { n += $2 } END { print n }'; }
hits_are() { [[ $(hits) == "$1" ]] || fail "there were $(hits) hits, and not $1"; }
cached() { "$audit" "${options[@]}" ccache "${nvcc[@]}" "$@"; }
options=()

test_hit_has_the_verdict_of_a_miss() {
  needs ccache
  is_silent cached -c good.cu
  finds_fault cached -c bad.cu -o out.o
  mv log missed
  hits_are 0
  rm good.o
  is_silent cached -c good.cu
  exists good.o
  finds_fault cached -c bad.cu -o out.o
  cmp log missed || fail "the hit says something else"
  is_gone out.o
  hits_are 2
  fails "$audit" --report .
  says 'Judged: 2 files with 2 kernels'
}

test_hit_compiles_nothing() {
  needs ccache
  printf '#!/bin/sh\necho "$@" >>"%s/calls"\nexec g++ "$@"\n' "$PWD" >counting-g++
  chmod +x counting-g++
  mapfile -t nvcc < <(printf '%s\n' "${nvcc[@]}" | grep -v '^-ccbin=')
  # ccache does not trust the time of a file that is as new as the compile.
  touch -d yesterday good.cu main.cpp
  for source in good.cu main.cpp; do
    is_silent cached -ccbin="$PWD/counting-g++" -c $source -o out.o
    rm calls out.o
    is_silent cached -ccbin="$PWD/counting-g++" -c $source -o out.o
    exists out.o
    is_gone calls
  done
}

test_no_hit_from_another_audit() {
  needs ccache
  passes ccache "${nvcc[@]}" -c bad.cu
  finds_fault cached -c bad.cu
  options=(--allow 'tile::*')
  is_silent cached -c bad.cu
  write_other_audit bad.o
  options=(--warn-only)
  passes cached -c bad.cu
  says 'warning: device code calls'
  options=()
  finds_fault ./other-audit ccache "${nvcc[@]}" -c bad.cu
  hits_are 0
  # An unaudited build still has its own entry.
  passes ccache "${nvcc[@]}" -c bad.cu
  hits_are 1
  ! grep -q 'hstdev-audit summaries' bad.o || fail "it was given the audit's object"
}

test_comments_and_baseline_are_read_anew() {
  needs ccache
  mv bad.cu bad.cuh
  echo '#include "bad.cuh"' >bad.cu
  finds_fault cached -c bad.cu
  sed -i '3s|$| // hstdev-allow(host-call): never runs|' bad.cuh
  is_silent cached -c bad.cu
  sed -i 's/(host-call)/(host-cal)/' bad.cuh
  fails cached -c bad.cu
  says "bad.cuh:3: error: hstdev-allow names 'host-cal'"
  is_gone bad.o
  sed -i 's|// hstdev.*||' bad.cuh
  finds_fault cached -c bad.cu

  passes "$audit" --report . --write-baseline known
  options=(--baseline known)
  before=$(hits)
  is_silent cached -c bad.cu
  sed -i 2d known
  finds_fault cached -c bad.cu
  hits_are $((before + 2))
}

test_another_checkout() {
  needs ccache
  options=(--baseline ../known)
  for checkout in first 'second one'; do
    mkdir -p "$checkout/build"
    cp bad.cu "$checkout"
  done
  touch first/known
  cd first/build
  CCACHE_BASEDIR=${PWD%/*} finds_fault cached -c "${PWD%/*}/bad.cu" -o bad.o
  passes "$audit" --report . --write-baseline ../known
  cd '../../second one/build'
  mv ../../first/known ..
  rm -r ../../first
  CCACHE_BASEDIR=${PWD%/*} is_silent cached -c "${PWD%/*}/bad.cu" -o bad.o
  hits_are 1
  cd ..
  fails "$audit" --report build
  grep -q '^bad.cu:3: error' log || fail "the path is that of the first checkout"
  cd ..
}

test_ccache_in_other_forms() {
  needs ccache
  mkdir 'with space' links
  cp "$audit" 'with space'
  ln -s "$(command -v ccache)" links/nvcc
  PATH=$PWD/links:$(dirname "$(command -v "${nvcc[0]}")"):$PATH
  for _ in 1 2; do finds_fault 'with space/hstdev-audit' nvcc "${nvcc[@]:1}" -c bad.cu; done
  hits_are 1

  export CCACHE_HARDLINK=1
  for _ in 1 2; do is_silent cached -MD -MF good.d -dc good.cu -o good.o; done
  hits_are 2
  exists good.d
  CCACHE_DISABLE=1 finds_fault cached -c bad.cu
  finds_fault cached -ptx bad.cu
  finds_fault cached bad.cu main.cpp -o app
  echo 'void f() { int unused; }' >warns.cu
  for _ in 1 2; do
    passes cached -c warns.cu
    says_once 'was declared but never referenced'
  done
  echo 'void f() { missing(); }' >broken.cu
  fails cached -c broken.cu
  says_once '"missing" is undefined'
}

# ccache hashes what `nvcc -E` prints, which is the device pass for one architecture.
test_edit_that_one_pass_sees() {
  needs ccache
  cat >job.cu <<'END'
struct job {
#ifndef __CUDA_ARCH__
#include "on_host.inc"
#endif
#if __CUDA_ARCH__ == 750
#include "on_old_gpu.inc"
#endif
#if !defined(__CUDA_ARCH__) && defined(TIMED)
  long started;
#endif
  int ticket;
};
__global__ void serve(job given, int* out) { *out = given.ticket; }
void run(job given, int* out) { serve<<<1, 1>>>(given, out); }
END
  touch -d yesterday job.cu on_host.inc on_old_gpu.inc
  compile=(cached '-gencode=arch=compute_'{75\,code=sm_75,90\,code=sm_90} -c job.cu)
  is_silent "${compile[@]}"
  fails "${compile[@]}" -DTIMED
  says '[layout]'
  for part in on_host.inc on_old_gpu.inc; do
    echo 'long started;' >$part
    fails "${compile[@]}"
    says '[layout]'
    echo '// no longer' >$part
    is_silent "${compile[@]}"
  done
  hits_are 2
}

test_configuration_of_ccache_is_kept() {
  needs ccache
  ccache --set-config namespace=team --set-config extra_files_to_hash="$PWD/salt"
  for salt in first first second; do
    echo $salt >salt
    finds_fault cached -c bad.cu
  done
  hits_are 1
  ccache --evict-namespace team >/dev/null
  finds_fault cached -c bad.cu
  hits_are 1
}

test_ccache_behind_another_launcher() {
  needs ccache
  launcher=(cmake -E env --unset=CCACHE_DEBUG CC=/usr/bin/gcc ccache)
  for _ in 1 2; do
    finds_fault "$audit" "${launcher[@]}" "${nvcc[@]}" -c bad.cu
    is_silent "$audit" "${launcher[@]}" g++ -c main.cpp
  done
  hits_are 2
  fails "$audit" --report .
  says 'Judged: 2 files'
}

test_sccache_is_bypassed() {
  needs sccache
  export SCCACHE_DIR=$PWD/cache SCCACHE_SERVER_UDS=$PWD/server
  finds_fault "$audit" sccache "${nvcc[@]}" -c bad.cu
  says_once 'note: this command bypasses sccache'
  is_gone bad.o
  mkdir links
  ln -s "$(command -v sccache)" links/nvcc
  PATH=$PWD/links:$(dirname "$(command -v "${nvcc[0]}")"):$PATH
  passes "$audit" nvcc "${nvcc[@]:1}" -c good.cu
  says_once 'note: this command bypasses sccache'
  exists good.o
  is_gone server
}

run_case
