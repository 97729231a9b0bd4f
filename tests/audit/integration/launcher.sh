#!/usr/bin/env bash
# hstdev-audit in front of one command of nvcc.
# shellcheck source=tests/audit/integration/harness.sh
source "$(dirname "$0")/harness.sh"

test_fault_leaves_no_object() {
  is_silent audited -c good.cu -o out.o
  exists out.o
  finds_fault audited -c bad.cu -o out.o
  is_gone out.o
}

test_other_products() {
  for mode in -ptx -cubin -fatbin -lib -cuda -dc; do
    is_silent audited "$mode" good.cu -o product
    exists product
    finds_fault audited "$mode" bad.cu -o product
    is_gone product
  done
  write_source second.cu '__host__ __device__' second
  is_silent audited -ptx good.cu second.cu
  exists good.ptx
  exists second.ptx
  finds_fault audited -ptx bad.cu good.cu
}

test_same_machine_code() {
  for flags in '-O0' '-O3 -rdc=true' '-O2 -Werror=all-warnings'; do
    read -ra flags <<<"$flags"
    passes "${nvcc[@]}" "${flags[@]}" -c good.cu -o plain.o
    passes audited "${flags[@]}" -c good.cu -o audited.o
    # Every section but the summary, and so the device's binary too. The symbol table names a
    # temporary file.
    read -ra sections <<<"$(objdump -h plain.o audited.o | awk '/^ *[0-9]+ / && $2 != ".hstdev.audit" { printf "-j %s ", $2 }')"
    objdump --full-contents --reloc "${sections[@]}" plain.o | tail -n +3 >plain.txt
    objdump --full-contents --reloc "${sections[@]}" audited.o | tail -n +3 >audited.txt
    grep -q fatbin plain.txt || fail "the dump shows no device code"
    cmp plain.txt audited.txt || fail "the objects differ"
  done
}

wait_for() {
  for _ in {1..3000}; do
    "$@" && return
    sleep 0.01
  done
  fail "it never came to: $*"
}
matches() { compgen -G "$1" >/dev/null; }
nothing_stays() { ! matches 'good.o*' && [[ -z $(ls -A tmp) ]]; }

test_signals() {
  # A background job ignores SIGINT unless job control is on.
  set -m
  write_meddler 'touch compiled && sleep 3'
  for signal in TERM INT HUP; do
    # One signal while nvcc runs, and one after it has written the object.
    for moment in 'tmp/*/*.ii' 'tmp/*/compiled'; do
      "$audit" ./meddler "${nvcc[@]}" -include regex -c good.cu >log 2>&1 &
      wait_for matches "$moment"
      kill -"$signal" $!
      status=0
      wait $! || status=$?
      [[ $(kill -l "$status") == "$signal" ]] || fail "SIG$signal gave the status $status"
      nothing_stays || fail "files stay after SIG$signal"
    done
  done
}

test_kill() {
  set -m
  write_meddler 'sleep 3'
  # The audit alone, whose nvcc then goes on, and its whole process group.
  for whom in '' -; do
    for moment in 'tmp/*/*.ii' good.o; do
      "$audit" ./meddler "${nvcc[@]}" -c good.cu >log 2>&1 &
      wait_for matches "$moment"
      kill -KILL -- "$whom$!"
      wait $! || true
      wait_for nothing_stays
    done
  done
}

test_no_object_while_it_is_analysed() {
  # Without its dump the host compiler runs again, and so can look around at that moment.
  write_meddler 'rm ./*.dump'
  printf '#!/bin/sh\ncase "$*" in *" -S "*) ls "%s" >"%s/seen" ;; esac\nexec g++ "$@"\n' \
    "$PWD" "$PWD" >looking-g++
  chmod +x looking-g++
  passes "$audit" ./meddler "${nvcc[@]}" -ccbin="$PWD/looking-g++" -c good.cu
  { grep -qx good.o.unjudged seen && ! grep -qx good.o seen; } || fail "it saw: $(cat seen)"
  exists good.o
  is_gone good.o.unjudged
}

test_run() {
  echo 'extern "C" int puts(const char*); int main() { return puts("it ran") < 0; }' >main.cpp
  passes audited -run good.cu main.cpp -o app
  says 'it ran'
  finds_fault audited -run bad.cu main.cpp -o app --run-args -h
  never_says 'it ran'
  is_gone app
  echo 'int main() { return 3; }' >main.cpp
  status=0
  audited -run good.cu main.cpp || status=$?
  [[ $status == 3 ]] || fail "the program's status became $status"
}

