#!/usr/bin/env bash
# The manual's recipes for other builds than hstdev_audit(), as they stand there.
# shellcheck source=tests/audit/integration/harness.sh
source "$(dirname "$0")/harness.sh"

# recipe <language>: the manual's block in that language.
recipe() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$root/docs/audit/builds.md"; }

PATH=$(dirname "$audit"):$(dirname "$(command -v "${nvcc[0]}")"):$PATH
unset CUDACXX MAKEFLAGS MAKELEVEL
echo '__host__ __device__ int twice(int x) { return 2 * x; }' | cat good.cu - >kernels.cu
echo 'int twice(int); int main() { return twice(0); }' >main.cpp
touch audit.baseline

# follow <the folder of the objects> <the command that builds>...
follow() {
  local objects=$1
  shift
  passes "$@"
  passes "$objects/app"
  passes "$audit" --report "$objects"
  says 'Judged: 1 file with 1 kernel'

  sed -i '$s/__host__//' kernels.cu
  fails "$@"
  says "host code calls device function 'twice(int)'"
  is_gone "$objects/app"
  sed -i '2s/__host__ __device__//' kernels.cu
  finds_fault "$@"
  passes "$audit" --report "$objects" --write-baseline audit.baseline
  passes "$@"
}

test_make() {
  recipe make >Makefile
  follow . make
}

test_meson() {
  needs meson
  echo "project('app', 'cpp', 'cuda')
executable('app', 'main.cpp', 'kernels.cu')" >meson.build
  recipe ini | sed "s|/path/to/project|$PWD|" >audit.ini
  passes meson setup build --native-file audit.ini
  follow build meson compile -C build
}

test_cmake_without_an_edit() {
  echo "cmake_minimum_required(VERSION 3.25)
project(app CXX CUDA)
add_executable(app main.cpp kernels.cu)" >CMakeLists.txt
  unset CMAKE_CXX_COMPILER_LAUNCHER
  passes bash -c "$(recipe sh | grep -A2 '^cmake -B build -DCMAKE_CUDA_COMPILER_LAUNCHER')"
  passes cmake --build build
  passes "$audit" --report build
  says 'Judged: 2 files with 1 kernel'
  sed -i '$s/__host__//' kernels.cu
  fails cmake --build build
  says "host code calls device function 'twice(int)'"
  sed -i '2s/__host__ __device__//' kernels.cu
  finds_fault cmake --build build
}

test_pytorch() {
  python=${HSTDEV_PYTHON_WITH_TORCH-python3}
  "$python" -c 'import torch' 2>/dev/null || { echo 'skipped: PyTorch is not installed' && return; }
  needs ninja
  cat >scale.cu <<'END'
#include <ATen/core/Tensor.h>
#include <ATen/ops/tensor.h>

#include <vector>

__global__ void multiply(float* values, const float* weights) {
  values[threadIdx.x] *= weights[threadIdx.x];
}

void scale(const at::Tensor& values, const std::vector<float>& weights) {
  TORCH_CHECK(values.is_cuda(), "the values must be on the GPU");
  const at::Tensor on_gpu = at::tensor(weights, values.options());
  multiply<<<1, weights.size()>>>(values.data_ptr<float>(), on_gpu.data_ptr<float>());
}
END
  cat >setup.py <<'END'
import shutil
from pathlib import Path

import torch
from setuptools import setup
from torch.utils import cpp_extension

# PyTorch's build for the CPU can compile a kernel, once it is told of nvcc.
cpp_extension.CUDA_HOME = str(Path(shutil.which("nvcc")).parents[1])
cpp_extension._check_cuda_version = lambda *_: None
torch.version.cuda = torch.version.cuda or "13.0"

flags = {"cxx": [], "nvcc": ["-arch=sm_90"]}
setup(
    name="scale",
    ext_modules=[cpp_extension.CppExtension("scale", ["scale.cu"], extra_compile_args=flags)],
    cmdclass={"build_ext": cpp_extension.BuildExtension},
)
END
  build=$(recipe sh | grep '^PYTORCH_NVCC=' | sed "s|python|$python|")
  passes bash -c "$build"
  never_says 'hstdev-audit: '
  passes "$audit" --report build
  says 'Judged: 1 file with 1 kernel'
  sed -i 's/on_gpu.data_ptr<float>()/weights.data()/' scale.cu
  passes bash -c "$build"
  says "reads host memory through 'weights' [host-address]"
}

run_case
