#!/usr/bin/env bash
# Comments and baselines, which suppress known findings.
# shellcheck source=tests/audit/integration/harness.sh
source "$(dirname "$0")/harness.sh"

cat >two.cu <<'END'
int on_host(int);
template <class T> __host__ __device__ T inner(T x) {
  return on_host(x);
}
__global__ void first(int* x) { *x = inner(*x); }
__global__ void second(int* x) {
  *x = inner(*x);
}
void launch(int* x) {
  first<<<1, 1>>>(x);
  second<<<1, 1>>>(x);
}
END
comment='// hstdev-allow(host-call): it never runs'

# with <sed script>: compiles two.cu as that changes it.
with() {
  sed "$1" two.cu >edited.cu
  audited -c edited.cu
}

test_comment_covers_one_path() {
  is_silent with "3s|\$| $comment|"
  is_silent with "3i $comment,\\n// as it says here"
  fails with "5s|\$| $comment|"
  says "edited.cu:7: note: called from kernel 'second(int*)'"
  fails with "7s|\$| $comment|"
  says "edited.cu:5: note: called from kernel 'first(int*)'"
  is_silent with '5s|^|/* hstdev-allow(device-call, host-call): why */|; 11s|$| '"$comment|"
}

test_comment_covers_nothing_else() {
  fails with "2s|\$| $comment|"
  says '[host-call]'
  fails "$audit" --report .
  says 'edited.cu:2: note: hstdev-allow(host-call) matches nothing'
  fails with '3s|$| // hstdev-allow(device-call): another check|'
  says '[host-call]'
  fails with "3s|return|(void)\"$comment\"; return|"
  says '[host-call]'
}

test_comment_on_an_address() {
  cat >two.cu <<'END'
__global__ void read(const int* in, int* out) { *out = *in; }
void launch(int* out) {
  int local = 1;
  read<<<1, 1>>>(&local, out);
  int other = 1;
  read<<<1, 1>>>(&other, out);
}
END
  passes with '4i // hstdev-allow(host-address): only on Grace'
  count_is 1 'host-address'
  says 'edited.cu:7: warning'
}

test_comment_in_a_wrong_form() {
  echo '// hstdev-allow(host-cal): a slip' >unused.hpp
  fails "$audit" --warn-only "${nvcc[@]}" -include unused.hpp -c good.cu
  says "unused.hpp:1: error: hstdev-allow names 'host-cal', which is no check"
  is_gone good.o
  echo '// hstdev-allow(host-call)' >>good.cu
  fails audited -c good.cu
  says 'good.cu:6: error: the comment must read hstdev-allow(NAME): reason'
}

known() { "$audit" --baseline known "${nvcc[@]}" "$@"; }
write_known() {
  passes "$audit" --warn-only "${nvcc[@]}" "$@"
  passes "$audit" --report . --write-baseline known
}

test_baseline_survives_moves() {
  mkdir old
  mv bad.cu two.cu old
  cd old
  write_known -c two.cu "$PWD/bad.cu"
  diff - known <<END || fail "the baseline differs"
hstdev-audit baseline, version 1
bad.cu	host-call	device code calls host function 'tile::area() const'	template <class T> __host__ __device__ float area_of(const T& x) { return x.area(); }
two.cu	host-call	device code calls host function 'on_host(int)'	return on_host(x);
END
  cd ..
  mv old 'new place'
  sed -i '1i\\n\n' 'new place/bad.cu'
  sed -i 's|  return on_host(x);|\n\treturn  on_host(x);  // to do|' 'new place/two.cu'
  sed -i 's/$/\r/' 'new place/known'
  is_silent "$audit" --baseline 'new place/known' "${nvcc[@]}" -c 'new place/two.cu' "$PWD/new place/bad.cu"
}

test_baseline_as_editors_save_it() {
  sed -i 's/on_host(x);/on_host(x) + sizeof "\xc3\xa9";/' two.cu
  write_known -c two.cu bad.cu
  mv known clean
  for form in "sed 1s/^/\\xef\\xbb\\xbf/" 'iconv -f UTF-8 -t UTF-16' 'iconv -f UTF-8 -t UTF-16BE' \
    'iconv -f UTF-8 -t CP1252' 'tr \n \r' 'sed -z s/\n/\r\n/g;s/$/\x1a/' 'sed 1s/^/\n\n/;s/$/\t/' expand 'head -c -1'; do
    read -ra words <<<"$form"
    "${words[@]}" <clean >known
    ! cmp -s clean known || fail "$form changes nothing"
    passes "$audit" --error '*' --baseline known --report .
    count_is 1 '^host-call +0 +0 +2$'
    never_says 'matches nothing'
  done
  for empty in '\n\r\n' '\xef\xbb\xbf' '\xff\xfe\r\0\n\0'; do
    printf '%b' "$empty" >known
    passes "$audit" --baseline known --report .
    count_is 1 '^host-call +0 +2 +0$'
  done
}

