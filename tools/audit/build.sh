#!/bin/sh
# Behind the target hstdev-audit: build.sh <folder> <cmake> <option of cmake>...
# After a clean it runs again before all else, and so has to see quickly that there is nothing to do.
set -eu
sources=${0%/*} folder=$1 cmake=$2
shift 2

built_from=
[ ! -f "$folder/built-from" ] || read -r built_from <"$folder/built-from"
if [ "$built_from" != "$sources" ] || [ ! -x "$folder/hstdev-audit" ] ||
  [ -n "$(find "$sources" -newer "$folder/built-from")" ]; then
  unset CXXFLAGS LDFLAGS MAKEFLAGS MAKELEVEL
  rm -rf "$folder"
  # Through a link, so that a compiler cache sees the same paths wherever hstdev is.
  mkdir -p "$folder"
  ln -s "$sources" "$folder/sources"
  "$cmake" --log-level=WARNING -S "$folder/sources" -B "$folder" -DCMAKE_BUILD_TYPE=Release "$@"
  "$cmake" --build "$folder"
  printf '%s\n' "$sources" >"$folder/built-from"
fi
: >"$folder/up-to-date"
