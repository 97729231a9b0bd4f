#!/usr/bin/env bash
# What only the link of a program can show.
# shellcheck source=tests/audit/integration/harness.sh
source "$(dirname "$0")/harness.sh"

wrong_call="error: host code calls device function 'twice(int)' [device-call]"

echo '__device__ int twice(int x) { return 2 * x; }' >device.cu
echo '__host__ __device__ int twice(int x) { return 2 * x; }' >both.cu
cat >caller.cpp <<'END'
int twice(int);
static int helper(int x) { return twice(x); }
int main() {
  return helper(2) - 4;
}
END

link_with_host() { "$audit" "${CXX-g++}" "$@" -L"$toolkit_libraries" -lcudart_static -ldl -lrt -pthread; }
toolkit_libraries=$("${nvcc[@]}" --dryrun main.cpp 2>&1 | grep -o -- '-L[^"]*' | tail -1 | cut -c3-)
finds_wrong_call() {
  fails "$@" -o app
  says_once "$wrong_call"
  says 'device.cu:1: note: the program has it from here'
  is_gone app
}

test_call_from_plain_cpp() {
  is_silent audited -c device.cu both.cu
  g++ -g -c caller.cpp
  is_silent link_with_host caller.o both.o -o app
  passes ./app
  finds_wrong_call link_with_host caller.o device.o
  says 'caller.cpp:2: error'
  says "caller.cpp:4: note: called from 'main'"
  # What the audit has kept from being built.
  passes "${nvcc[@]}" caller.o device.o -o app
  fails ./app
}

test_kinds_of_plain_object() {
  is_silent audited -c device.cu
  for flags in -O0 -O2 '-O2 -fPIC -fno-plt' '-O0 -ffunction-sections'; do
    read -ra flags <<<"$flags"
    g++ "${flags[@]}" -c caller.cpp
    fails audited caller.o device.o -o app
    says "caller.cpp: error: host code"
    says "device function 'twice(int)' [device-call]"
    says '-g would give the line'
  done
  echo 'int twice(int); static int x = twice(1); int main() { return x - 2; }' >starts.cpp
  finds_wrong_call audited starts.cpp device.o
  echo 'int twice(int); struct a { virtual int f() { return twice(1); } }; int main() { return (new a)->f(); }' >table.cpp
  finds_wrong_call audited table.cpp device.o
}

test_kinds_of_link() {
  echo '__host__ __device__ int twice(int); int main() { return twice(2) - 4; }' >caller.cu
  finds_wrong_call audited caller.cu device.cu
  says 'caller.cu:1: error'
  finds_wrong_call audited -run caller.cpp device.cu
  mkdir other
  cp caller.cu other/device.cu
  finds_wrong_call audited other/device.cu device.cu
  is_silent audited -Xcompiler -fPIC -c caller.cu device.cu
  finds_wrong_call audited -shared caller.o device.o
  echo 'caller.o device.o -o "app"' >arguments
  fails link_with_host @arguments
  says "$wrong_call"
  is_gone app
  is_silent "$audit" g++ -r caller.o device.o -o joined.o
  finds_wrong_call audited joined.o
  passes "$audit" --warn device-call "${nvcc[@]}" caller.o device.o -o app
  says 'warning: host code calls'
  exists app
  is_silent "$audit" --allow twice "${nvcc[@]}" caller.o device.o -o app
}

test_ways_to_name_the_program() {
  g++ -c caller.cpp
  is_silent audited -c device.cu
  echo '-o app' >inner.rsp
  echo '@inner.rsp' >outer.rsp
  for output in -oapp --output=app '--output app' -Wl,-o,app -Wl,--output=app '-Xlinker -o -Xlinker app' \
    @outer.rsp -Wl,@outer.rsp '-o other -Wl,-o,app' '-o other -o app' '-x none -o app'; do
    read -ra words <<<"$output"
    fails link_with_host caller.o device.o "${words[@]}"
    says "$wrong_call"
    is_gone app
  done
  fails audited caller.o device.o -Xlinker -o,app
  says "$wrong_call"
  is_gone app
  finds_wrong_call "$audit" ld --unresolved-symbols=ignore-all -e main caller.o device.o
}

