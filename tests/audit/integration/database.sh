#!/usr/bin/env bash
# -p, which checks the entries of a compile_commands.json.
# shellcheck source=tests/audit/integration/harness.sh
source "$(dirname "$0")/harness.sh"

mkdir build
# entry <source> <command>
entry() { printf '{"directory": "%s/build", "file": "../%s", "command": "%s"}' "$PWD" "$1" "$2"; }
write_database() { (IFS=, && echo "[$*]") >build/compile_commands.json; }
state_of_build() { find build -printf '%p %s %T@\n' | sort; }

test_findings_are_those_of_the_compiles() {
  echo 'extern "C" int cudaFree(void*); int main() { return cudaFree(new int); }' >main.cpp
  cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.25)
project(app CXX CUDA)
add_executable(app main.cpp good.cu bad.cu)
target_compile_definitions(app PRIVATE "TEXT=\"a b\"")
target_include_directories(app PRIVATE "with space")
END
  unset MAKEFLAGS MAKELEVEL
  export CUDACXX=${nvcc[0]}
  passes cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DCMAKE_CUDA_ARCHITECTURES=80 \
    "-DCMAKE_"{CXX,CUDA}"_COMPILER_LAUNCHER=$audit;--warn-only"
  passes cmake --build build
  passes "$audit" --report build
  says 'Judged: 3 files with 2 kernels'
  mv log compiled

  before=$(state_of_build)
  passes "$audit" --warn-only -p build
  cmp log compiled || fail "the compiles say something else"
  finds_fault "$audit" -p build
  says '[wrong-free]'
  [[ $(state_of_build) == "$before" ]] || fail "the build folder has changed"
}

test_no_side_file_stays() {
  echo '-MD -MF listed.d -o listed.o' >build/arguments
  write_database "$(entry good.cu "${nvcc[*]} --keep -Xcompiler -save-temps --time times.csv -MD -MT x.o -MF x.d -c ../good.cu -o x.o")" \
    "$(entry bad.cu "ccache ${nvcc[*]} --generate-dependencies-with-compile --dependency-output=y.d -c ../bad.cu")" \
    "$(entry main.cpp 'g++ -save-temps --coverage -g -gsplit-dwarf -Wp,-MD,z.d -c ../main.cpp -oz.o')" \
    "$(entry main.cpp 'g++ @arguments -time -c ../main.cpp')"
  needs ccache
  before=$(state_of_build)
  CCACHE_DIR=$PWD/build/cache finds_fault "$audit" -p build
  says 'Not judged: 0 files'
  [[ $(state_of_build) == "$before" ]] || fail "the build folder has changed: $(ls -R build)"
}

test_files_and_options() {
  mkdir -p more .git
  write_source more/second.cu '' second
  write_database "$(entry good.cu "${nvcc[*]} -c ../good.cu")" \
    "{\"directory\": \".\", \"file\": \"../b\\u0061d.cu\", \"arguments\": [\"${nvcc[0]}\", \"-c\", \"../bad.cu\"]}" \
    "$(entry more/second.cu "$audit --warn-only ${nvcc[*]} -c ../more/second.cu")" \
    "$(entry solver.f90 'gfortran -c ../solver.f90')"
  passes "$audit" -p build good.cu
  says 'Judged: 1 file with'
  passes "$audit" -j1 -p build/compile_commands.json more
  says 'more/second.cu:3: warning'
  passes "$audit" --allow 'tile::*' -p build bad.cu
  fails "$audit" -p build main.cpp
  says 'the database has no entry in CUDA, C or C++ for main.cpp'

  fails "$audit" -p build bad.cu --sarif out.sarif
  grep -q '"uri": "bad.cu"' out.sarif || fail "the SARIF lacks the finding"
  passes "$audit" -p build --write-baseline known
  says 'Judged: 3 files'
  passes "$audit" -p build bad.cu --baseline known
  count_is 1 '^host-call +0 +0 +1$'
  never_says 'matches nothing'
}

test_entry_that_fails() {
  echo '#include "generated.hpp"' >early.cpp
  write_database "$(entry main.cpp 'g++ -c ../main.cpp')" "$(entry early.cpp 'g++ -c ../early.cpp')" \
    '{"directory": "gone", "file": "a.cpp", "command": "g++ -c a.cpp"}'
  fails "$audit" -p build
  says 'early.cpp: its command fails [unjudged]'
  says 'generated.hpp: No such file'
  says 'there is no folder'
  says 'Not judged: 2 files'
  passes "$audit" --warn unjudged -p build
}

test_entry_that_gives_bitcode() {
  needs clang++-19
  write_database "$(entry good.cu "${nvcc[*]} -c ../good.cu")" "$(entry main.cpp 'clang++-19 -flto -c ../main.cpp')"
  passes "$audit" -p build
  says "its result is no ELF object, as under clang's -flto"
}

test_progress_on_a_terminal() {
  needs script
  write_database "$(entry main.cpp 'g++ -c ../main.cpp')"
  passes script -qec "'$audit' -p build" /dev/null
  says '[1/1] main.cpp'
  passes "$audit" -p build
  never_says '[1/1]'
}

test_signal() {
  printf '#!/bin/sh\ntouch "%s/started$$"\nexec sleep 60\n' "$PWD" >g++
  chmod +x g++
  write_database "$(entry main.cpp '../g++ -c ../main.cpp')" "$(entry main.cpp '../g++ -c ../main.cpp')"
  "$audit" -j2 -p build >log 2>&1 &
  until compgen -G "started*" >/dev/null; do sleep 0.01; done
  kill $!
  status=0
  wait $! || status=$?
  [[ $(kill -l "$status") == TERM ]] || fail "the status is $status"
  for compile in started*; do ! kill -0 "${compile#started}" 2>/dev/null || fail "a compile goes on"; done
}

test_malformed_database() {
  # refuses <text> <message>
  refuses() {
    printf '%b' "$1" >build/compile_commands.json
    fails "$audit" -p build
    says "build/compile_commands.json:$2"
  }
  good=$(entry main.cpp 'g++ -c ../main.cpp')
  refuses '' '1: error: this is no JSON: expected a value, and found the end of the file'
  refuses "[\n$good\n$good]" "3: error: this is no JSON: expected ',' or ']'"
  refuses "[\n$good,\n]" "3: error: this is no JSON: expected a value, and found ']'"
  refuses '[{"file": "a\n"}]' '1: error: this is no JSON: expected the end of a string'
  refuses '[{"file": "\\u12"}]' '1: error: this is no JSON: expected four hexadecimal digits'
  refuses "$(printf '[%.0s' {1..5000})" '1: error: this is no JSON: expected less nesting'
  refuses "$good" '1: error: a compile database is an array of entries'
  refuses "[$good,\n{\"file\": \"a.cu\"}]" "2: error: this entry has no 'directory'"
  refuses '[{"directory": ".", "file": "a.cu",\n"arguments": [\n1]}]' '3: error: an argument must be a string'
  fails "$audit" -p tmp
  says 'there is no tmp/compile_commands.json'
  echo '[]' >build/compile_commands.json
  fails "$audit" -p build
  says 'nothing here was analysed'
  printf '[\r\n%s\r\n]' "$good" | iconv -t UTF-16 >build/compile_commands.json
  passes "$audit" -p build
}

run_case