test_standard_input() {
  is_silent audited -x cu -c - -o out.o <good.cu
  exists out.o
  finds_fault audited -x cu -c - -o out.o <bad.cu
  says '<stdin>:3: error'
  is_gone out.o
}

test_options_for_other_tools() {
  finds_fault audited -Xlinker -h -Xlinker libshapes.so.1 -c bad.cu
  finds_fault audited -Xlinker -V -Xlinker --dryrun -c bad.cu
}

test_temporary_files_beside_the_object() {
  mkdir objects
  is_silent audited --objdir-as-tempdir -c good.cu -o objects/good.o
  finds_fault audited --objdir-as-tempdir -c bad.cu -o objects/bad.o
  [[ $(ls -A objects) == $'bad.o.hstdev-audit\ngood.o' ]] || fail "other files stay: $(ls -A objects)"
}

test_hardening_flags() {
  hardening=-O2,-D_FORTIFY_SOURCE=2,-fstack-protector-all,-fPIC,-g,-fsanitize=undefined
  is_silent audited -Xcompiler "$hardening" -c good.cu
  finds_fault audited -Xcompiler "$hardening" -c bad.cu
}

test_host_is_compiled_once() {
  host_is_clang && echo 'skipped: it needs GCC 11 or later; clang describes its code only in a second compile' && return
  printf '#!/bin/sh\necho "$@" >>"%s/calls"\nexec g++ "$@"\n' "$PWD" >counting-g++
  chmod +x counting-g++
  write_source second.cu '__host__ __device__' second
  passes audited -ccbin="$PWD/counting-g++" good.cu second.cu main.cpp -o app
  [[ $(grep -c 'cudafe1\.cpp' calls) == 2 ]] || fail "it compiled more than each source: $(cat calls)"
}

test_long_sum() {
  host_is_clang && echo 'skipped: it needs GCC 11 or later; clang itself refuses so many parentheses' && return
  {
    echo 'int on_host(int); template <class T> __host__ __device__ T sum(T* x) { return LAST'
    printf '+ x[%d]\n' {1..5000}
    echo '; } __global__ void kernel(int* x) { *x = sum(x); } int other(int* x) { return sum(x); }'
  } >sum.cu
  is_silent audited -DLAST=0 -c sum.cu
  fails audited -DLAST='on_host(1)' -c sum.cu
  says "calls host function 'on_host(int)'"
}

test_paths_are_normal() {
  mkdir -p source/deep include
  mv bad.cu include/bad.cuh
  echo '#include "../include/./bad.cuh"' >source/main.cu
  finds_fault audited -c source/deep/../main.cu
  grep -q '^include/bad.cuh:3: error' log || fail "the path is not normal"
}

test_parallel() {
  write_source other/good.cu '' bad
  audited -c good.cu -o first.o >first.log 2>&1 &
  finds_fault audited -c other/good.cu -o second.o
  wait $! || fail "the legal file failed"
  exists first.o
}

test_spaces() {
  write_source 'my code/bad file.cu' '' bad
  mkdir 'tmp/with space'
  TMPDIR="$PWD/tmp/with space" finds_fault audited -DTEXT='"a b"' -c 'my code/bad file.cu' -o 'my code/a b.o'
  says 'my code/bad file.cu:5: note: launched from'
  is_gone 'my code/a b.o'
  TMPDIR="$PWD/tmp/with space" finds_fault audited -ptx 'my code/bad file.cu'
  rmdir 'tmp/with space'
}

test_response_file() {
  echo '-c bad.cu -o out.o' >arguments
  finds_fault audited --options-file arguments
  is_gone out.o
}

test_several_sources() {
  write_source second.cu '' second
  fails audited good.cu bad.cu second.cu main.cpp -o app
  says 'bad.cu:3: error'
  says 'second.cu:3: error'
  says_once 'Mark it __host__ __device__'
  is_gone app
}

test_sources_of_one_name() {
  write_source a/x.cu '__host__ __device__' first
  write_source b/x.cu '__host__ __device__' second
  is_silent audited a/x.cu b/x.cu main.cpp -o app
  passes ./app
  write_source a/x.cu '' first
  finds_fault audited a/x.cu b/x.cu main.cpp -o app
  says 'a/x.cu:3: error'
  is_gone app
}

