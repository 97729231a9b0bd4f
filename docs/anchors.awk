# Doxygen reads the manual through this. It does not name a heading as GitHub does, so each gets an
# id made of its page and that name, and each link to it is turned into a reference.

function id(path, name) {
  sub(/.*\//, "", path)
  sub(/\.md$/, "", path)
  name = path "__" name
  gsub(/-/, "_", name)
  return name
}

/^```/ { in_code = !in_code }

in_code { print; next }

/^##+ / {
  name = tolower($0)
  sub(/^#+ /, "", name)
  gsub(/[^-_a-z0-9 ]/, "", name)
  gsub(/ /, "-", name)
  print $0 " {#" id(FILENAME, name) "}"
  next
}

{
  while (match($0, /\]\([^:)#]*#[^)]*\)/)) {
    split(substr($0, RSTART + 2, RLENGTH - 3), link, "#")
    target = id(link[1] == "" ? FILENAME : link[1], link[2])
    $0 = substr($0, 1, RSTART) "(@ref " target ")" substr($0, RSTART + RLENGTH)
  }
  gsub(/\]\(\.\.\/examples\//, "](@ref ")
  print
}