test_baseline_survives_clang_format() {
  needs clang-format-22
  cat >two.cu <<'END'
__global__ void read(const int* in, const char* label, int* out) { *out = *in + *label; }
#define START(in) read<<<1,1>>>(in,label,\
  out)
void launch(const char* label, int* out) {
  int first=1; read<<<1,1>>>(&first,label,out+sizeof "a long text, which is to be split in two");
  int second=2;
  read<<<1,
    1>>>(&second,
    label,out);
  int third=3; START(&third);
}
END
  write_known -c two.cu
  for limit in 30 200; do
    clang-format-22 -i --style="{ColumnLimit: $limit}" two.cu
    is_silent known -c two.cu
  done
  passes "$audit" --baseline known --report .
  count_is 1 '^host-address +0 +0 +3$'
  sed -i 's/&second, label/\&second, label + 1/; s/<<<1, 1>>>(&second/<<<2, 1>>>(\&second/' two.cu
  passes known -c two.cu
  count_is 1 '\[host-address\]'
}

test_new_fault_beside_an_old_one() {
  write_known -c two.cu
  cp two.cu old.cu
  sed '3i x += on_host(1);' old.cu >two.cu
  fails known -c two.cu
  count_is 1 '\[host-call\]'
  says 'two.cu:3: error'
  # Even if its line reads the same.
  sed '3i if (x > 0)\nreturn on_host(x);' old.cu >two.cu
  fails known -c two.cu
  count_is 1 '\[host-call\]'
  says 'two.cu:4: note: this one is alike, and may be the new one: the baseline lists 1 of 2'
  is_silent "$audit" --baseline known --baseline known "${nvcc[@]}" -c two.cu
  fails known -c old.cu
  says 'old.cu:3: error'
}

test_baseline_survives_a_new_lambda() {
  cat >lambdas.cu <<'END'
template <class F> __global__ void run(F f) { f(); }
struct filter {
  int gain;
  void apply(int* out) {
    run<<<1, 1>>>([=] __device__ { *out = gain; });
  }
};
void use(filter& it, int* out) { it.apply(out); }
END
  write_known -std=c++17 --extended-lambda -c lambdas.cu
  count_is 1 captured-this known
  sed -i '5i run<<<1, 1>>>([=] __device__ { *out = 0; });' lambdas.cu
  is_silent known -std=c++17 --extended-lambda -c lambdas.cu
}

test_new_fault_through_an_old_helper() {
  echo 'template <class F> void apply(F f) { f(); }' >apply.hpp
  for age in old new; do
    printf '#include "apply.hpp"\nvoid %s_use() {\n  apply([] __device__ {});\n}\n' $age >$age.cu
  done
  write_known --extended-lambda -c old.cu
  sed -i '3i (void)[] __device__ {};' old.cu
  is_silent known --extended-lambda -c old.cu
  fails known --extended-lambda -c new.cu
  says 'host code calls a __device__ lambda'
  fails "$audit" --report .
  count_is 1 '^device-call +2 +0$'
}

test_baseline_for_the_link() {
  echo '__device__ int twice(int x) { return 2 * x; }' >device.cu
  echo 'int twice(int); int main() { return twice(0); }' >main.cpp
  mkdir build
  g++ -c main.cpp -o build/main.o
  is_silent audited -c device.cu -o build/device.o
  (cd build && fails audited main.o device.o -o app)
  passes "$audit" --report build --write-baseline known
  is_silent known build/main.o build/device.o -o build/app
  passes "$audit" --baseline known --report build
  never_says 'matches nothing'
}

test_malformed_baseline() {
  # refuses <text> <message>
  refuses() {
    printf '%b' "$1" >known
    fails known -c good.cu
    says "$2"
    is_gone good.o
  }
  heading='hstdev-audit baseline, version 1\n'
  refuses 'a.cu\thost-call\ttext\n' 'known:1: error: a baseline starts with'
  refuses 'hstdev-audit baseline, version 2\n' 'known:1: error: this baseline has version 2, and needs a newer'
  refuses "${heading}a.cu\thost-call\ttext\n<<<<<<< HEAD\n" 'known:3: error: an entry is a file, a check'
  refuses "$heading\na.cu\thost-cal\ttext\n" "known:3: error: 'host-cal' is no check"
  rm known
  fails known -c good.cu
  says 'there is no baseline known'
}

test_baseline_is_written_whole() {
  write_known -c two.cu
  cp known before
  passes "$audit" --warn-only "${nvcc[@]}" -c bad.cu
  # No file can grow, as on a full disk.
  ! (trap '' XFSZ && ulimit -f 0 && "$audit" --report . --write-baseline known) 2>&1 | cat >log || fail "it passed"
  says 'cannot write known'
  head -c 2000 bad.o >cut.o
  fails "$audit" --report . --write-baseline known
  says 'known is not written'
  cmp known before || fail "the baseline has changed"
  [[ $(echo known*) == known ]] || fail "a draft stays"
}

run_case
