#include "read/host/captures.hpp"

#include "read/source/lines.hpp"

namespace hstdev::audit {

namespace {

// `__nv_dl_tag<...> , ...decltype(a)..., ...decltype(b)...>`, which may go on over several lines.
std::vector<std::string> captures_at(std::string_view text) {
  std::vector<std::string> names;
  bool has_passed_tag = false;
  for (int angles = 1; angles > 0 && !text.empty();) {
    const bool is_capture = has_passed_tag && skip(text, "decltype");
    const std::string_view piece = take(text, text.starts_with('(') ? group_size(text) : 1);
    if (is_capture) names.emplace_back(after_prefix(piece.substr(1, piece.size() - 2), "*"));
    angles += piece == "<" ? 1 : piece == ">" ? -1 : 0;
    has_passed_tag |= piece == ">" && angles == 1;
  }
  return names;
}

}  // namespace

capture_lists captures_in(std::string_view source, source_files& files) {
  capture_lists found;
  for_each_line(source, files, [&](std::string_view line, place where) {
    for (const std::string_view wrapper : {"__nv_dl_wrapper_t<", "__nv_hdl_create_wrapper_t<"}) {
      for (std::string_view rest = line; contains(rest, wrapper);) {
        rest = after(rest, wrapper);
        found.emplace(where, captures_at({rest.begin(), source.end()}));
      }
    }
  });
  return found;
}

}  // namespace hstdev::audit
