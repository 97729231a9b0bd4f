# shellcheck shell=bash
# Installs each tool from its package, once, under $HSTDEV_TOOLS. Sourced by the scripts beside it.
# It needs Debian 12, root, micromamba and npm.

tools=${HSTDEV_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/hstdev-tools}

debian() {
  dpkg --status "$@" >/dev/null 2>&1 && return
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@" >/dev/null
}

# conda_forge <folder> <argument>...
conda_forge() {
  local prefix=$tools/$1
  shift
  [[ $(cat "$prefix/.installed" 2>/dev/null) == "$*" ]] && return
  rm -rf "$prefix"
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@"
  echo "$*" >"$prefix/.installed"
}

# install_nvcc <version>, into $tools/nvcc-<version>
install_nvcc() {
  conda_forge "nvcc-$1" "cuda-version=$1" cuda-nvcc-impl cuda-cuobjdump cuda-nvdisasm \
    cuda-nvrtc-dev libcurand-dev
}

# Microsoft's validator, which comes with the schema, and a program that holds a file to that.
install_sarif_validators() {
  local validator=$tools/sarif/node_modules/@microsoft/sarif-multitool-linux
  if [[ ! -x $validator/Sarif.Multitool ]]; then
    npm install --silent --prefix "$tools/sarif" @microsoft/sarif-multitool-linux@5.7.0
    chmod +x "$validator/Sarif.Multitool"
  fi
  conda_forge check-jsonschema check-jsonschema
  PATH+=:$validator:$tools/check-jsonschema/bin
}

# clang links CUDA with clang-linker-wrapper, and its CUDA wrapper includes a header of cuRAND.
install_clang_cuda() {
  debian clang-22 clang-tools-22 libclang-rt-22-dev libomp-22-dev
  conda_forge clang-cuda cuda-version=13.0 cuda-nvcc-impl libcurand-dev cuda-nvrtc-dev
  conda_forge cmake-newest cmake
}

# Those of cuBLAS, cuSPARSE and cuFFT, without the libraries.
library_headers=$tools/cuda-libraries/targets/x86_64-linux/include
install_library_headers() {
  conda_forge cuda-libraries --no-deps libcublas-dev=13.1.0 libcusparse-dev=12.6.3 libcufft-dev=12.0.0
}

# A test that lacks one of these is skipped, which fails CI.
install_what_tests_need() {
  debian ccache ninja-build meson lld mold pkgconf libeigen3-dev libglm-dev doxygen clang-format-22 \
    clang-19
  conda_forge sccache sccache=0.11
  conda_forge conan conan=2
  PATH+=:$tools/sccache/bin:$tools/conan/bin
  install_sarif_validators
  install_library_headers
  conda_forge cmake-newest cmake
  export CMAKE_INCLUDE_PATH=$library_headers HSTDEV_NEWEST_CMAKE=$tools/cmake-newest/bin/cmake
}

install_pytorch() {
  conda_forge pytorch pytorch-cpu=2 setuptools
  export HSTDEV_PYTHON_WITH_TORCH=$tools/pytorch/bin/python
}

# Every build folder compiles the same hstdev-audit.
cache_the_audit() {
  export CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_DIR=$PWD/build/ccache CCACHE_BASEDIR=$PWD/build
}
