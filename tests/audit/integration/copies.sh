#!/usr/bin/env bash
# A device variable of which each file has a copy: the check unset-copy.
# shellcheck source=tests/audit/integration/harness.sh
source "$(dirname "$0")/harness.sh"

# write_copies <declaration> <the reader's own code> [<the kernel's statement>]
write_copies() {
  printf '%s\nvoid set_up();\n' "$1" >gain.cuh
  printf '#include "gain.cuh"\nvoid set_up() { int six = 6; cudaMemcpyToSymbol(gain, &six, 4); }\n' >setup.cu
  cat >main.cu <<END
#include "gain.cuh"
static __global__ void scale(int* out) { ${3-} *out = 7 * gain; }
int main() {
  int *out = nullptr, got = 6;
  cudaMalloc(&out, 4);
  set_up();
  $2
  scale<<<1, 1>>>(out);
  cudaMemcpy(&got, out, 4, cudaMemcpyDeviceToHost);
  return got != 42;
}
END
}
finds_unset_copy() {
  passes audited "$@" main.cu setup.cu -o app
  says_once "main.cu:2: warning: device code reads this file's copy of '"
  says "gain', and only another file's is set [unset-copy]"
  says 'setup.cu:2: note: this sets the copy in setup.cu'
}

test_unset_copy() {
  write_copies 'static __constant__ int gain;' ''
  finds_unset_copy
  finds_unset_copy -rdc=true -O3
  fails "$audit" --error unset-copy "${nvcc[@]}" main.cu setup.cu -o app
  is_gone app
  write_copies 'namespace { __device__ int gain; }' 'cudaMemcpyFromSymbol(&got, gain, 4);'
  finds_unset_copy
  write_copies 'extern __constant__ int gain;' ''
  sed -i '1s/.*/__constant__ int gain;/' setup.cu
  finds_unset_copy -diag-suppress=20044
  is_silent audited -rdc=true main.cu setup.cu -o app
}

test_copies_that_are_legal() {
  is_legal() { is_silent audited main.cu setup.cu -o app; }
  write_copies 'static __constant__ int gain;' 'cudaMemcpyToSymbol(gain, &got, 4);'
  is_legal
  write_copies 'static __device__ int gain;' 'void* at; cudaGetSymbolAddress(&at, gain); cudaMemcpy(at, &got, 4, cudaMemcpyDefault);'
  is_legal
  write_copies 'static __device__ int gain;' '' 'atomicAdd(&gain, 6);'
  is_legal
  write_copies 'static __constant__ int gain; // hstdev-allow(unset-copy): 0 is the default' ''
  is_legal
  # A kernel that this file never launches.
  write_copies 'static __constant__ int gain;' ''
  sed -i 's/scale<<<.*//; s/^static __global__/[[maybe_unused]] &/' main.cu
  is_legal
  # Two variables of one name.
  write_copies 'static __constant__ int gain = 6;' ''
  sed -i '1s/.*/static __constant__ int gain;/' setup.cu
  is_legal
}

run_case
