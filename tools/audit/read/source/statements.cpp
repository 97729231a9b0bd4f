#include "read/source/statements.hpp"

#include "read/source/lines.hpp"

namespace hstdev::audit {
namespace {

using word_list = std::vector<std::string_view>;

std::string_view take_token(std::string_view& line) {
  line = trim(line);
  std::size_t size = 0;
  if (line.starts_with('"') || line.starts_with('\'')) {
    for (size = 1; size < line.size() && line[size] != line.front();)
      size += line[size] == '\\' ? 2U : 1U;
    return take(line, size + 1);
  }
  if (line.starts_with("::")) return take(line, 2);
  const bool is_number = !line.empty() && is_digit(line.front());
  while (size < line.size() && (is_word_character(line[size]) || (is_number && line[size] == '\'')))
    ++size;
  return take(line, std::max<std::size_t>(size, 1));
}

bool is_name(std::string_view word) {
  return is_word_character(word.front()) && !is_digit(word.front());
}

// Without a template's parameters, attributes, and whatever else stands in angle brackets.
word_list skeleton_of(const word_list& all) {
  word_list skeleton;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const bool is_attribute = is_one_of(all[i], {"__attribute__", "alignas", "decltype"});
    const bool is_standard_attribute = all[i] == "[" && i + 1 < all.size() && all[i + 1] == "[";
    if (!is_attribute && !is_standard_attribute && all[i] != "<") {
      skeleton.push_back(all[i]);
      continue;
    }
    if (is_attribute && ++i == all.size()) break;
    const std::string_view opening = all[i];
    const std::string_view closing = is_attribute ? ")" : is_standard_attribute ? "]" : ">";
    for (int depth = 1; depth > 0 && i + 1 < all.size();) {
      ++i;
      depth += all[i] == opening ? 1 : all[i] == closing ? -1 : 0;
    }
  }
  return skeleton;
}

statement::kind kind_of_scope(const word_list& skeleton) {
  const auto has = [&](std::string_view word) { return std::ranges::count(skeleton, word) > 0; };
  if (has("(") || has("=")) return statement::kind::opens_block;
  if (has("enum")) return statement::kind::opens_enumeration;
  if (has("struct") || has("class") || has("union")) return statement::kind::opens_class;
  return has("namespace") || has("extern") ? statement::kind::opens_namespace
                                           : statement::kind::opens_block;
}

bool is_keyword(std::string_view word) {
  return contains_word(
      "auto bool case char class const constexpr default delete do double else enum extern final "
      "float for if inline int long operator private protected public return short signed sizeof "
      "static static_assert struct switch template typedef typename union unsigned using void "
      "volatile while",
      word);
}

// The last before a value, parameters, a bound or the bases.
std::string_view declared_name(const word_list& skeleton) {
  std::string_view last;
  for (std::size_t i = 0; i < skeleton.size(); ++i) {
    const std::string_view word = skeleton[i];
    const bool opens_pointer = word == "(" && i + 1 < skeleton.size() && skeleton[i + 1] == "*";
    if ((is_one_of(word, {"=", "(", "["}) && !opens_pointer) || (word == ":" && !last.empty()))
      break;
    if (is_name(word)) last = is_keyword(word) ? "" : word;
    if (word == "final" && i > 0) last = skeleton[i - 1];
  }
  return last;
}

}  // namespace

statements statements_in(std::string_view preprocessed, source_files& files) {
  statements found;
  statement next;
  const auto finish = [&](std::string_view sign) {
    const statement* scope = next.scope;
    const word_list skeleton = skeleton_of(next.words);
    next.name = declared_name(skeleton);
    if (!found.empty() && found.back().where == next.where && found.back().scope == scope) {
      next.index_on_line = found.back().index_on_line + 1;
    }
    if (sign == "{") next.is = kind_of_scope(skeleton);
    if (sign == "{" || !next.words.empty()) found.push_back(std::move(next));
    next = {};
    next.scope = sign == "{"                       ? &found.back()
                 : sign == "}" && scope != nullptr ? scope->scope
                                                   : scope;
  };
  for_each_line(preprocessed, files, [&](std::string_view line, place where) {
    const bool is_directive = trim(line).starts_with('#');
    if (is_directive && !contains_word(line, "pack")) return;
    for (std::string_view word; !(word = take_token(line)).empty();) {
      if (next.words.empty()) next.where = where;
      next.last_line = where.line;
      if (is_one_of(word, {";", "{", "}"})) {
        finish(word);
      } else {
        // The toolkit spells it in one way for each pass.
        next.words.push_back(word == "__inline__" ? "inline" : word);
      }
    }
    if (is_directive) finish(";");
  });
  return found;
}

}  // namespace hstdev::audit