test_partial_link() {
  g++ -c caller.cpp
  echo 'int twice(int); static int x = twice(1); int main() { return x - 2; }' >starts.cpp
  g++ -c starts.cpp
  is_silent audited -c device.cu both.cu
  for plain in caller starts; do
    ld -r $plain.o device.o -o joined.o
    finds_wrong_call link_with_host joined.o
    says "$plain.cpp: error"
    ld -r both.o $plain.o -o joined.o
    is_silent link_with_host joined.o -o app
  done
  # The machine code of a CUDA source shows calls that its compile has found harmless.
  cat device.cu - >unused.cu <<'END'
template <class T> __host__ __device__ T call(T x) { return twice(x); }
int allowed() { return call(1); }  // hstdev-allow(device-call): it never runs
END
  is_silent audited -c unused.cu main.cpp
  ld -r main.o unused.o -o joined.o
  is_silent link_with_host joined.o -o app
}

test_kinds_of_archive() {
  g++ -c caller.cpp main.cpp
  mkdir deep
  is_silent audited -c device.cu -o deep/d.o
  cp deep/d.o 'deep/a name that is too long for a header.o'
  ar rcP with_path.a deep/d.o
  ar rcP with_long_path.a deep/a*.o
  ar rc inner.a deep/d.o
  ar rcT nested.a inner.a
  # BSD's format, which GNU's ar does not write. The name stands before the contents.
  printf '!<arch>\n%-48s%-10s`\nlong.o\0\0' '#1/8' $(($(stat -c %s deep/d.o) + 8)) | cat - deep/d.o >bsd.a
  for archive in with_path.a with_long_path.a nested.a -Wl,--whole-archive,bsd.a,--no-whole-archive; do
    finds_wrong_call link_with_host caller.o $archive
    is_silent link_with_host main.o $archive -o app
  done
}

test_report_names_what_the_link_cannot_read() {
  is_silent audited -c both.cu
  passes "${nvcc[@]}" -c good.cu
  ar rc libvendor.a good.o
  echo 'void launch_good(); void use() { launch_good(); }' >slim.cpp
  g++ -flto -c slim.cpp
  is_silent link_with_host caller.cpp slim.o both.o libvendor.a -Wl,-u,_Z3usev -o app
  passes "$audit" --report both.o app
  says 'Not judged: 3 files'
  says 'caller.cpp: the command that links it does not keep its object'
  says 'slim.o: it has no machine code'
  says 'libvendor.a(good.o): it was compiled without the audit'

  passes link_with_host main.cpp good.o -o app
  says 'warning: no kernel of app is audited'
  is_silent "$audit" --disable unjudged "${nvcc[@]}" main.cpp good.o -o app
}

# Nothing runs, so the program may lack CUDA's libraries.
test_link_for_aarch64() {
  cross=aarch64-linux-gnu-g++
  needs $cross
  is_silent "$audit" "${nvcc[0]}" -Wno-deprecated-gpu-targets -ccbin=$cross -target-dir=x86_64-linux -c device.cu
  link=("$audit" "$cross" '-Wl,--unresolved-symbols=ignore-all' device.o)
  # The assembler resolves the call of the static helper, so only the instruction shows it.
  $cross -c caller.cpp
  finds_wrong_call "${link[@]}" caller.o
  sed 's/return helper(2) - 4/return 0/' caller.cpp >unused.cpp
  $cross -c unused.cpp
  is_silent "${link[@]}" unused.o -o app
}

test_other_linkers() {
  needs ld.lld
  needs mold
  g++ -c caller.cpp
  is_silent audited -c device.cu both.cu
  ar rc libwhole.a device.o
  ar rcT libthin.a device.o
  for linker in gold lld mold; do
    finds_wrong_call link_with_host -fuse-ld=$linker caller.o libwhole.a
    finds_wrong_call link_with_host -fuse-ld=$linker caller.o libthin.a
    is_silent link_with_host -fuse-ld=$linker caller.o both.o libwhole.a -o app
    ! grep -q 'hstdev-audit summaries' app || fail "$linker keeps the summary"
  done
}

