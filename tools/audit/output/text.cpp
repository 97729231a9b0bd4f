#include "output/text.hpp"

#include <set>

namespace hstdev::audit {
namespace {

// A longer chain keeps this many notes at each end, and the essential ones between them.
constexpr std::size_t notes_at_each_end = 4;

std::string text_of(const std::vector<note>& notes) {
  const auto is_kept = [&](std::size_t i) {
    return i < notes_at_each_end || i + notes_at_each_end >= notes.size() || notes[i].is_essential;
  };
  std::string text;
  for (std::size_t i = 0; i < notes.size();) {
    std::size_t gap = 0;
    while (!is_kept(i + gap)) ++gap;
    if (gap > 1) {
      text += line_at({}, "note", "and " + std::to_string(gap) + " more calls");
      i += gap;
    }
    text += line_at(notes[i].where, "note", notes[i].message);
    ++i;
  }
  return text;
}

}  // namespace

std::string line_at(const location& where, std::string_view severity, std::string_view message) {
  std::string line = where.file.empty() ? "hstdev-audit" : where.file;
  if (where.line != 0) line += ':' + std::to_string(where.line);
  return line.append(": ").append(severity).append(": ").append(message) + '\n';
}

std::string column(std::string_view word, std::size_t width) {
  return std::string(word).append(width > word.size() ? width - word.size() : 1, ' ');
}

std::string text_of(const std::vector<finding>& findings) {
  std::string text;
  std::set<std::string_view> fixes;
  for (const finding& each : findings) {
    if (!each.is_shown()) continue;
    text += line_at(each.where, name_of(each.severity), each.message + " [" + each.check + ']');
    text += text_of(each.notes);
    if (!each.fix.empty()) fixes.insert(each.fix);
  }
  for (const std::string_view fix : fixes) text += line_at({}, "note", fix);
  return text;
}

std::string list_of_checks(const levels& severity) {
  std::string text;
  for (const check* each : all_checks) {
    text += column(each->name, 17) + column(name_of(severity.of(each->name)), 9);
    text.append(each->summary) += '\n';
  }
  return text;
}

}  // namespace hstdev::audit
