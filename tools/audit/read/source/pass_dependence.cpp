#include "read/source/pass_dependence.hpp"

#include <algorithm>
#include <span>
#include <unordered_set>
#include <utility>

#include "util/text.hpp"

namespace hstdev::audit {
namespace {

using word_span = std::span<const std::string_view>;

// A member whose name is more common, as `value` is, counts only where its class is named too.
constexpr int most_declarations_of_a_rare_name = 3;

bool is_global(const statement& given) {
  return given.scope == nullptr || given.is_in(statement::kind::opens_namespace);
}

bool declares_function(const statement& given) {
  const auto name = std::ranges::find(given.words, given.name);
  return given.has("operator") || (given.words.end() - name > 1 && name[1] == "(");
}

bool is_constant(const statement& given) {
  return given.has("constexpr") || given.has("consteval") ||
         (given.has("const") && given.has("=") && !declares_function(given) &&
          (given.has("static") || !given.is_in(statement::kind::opens_block)));
}

bool declares_type_or_constant(const statement& given) {
  return given.has("typedef") || given.has("using") || is_constant(given) ||
         given.is == statement::kind::opens_enumeration;
}

const statement* constant_around(const statement& inner) {
  for (auto* each = inner.scope; each != nullptr && each->is == statement::kind::opens_block;
       each = each->scope) {
    if (is_constant(*each)) return each;
  }
  return nullptr;
}

// After `member{}` in a constructor, the next initialiser seems to stand in the class.
bool is_data_member(const statement& given) {
  return given.is_in(statement::kind::opens_class) && !given.name.empty() &&
         given.words.front() != "," && !declares_function(given) && !given.has("friend") &&
         !given.has("static") && !declares_type_or_constant(given);
}

// A variable's initial value is no part of its layout.
word_span words_that_count(const statement& given) {
  const bool has_value = declares_type_or_constant(given) || constant_around(given) != nullptr ||
                         given.is_in(statement::kind::opens_enumeration) || given.has("template");
  return {given.words.begin(), has_value ? given.words.end() : std::ranges::find(given.words, "=")};
}

std::size_t fingerprint_of(const statement& given, word_span part) {
  constexpr std::size_t large_prime = 1'000'003;
  // Headers repeat each other's global declarations, and the passes may not include the same.
  auto sum = is_global(given) ? 0
                              : std::hash<const void*>{}(given.where.file) +
                                    static_cast<std::size_t>(given.where.line);
  // A macro may put members on one line, and in any order.
  if (given.is_in(statement::kind::opens_class)) sum = sum * large_prime + given.index_on_line;
  for (const std::string_view word : part)
    sum = sum * large_prime + std::hash<std::string_view>{}(word);
  return sum;
}

std::vector<const statement*> missing_from(const statements& other, const statements& all,
                                           auto part_of) {
  std::unordered_set<std::size_t> known;
  for (const statement& each : other) known.insert(fingerprint_of(each, part_of(each)));
  std::vector<const statement*> missing;
  for (const statement& each : all) {
    if (!known.contains(fingerprint_of(each, part_of(each)))) missing.push_back(&each);
  }
  return missing;
}

}  // namespace

pass_dependence::pass_dependence(const statements& host, const statements& device) {
  for (const statement& each : device) {
    if (declares_type_or_constant(each)) ++times_declared_[each.name];
  }
  add_differences(host, device);

  // A name is declared before its uses, but for some in templates.
  for (std::size_t known = 0; known < names_.size() + class_names_.size();) {
    known = names_.size() + class_names_.size();
    for (const statement& each : device) {
      if (mentions_dependent_name(each)) add(each);
    }
  }
}

void pass_dependence::add_differences(const statements& host, const statements& device) {
  const auto all_words = [](const statement& each) { return word_span(each.words); };
  for (const auto& [all, other] : {std::pair(&host, &device), std::pair(&device, &host)}) {
    for (const statement* each : missing_from(*other, *all, all_words))
      files_.insert(each->where.file);

    // What only one pass declares, as in a header that the other does not include, cannot cross.
    std::unordered_set<std::string_view> declared_there;
    std::unordered_set<const source_file*> other_files;
    for (const statement& each : *other) {
      declared_there.insert(each.name);
      other_files.insert(each.where.file);
    }
    const auto is_known_there = [&](const statement& each) {
      return each.name.empty() ? other_files.contains(each.where.file)
                               : declared_there.contains(each.name);
    };
    for (const statement* each : missing_from(*other, *all, words_that_count)) {
      const statement* part_of =
          each->is_in(statement::kind::opens_enumeration) || is_data_member(*each)
              ? each->scope
              : constant_around(*each);
      packs_differently_ |= each->has("#") && each->where.is_own();
      if (is_known_there(part_of == nullptr ? *each : *part_of)) add(*each);
    }
  }
}

bool pass_dependence::is_visible(std::string_view name, const statement* scope,
                                 const statement& from) const {
  if (scope == nullptr || scope->is == statement::kind::opens_namespace) return true;
  for (auto* each = from.scope; each != nullptr; each = each->scope) {
    if (each->where == scope->where) return true;
  }
  const auto times = times_declared_.find(name);
  return scope->is == statement::kind::opens_class &&
         (from.has(scope->name) || times == times_declared_.end() ||
          times->second <= most_declarations_of_a_rare_name);
}

bool pass_dependence::mentions_dependent_name(const statement& given) const {
  const bool measures = given.has("sizeof") || given.has("alignof") || given.has("alignas");
  return std::ranges::any_of(words_that_count(given), [&](std::string_view word) {
    const auto [first, last] = names_.equal_range(word);
    return (measures && class_names_.contains(word)) ||
           (word.data() != given.name.data() && std::any_of(first, last, [&](const auto& each) {
              return is_visible(word, each.second, given);
            }));
  });
}

void pass_dependence::add_name(std::string_view name, const statement& declared_by) {
  const auto [first, last] = names_.equal_range(name);
  const bool is_known =
      std::any_of(first, last, [&](const auto& each) { return each.second == declared_by.scope; });
  if (!is_known && !name.empty()) names_.emplace(name, declared_by.scope);
}

void pass_dependence::add_class(const statement& head) {
  add_lines(classes_, head);
  class_names_.insert(head.name);
}

void pass_dependence::add(const statement& dependent) {
  if (dependent.is == statement::kind::opens_class) {
    add_class(dependent);
  } else if (dependent.is_in(statement::kind::opens_enumeration)) {
    for (std::size_t i = 0; i < dependent.words.size(); ++i) {
      if (i == 0 || dependent.words[i - 1] == ",") add_name(dependent.words[i], *dependent.scope);
    }
  } else if (is_data_member(dependent)) {
    // A union without a name is a part of the class around it.
    for (auto* each = &dependent; each->is_in(statement::kind::opens_class); each = each->scope)
      add_class(*each->scope);
  } else if (declares_type_or_constant(dependent)) {
    add_name(dependent.name, dependent);
  }
  if (const statement* constant = constant_around(dependent)) add_name(constant->name, *constant);

  if (is_global(dependent)) globals_.insert(dependent.name);
}

}  // namespace hstdev::audit