test_static_libraries() {
  g++ -c caller.cpp
  is_silent audited -lib device.cu -o libmade.a
  finds_wrong_call audited caller.o -L. -lmade
  mkdir 'a (1)' b
  is_silent audited -c device.cu -o 'a (1)/a name that is too long for a header.o'
  is_silent audited -c both.cu
  ar rcT libthin.a 'a (1)'/*.o
  ar rc 'a (1)/liblong.a' 'a (1)'/*.o
  finds_wrong_call link_with_host caller.o libthin.a
  finds_wrong_call link_with_host caller.o 'a (1)/liblong.a'
  # A member that the linker does not take is no part of the program.
  is_silent link_with_host caller.o both.o 'a (1)/liblong.a' -o app

  # Nor is it, if another member has its name.
  echo 'int twice(int); int unused() { return twice(1); }' >unused.cpp
  echo 'int used() { return 0; }' >used.cpp
  echo 'int used(); int main() { return used(); }' >main.cpp
  g++ -c unused.cpp -o x.o
  g++ -c used.cpp -o b/x.o
  ar qc libsame.a x.o b/x.o
  is_silent audited main.cpp libsame.a device.cu -o app
  echo 'int unused(); int main() { return unused(); }' >main.cpp
  finds_wrong_call audited main.cpp libsame.a device.cu
}

test_host_stub_wins_over_a_library() {
  echo 'extern "C" __device__ int status() { return 0; }' >kernel.cu
  echo 'extern "C" int status() { return 0; }' >library.cpp
  echo 'extern "C" int status(); int main() { return status(); }' >main.cpp
  g++ -shared -fPIC library.cpp -o libreal.so
  fails audited main.cpp kernel.cu -L. -lreal -o app
  says "host code calls device function 'status'"

  # Of two weak definitions, the first.
  echo 'template <class T> __device__ T same(T x) { return x; } template __device__ int same(int);' >weak.cu
  echo 'template <class T> T same(T x) { return x; } int main() { return same(0); }' >main.cpp
  g++ -c main.cpp
  is_silent audited -c weak.cu
  is_silent audited main.o weak.o -o app
  passes ./app
  fails audited weak.o main.o -o app
  says "host code calls device function 'same<int>(int)'"
}

test_constructor_in_another_file() {
  echo 'struct box { __device__ box(); int n; }; __device__ box::box() : n(1) {}' >box.cu
  echo 'struct box { box(); int n; }; int main() { return box().n - 1; }' >main.cpp
  fails audited main.cpp box.cu -o app
  says "host code calls device function 'box::box()'"
}

test_legal_mentions_of_a_device_function() {
  cat >shape.hpp <<'END'
#ifndef __CUDACC__
#define __device__
#endif
__device__ int twice(int);
static __device__ int never_called(int x) { return twice(x); }
struct shape {
  virtual int on_host() const { return 0; }
  __device__ virtual int elsewhere() const;
  __device__ virtual int in_line() const { return twice(1); }
};
END
  cat >shape.cu <<'END'
#include <new>
#include "shape.hpp"
__device__ int shape::elsewhere() const { return never_called(1); }
__host__ __device__ int for_both(int);
__device__ int (*table[])(int) = {twice};
__constant__ int (*fixed)(int) = twice;
__global__ void kernel(shape* at, int* out) { *out = (new (at) shape)->in_line() + for_both(1); }
END
  echo '__host__ __device__ int twice(int); __host__ __device__ int for_both(int x) { return twice(x); }' >between.cu
  printf '#include "shape.hpp"\nstruct square : shape {};\nint main() { return (new square)->on_host(); }\n' >main.cpp
  is_silent audited -dc shape.cu between.cu device.cu
  for compiler in g++ 'g++ -O2' "$audit ${nvcc[*]} -x cu -dc -w"; do
    $compiler -c main.cpp
    is_silent audited main.o shape.o between.o device.o -o app
    passes ./app
  done
  # Nothing tells what the host does with an unaudited file's function for both sides.
  passes "${nvcc[@]}" -dc between.cu
  is_silent audited main.o shape.o between.o device.o -o app

  is_silent audited -dc between.cu
  echo 'int for_both(int); int main() { return for_both(1); }' >main.cpp
  finds_wrong_call audited main.cpp between.o device.o
  says 'between.cu:1: error'
}

write_instantiation() {
  cat >gas.hpp <<'END'
struct gas { ANNOTATION int pressure() const { return 1; } };
struct lane { __device__ int index() const { return 1; } };
template <class T> __host__ __device__ int pressure_of(T);
template <class T> __host__ __device__ int index_of(T);
__device__ int between();
END
  cat >gas.cu <<'END'
#include "gas.hpp"
#pragma nv_exec_check_disable
template <class T> __host__ __device__ int pressure_of(T x) { return x.pressure(); }
#pragma nv_exec_check_disable
template <class T> __host__ __device__ int index_of(T x) { return x.index(); }
template __host__ __device__ int pressure_of(gas);
template __host__ __device__ int index_of(lane);
END
  printf '#include "gas.hpp"\n__device__ int between() { return pressure_of(gas{}); }\n' >between.cu
  cat >main.cu <<'END'
#include "gas.hpp"
__global__ void kernel(int* out) { *out = ON_DEVICE; }
int main() {
  int *out = nullptr, got = 0;
  cudaMalloc(&out, sizeof got);
  kernel<<<1, 1>>>(out);
  cudaMemcpy(&got, out, sizeof got, cudaMemcpyDeviceToHost);
  return got != ON_HOST;
}
END
}

both=(-DANNOTATION= '-gencode=arch=compute_75,code=sm_75' '-gencode=arch=compute_90,code=sm_90')
# program <what the kernel computes> <what the host does>
program() { audited "${both[@]}" -rdc=true -DON_DEVICE="$1" -DON_HOST="$2" main.cu libgas.a -o app; }

test_kernel_reaches_another_file() {
  write_instantiation
  is_silent audited "${both[@]}" -dc gas.cu between.cu
  ar rc libgas.a gas.o between.o

  is_silent program 'index_of(lane{})' 'pressure_of(gas{})'
  # between() is in the program, and no kernel calls it.
  is_silent audited "${both[@]}" -rdc=true -DON_DEVICE=1 -DON_HOST=1 main.cu gas.o between.o -o app
  fails program 'between()' 1
  says_once "gas.cu:3: error: device code calls host function 'gas::pressure() const' [host-call]"
  says "between.cu:2: note: called from 'between()'"
  says "main.cu:2: note: called from kernel 'kernel(int*)'"
  says "main.cu:6: note: launched from 'main'"
  is_gone app
  fails program 1 'index_of(lane{})'
  says_once "gas.cu:5: error: host code calls device function 'lane::index() const' [device-call]"

  sed -i '2s|$| // hstdev-allow(host-call): never runs|' main.cu
  is_silent program 'between()' 1
}

test_program_keeps_nothing() {
  g++ -c caller.cpp
  is_silent audited -c both.cu
  grep -q 'hstdev-audit summaries' both.o || fail "the object carries nothing"
  objcopy --remove-section=.hstdev.audit both.o bare.o
  passes "${nvcc[@]}" caller.o both.o -o unaudited
  is_silent link_with_host -s caller.o both.o -o audited
  passes g++ -s caller.o bare.o -o plain -L"$toolkit_libraries" -lcudart_static -ldl -lrt -pthread
  cmp audited plain || fail "the programs differ"
  ! grep -q 'hstdev-audit summaries' unaudited || fail "a link without the audit keeps the summary"
  is_gone audited.hstdev-audit
}

test_output_of_the_linker_passes_through() {
  g++ -c main.cpp
  for option in -M --print-map --cref --trace -Map=-; do
    g++ main.o -o app -Wl,$option | grep -v '/cc[A-Za-z0-9]*\.' >plain
    passes "$audit" g++ main.o -o app -Wl,$option
    grep -v '/cc[A-Za-z0-9]*\.' log | cmp - plain || fail "the output of $option differs"
  done
  g++ -c caller.cpp
  fails audited caller.o -o app
  says 'undefined reference'
  never_says crt1.o
  is_silent audited -c device.cu
  finds_wrong_call link_with_host caller.o device.o -Wl,-M
}

test_object_of_another_version() {
  g++ -c caller.cpp
  is_silent audited -c device.cu
  write_other_audit device.o
  passes ./other-audit "${nvcc[@]}" caller.o device.o -o app
  says 'warning: no kernel of app is audited'
  fails ./other-audit --report device.o
  says 'error: cannot read device.o: it is from another version of hstdev-audit [unjudged]'
  says 'Not judged: 1 file'
}

run_case