test_several_architectures() {
  both=(--threads 2 '-gencode=arch=compute_75,code=sm_75' '-gencode=arch=compute_90,code=sm_90')
  finds_fault audited "${both[@]}" -c bad.cu
  write_source old.cu $'\n#if __CUDA_ARCH__ != 750\n__host__ __device__\n#endif\n' old
  finds_fault audited "${both[@]}" -c old.cu
}

test_own_keep() {
  mkdir kept
  is_silent audited --keep --keep-dir kept -c good.cu
  exists kept/good.cudafe1.gpu
  finds_fault audited --keep -c bad.cu
  exists bad.ptx
  is_gone bad.o
  ! matches '*.dump' || fail "the audit's own file stays"
}

test_dependency_file() {
  passes "${nvcc[@]}" -MD -MT good.o -MF plain.d -c good.cu
  is_silent audited -MD -MT good.o -MF audited.d -c good.cu
  cmp plain.d audited.d || fail "the dependency files differ"
}

test_commands_that_compile_no_cuda() {
  passes "${nvcc[@]}" -dc bad.cu
  is_silent audited -c main.cpp
  is_silent audited -dlink bad.o -o linked.o
  passes audited bad.o main.o -o app
  says 'warning: no kernel of app is audited'
  passes ./app
  passes audited -M bad.cu
  says 'cuda_runtime.h'
  passes audited -E bad.cu
  says 'struct tile'
  passes audited --version
  says 'Cuda compilation tools'
}

test_output_and_status_pass_through() {
  echo 'void f() { int unused; }' >warns.cu
  echo 'void f() { missing(); }' >broken.cu
  for arguments in '-c warns.cu' '-c broken.cu' '-c absent.cu' '--no-such-option good.cu'; do
    read -ra arguments <<<"$arguments"
    "${nvcc[@]}" "${arguments[@]}" >plain.out 2>plain.err || echo $? >>plain.out
    audited "${arguments[@]}" >audited.out 2>log || echo $? >>audited.out
    exists log
    { cmp plain.out audited.out && cmp plain.err log; } || fail "${arguments[*]} differs"
  done
}

# With clang as the host compiler, nvcc connects the two.
test_kernel_declared_without_const() {
  host_is_clang && echo 'skipped: it needs GCC 11 or later' && return
  cat >late.cu <<'END'
template <class T> static __global__ void bump(T* QUALIFIER);
void start(int* count) { bump<<<1, 1>>>(count); }
template <class T> static __global__ void bump(T* const count) { ++*count; }
END
  is_silent audited -DQUALIFIER=const -c late.cu
  fails audited -DQUALIFIER= -c late.cu
  says "late.cu:2: error: host code launches kernel 'bump<int>(int*)', whose declaration and definition"
}

test_host_compiler_only_checks_syntax() {
  passes audited -Xcompiler -fsyntax-only -c good.cu
  never_says '[unjudged]'
  finds_fault audited -Xcompiler -fsyntax-only -c bad.cu
}

test_questions_are_no_link() {
  g++ main.cpp
  for question in -print-file-name=libm.a '--version -lm' '-fsyntax-only main.cpp -lm' '-### main.cpp -lm'; do
    read -ra words <<<"$question"
    passes "$audit" g++ "${words[@]}"
    exists a.out
  done
}

test_host_compiler_under_another_name() {
  printf '#!/bin/sh\nexec g++ "$@"\n' >mpicxx
  printf '#!/bin/sh\ncase "$*" in --version) ;; *) exec g++ "$@" ;; esac\n' >unknown
  chmod +x mpicxx unknown
  cat >frees.cpp <<'END'
extern "C" int cudaFree(void*);
int main() { return cudaFree(new int); }
END
  fails "$audit" ./mpicxx -c frees.cpp
  says '[wrong-free]'
  is_silent "$audit" ./unknown -c frees.cpp
  fails "$audit" ./unknown -c good.cu
  says 'is not nvcc'
}

test_older_standard() {
  is_silent audited -std=c++14 -Wno-deprecated-gpu-targets -c good.cu
  finds_fault audited -std=c++14 -c bad.cu
}

run_case
