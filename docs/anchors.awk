# Doxygen reads the manual through this. It does not name a heading as GitHub does, so each page and
# heading gets an id, and each link to one is turned into a reference.

# `path` is relative to the page that is being read.
function page_id(path,    folder) {
  folder = FILENAME
  sub(/[^\/]*$/, "", folder)
  path = path == "" ? FILENAME : folder path
  while (sub(/[^\/.]+\/\.\.\//, "", path)) {}
  match(path, /(docs\/audit\/)?[^\/]*$/)
  path = tolower(substr(path, RSTART))
  gsub(/^docs\/|\.md$/, "", path)
  gsub(/[-\/]/, "_", path)
  return path == "readme" ? "index" : "page_" path
}

function id(path, name) {
  gsub(/-/, "_", name)
  return page_id(path) (name == "" ? "" : "__" name)
}

/^```/ { in_code = !in_code }

in_code { print; next }

# The README is the main page. Without ids, its sections stay out of the side bar.
/^#+ / && FILENAME !~ /README/ {
  name = /^# / ? "" : tolower($0)
  sub(/^#+ /, "", name)
  gsub(/[^-_a-z0-9 ]/, "", name)
  gsub(/ /, "-", name)
  print $0 " {#" id("", name) "}"
  next
}

{
  while (match($0, /\]\(([^:)#]*\.md|[^:)#]*#[^)]*)\)/)) {
    head = substr($0, 1, RSTART)
    tail = substr($0, RSTART + RLENGTH)
    split(substr($0, RSTART + 2, RLENGTH - 3), link, "#")
    $0 = head "(@ref " id(link[1], link[2]) ")" tail
  }
  gsub(/\]\(\.\.\/examples\//, "](@ref ")
  print
}
