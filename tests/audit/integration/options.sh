#!/usr/bin/env bash
# hstdev-audit's own options.
# shellcheck source=tests/audit/integration/harness.sh
source "$(dirname "$0")/harness.sh"

test_warn_only() {
  passes "$audit" --warn-only "${nvcc[@]}" -c bad.cu
  says_once "bad.cu:3: warning: device code calls"
  exists bad.o
}

test_levels() {
  passes "$audit" --warn 'host-*' "${nvcc[@]}" -c bad.cu
  says_once "bad.cu:3: warning: device code calls host function 'tile::area() const' [host-call]"
  never_says '#2001'
  finds_fault "$audit" --warn device-call "${nvcc[@]}" -c bad.cu
  finds_fault "$audit" --warn-only --error host-call "${nvcc[@]}" -c bad.cu
  finds_fault "$audit" --disable '*' --error '*-call' "${nvcc[@]}" -c bad.cu
  # Without the check, nvcc's own warning is back.
  passes "$audit" --error host-call --disable host-call --warn-only "${nvcc[@]}" -c bad.cu
  never_says '[host-call]'
  says 'bad.cu(3): warning #20011-D'
  exists bad.o
}

test_queries() {
  passes "$audit" --warn guard --list-checks
  grep -q '^host-call  *error  *Device code calls' log || fail "it does not list host-call"
  grep -q '^guard  *warning ' log || fail "it does not list the level that was given"
  passes "$audit" --version
  version=$(sed -n 's/^#define HSTDEV_VERSION_[A-Z]* \([0-9]*\)$/\1/p' "$root/include/hstdev/version.hpp")
  says "hstdev-audit ${version//$'\n'/.}"
  for option in -h --help; do
    passes "$audit" $option
    says 'Usage: hstdev-audit'
  done
}

test_allow() {
  is_silent "$audit" --allow other --allow 'tile::*' "${nvcc[@]}" -c bad.cu
  finds_fault "$audit" --allow tile "${nvcc[@]}" -c bad.cu
  write_source tagged.cu '__attribute__((abi_tag("v2")))' tagged
  finds_fault audited -c tagged.cu
  is_silent "$audit" --allow tile::area "${nvcc[@]}" -c tagged.cu
}

test_bad_usage() {
  fails "$audit"
  says 'no compiler is given'
  fails "$audit" --wran nvcc
  says 'unknown option --wran'
  fails "$audit" --warn nvcc
  says "no check matches 'nvcc'"
  fails "$audit" --disable
  says '--disable needs a check'
  fails "$audit" --allow
  says '--allow needs a pattern'
  fails "$audit" --sarif out.sarif nvcc -c good.cu
  says 'need --report'
  fails "$audit" --report
  says '--report needs an object'
  fails "$audit" --allow f --report .
  says '--allow takes effect in the compile'
  fails "$audit" ./absent -c good.cu
  says 'cannot run ./absent'
  fails "$audit" true -c good.cu
  says 'cannot read the output of nvcc --dryrun'
  fails "$audit" c++ -c good.cu
  says 'is not nvcc'
}

run_case
