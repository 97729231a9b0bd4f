#!/usr/bin/env bash
# Files that the audit cannot read: the check unjudged.
# shellcheck source=tests/audit/integration/harness.sh
source "$(dirname "$0")/harness.sh"

test_missing_files() {
  write_meddler 'rm ./*.gpu'
  fails "$audit" --warn-only ./meddler "${nvcc[@]}" -c good.cu
  says 'error: nvcc did not write good.cudafe1.gpu [unjudged]'
  says 'good.cu was not analysed'
  never_says cache
  is_gone good.o
}

test_unknown_files() {
  for change in 'truncate -s -9 ./*.gpu' 'sed -i s/__global__/__entry__/ ./*.gpu' \
    'sed -i s/::exit/::abort/ ./*.cudafe1.cpp' 'truncate -s 0 ./*.cpp1.ii' \
    'head -c 9000 good.cudafe1.cpp >good.cudafe1.cpp.dump'; do
    write_meddler "$change"
    fails "$audit" ./meddler "${nvcc[@]}" -c good.cu
    says 'hstdev-audit: error: cannot read good.'
    is_gone good.o
  done
}

test_as_a_warning() {
  write_meddler 'truncate -s -9 ./*.gpu'
  passes "$audit" --warn unjudged ./meddler "${nvcc[@]}" -c bad.cu
  says 'hstdev-audit: warning: cannot read bad.cudafe1.gpu: '
  says '[unjudged]'
  says 'bad.cu(3): warning #20011-D'
  exists bad.o
  passes "$audit" --warn unjudged c++ -c main.cpp
  exists main.o
}

run_case
