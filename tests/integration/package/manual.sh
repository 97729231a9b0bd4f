#!/usr/bin/env bash
# A newcomer's first project, in an empty folder: the README's program, built as one section of
# "Getting started" says. Usage: manual.sh <way> <hstdev's git repository> <nvcc>
set -euo pipefail

way=$1 repository=$2
root=$(realpath "$(dirname "$0")/../../..")
export CUDACXX=$3 CUDAARCHS=75
PATH=$(dirname "$CUDACXX"):$PATH
unset MAKEFLAGS MAKELEVEL

rm -rf "manual/$way"
mkdir -p "manual/$way/mine"
export HOME=$PWD/manual/$way
git clone --quiet "$repository" "$HOME/hstdev"
cd "$HOME/mine"

# block <language>: the first such block on the standard input.
block() { awk -v start='```'"$1" '$0 == start && !seen++ { on = 1; next } /^```$/ { on = 0 } on' | grep ''; }
section() { sed -n "/^##* $1\$/,/^##/p" "$root/docs/getting-started.md"; }
follow() { section "$1" | block sh >steps.sh && bash -ex steps.sh; }
needs() { command -v "$1" >/dev/null || { echo "skipped: $1 is not installed" && exit; }; }

# In place of the line with find_package.
get_hstdev_as() {
  section "$1" | block cmake >lines.cmake
  sed -i -e '/^find_package/{r lines.cmake' -e 'd}' CMakeLists.txt
}

# A wrong call must then fail the build.
turn_the_audit_on() {
  echo 'hstdev_audit(mine)' >>CMakeLists.txt
  cmake --build build | tee log
  cat "$root/tests/audit/integration/project/fault.cu" >>main.cu
  if cmake --build build >>log 2>&1; then exit 1; fi
  grep "error: device code calls host function 'on_host" log
}

prints_its_sum() {
  "$1" >output
  [[ $(head -1 output) == 'CPU: 6' ]]
}

block cpp <"$root/README.md" >main.cu
section 'Add it to your project' | block cmake >CMakeLists.txt

case $way in
  install)
    follow 'Install it'
    prints_its_sum build/mine
    ;;
  archive)
    follow 'Unpack an archive'
    prints_its_sum build/mine
    rm -rf ~/hstdev
    turn_the_audit_on
    if grep 'Building hstdev-audit' log; then exit 1; fi
    build/_hstdev_audit/hstdev-audit --version
    ;;
  conan)
    needs conan
    section 'With Conan' | block ini >conanfile.txt
    follow 'With Conan'
    prints_its_sum build/mine
    turn_the_audit_on
    ;;
  fetch_content)
    get_hstdev_as 'Have CMake fetch it'
    follow 'Have CMake fetch it'
    prints_its_sum build/mine
    ;;
  add_subdirectory)
    get_hstdev_as 'Keep a copy in your tree'
    follow 'Keep a copy in your tree'
    prints_its_sum build/mine
    ;;
  without_cmake)
    follow 'Without CMake'
    prints_its_sum ./mine
    ;;
  pkg_config)
    needs pkg-config
    section 'Install it' | block sh | head -2 | bash -ex
    follow 'With pkg-config'
    prints_its_sum ./mine
    ;;
  *) exit 2 ;;
esac
