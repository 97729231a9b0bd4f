#include "read/nvcc_output.hpp"

#include <utility>

#include "util/text.hpp"

namespace hstdev::audit {
namespace {

// `a.cu(3): warning #20011-D: calling ...`, or `Warning #20014-D: calling ...`
struct heading {
  std::string_view file;
  int line = 0;
  std::string_view severity;
  std::string_view message;
};

std::optional<heading> heading_in(std::string_view line) {
  heading found;
  if (!starts_with_one_of(line, {"Warning", "Remark"})) {
    const std::string_view where = before(line, "): ");
    const std::size_t opening = where.rfind('(');
    const auto number = number_in(where.substr(opening + 1));
    if (opening == std::string_view::npos || !number) return std::nullopt;
    found.file = where.substr(0, opening);
    found.line = static_cast<int>(*number);
    line = after(line, "): ");
  }
  found.severity = line.substr(0, line.find_first_of(" :"));
  found.message = after(line, ": ");
  if (!is_one_of(found.severity, {"warning", "Warning", "remark", "Remark"})) return std::nullopt;
  return found;
}

// By its words, since the user may have turned the numbers off.
bool is_call_warning(std::string_view message) {
  return starts_with_one_of(
             message, {"calling a __host__ function", "calling a constexpr __host__ function"}) &&
         contains(message, " from a __host__ __device__ function");
}

// `tile::area(int) const` gives `area`.
std::string unqualified(std::string_view name) {
  if (const std::size_t start = find_word(name, "operator"); start != std::string_view::npos) {
    return std::string(name.substr(start, name.find('(', start + 9) - start));
  }
  std::string last;
  for (int depth = 0; const char c : name) {
    if (depth == 0 && c == '(') break;
    if (c == '<') ++depth;
    if (depth == 0 && c != ' ') last += c;
    if (depth == 0 && c == ':') last.clear();
    if (c == '>') --depth;
  }
  return last;
}

call_warning call_warning_in(const heading& head, std::string_view text) {
  const std::string_view callee = before(after(before(head.message, " from a "), "(\""), "\")");
  const std::string_view caller = before(after(text, "instantiation of \""), "\" at line");
  const std::string_view arguments = after(caller, "[with ");
  return {std::string(head.file), head.line, unqualified(callee),
          std::string(arguments.substr(0, arguments.rfind(']')))};
}

}  // namespace

nvcc_output::nvcc_output(std::string_view text, bool hides_remarks) {
  while (!text.empty()) {
    std::string_view rest = text;
    const auto head = heading_in(take_line(rest));
    if (head) {
      while (rest.starts_with(' ')) take_line(rest);
      skip(rest, "\n");
    }
    part next{std::string(take(text, text.size() - rest.size())),
              head ? kind::diagnostic : kind::other};
    const bool is_unasked_remark = head && hides_remarks && head->severity.ends_with("emark");
    if (head && head->message.starts_with("The warnings can be suppressed")) {
      next.is = kind::hint;
    } else if (head && is_call_warning(head->message)) {
      next.is = kind::call_warning;
      next.index = warnings_.size();
      warnings_.push_back(call_warning_in(*head, next.text));
      if (is_unasked_remark) {
        next.text.replace(next.text.find(head->severity, head->file.size()), head->severity.size(),
                          head->file.empty() ? "Warning" : "warning");
      }
    } else if (is_unasked_remark) {
      next.is = kind::hidden;
    }
    parts_.push_back(std::move(next));
  }
}

std::string nvcc_output::text(const std::vector<bool>& is_shown) const {
  std::string all;
  // nvcc's hint follows its first warning, and here the first that is left.
  std::string hint;
  bool follows_warning = false;
  for (const part& each : parts_) {
    if (each.is == kind::hint) {
      hint = each.text;
    } else {
      const bool is_kept =
          each.is == kind::call_warning ? is_shown[each.index] : each.is != kind::hidden;
      if (is_kept) all += each.text;
      follows_warning = is_kept && each.is != kind::other;
    }
    if (follows_warning) all += std::exchange(hint, {});
  }
  return all;
}

std::string nvcc_output::warnings_alone(const std::vector<bool>& is_shown) const {
  std::string all;
  for (const part& each : parts_) {
    if (each.is == kind::call_warning && is_shown[each.index]) all += each.text;
  }
  return all;
}

}  // namespace hstdev::audit
