# shellcheck shell=bash
# Installs each tool from its package, once, under $HSTDEV_TOOLS. Sourced by the scripts beside it.
# It needs Debian 12, root and micromamba.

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

# clang's CUDA wrapper includes a header of cuRAND.
install_clang_cuda() {
  debian clang-22
  conda_forge clang-cuda cuda-version=13.0 cuda-nvcc-impl libcurand-dev cuda-nvrtc-dev
  conda_forge cmake-newest cmake
}
