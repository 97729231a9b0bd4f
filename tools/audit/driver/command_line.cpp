#include "driver/command_line.hpp"

#include <utility>

#include "util/files.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

bool takes_any_word(const std::string& option) {
  return !contains(option, "=") &&
         (option.starts_with("-X") || option.ends_with("-options") || option.ends_with("-args") ||
          is_one_of(option, {"-o", "--output-file", "-MF", "--dependency-output"}));
}

std::optional<std::filesystem::path> named_output(const command& compiler) {
  const auto at = find_option(compiler, {"-o", "--output-file"});
  if (at && *at + 1 < compiler.size()) return compiler[*at + 1];
  return std::nullopt;
}

bool is_cuda_source(const std::string& word) { return word.ends_with(".cu"); }

command with_response_files(const command& compiler) {
  command words;
  for (const std::string& word : compiler) {
    if (word.starts_with('@') && is_plain_file(word.substr(1))) {
      std::string text = read_file(word.substr(1));
      std::ranges::replace_if(text, is_space, ' ');
      words = joined(std::move(words), split_words(text));
    } else {
      words.push_back(word);
    }
  }
  return words;
}

}  // namespace

std::optional<std::size_t> find_option(const command& compiler,
                                       std::initializer_list<std::string_view> words) {
  for (std::size_t i = 1; i < compiler.size(); ++i) {
    if (is_one_of(compiler[i], words) && !takes_any_word(compiler[i - 1])) return i;
  }
  return std::nullopt;
}

command split_words(std::string_view line) {
  command words;
  char quote = '\0';
  bool in_word = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const char c = line[i];
    if (c == '>' && !in_word) break;
    if (c == ' ' && quote == '\0') {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    if (c == '\\' && i + 1 < line.size() &&
        (quote == '\0' || (quote == '"' && contains("\"\\$`", line.substr(i + 1, 1))))) {
      words.back() += line[++i];
    } else if ((c == '"' || c == '\'') && (quote == '\0' || quote == c)) {
      quote = quote == c ? '\0' : c;
    } else {
      words.back() += c;
    }
  }
  return words;
}

std::optional<std::filesystem::path> sole_object(const command& compiler) {
  if (!has_option(compiler, {"-c", "--compile", "-dc", "--device-c"}) ||
      has_option(compiler, {"-"}))
    return std::nullopt;
  if (auto named = named_output(compiler)) return named;
  // nvcc has further ways to name one, as `-o=a.o`.
  const auto may_name_output = [](const std::string& word) {
    return starts_with_one_of(word, {"-o", "--output", "--options-file"});
  };
  if (std::ranges::count_if(compiler, is_cuda_source) != 1 ||
      std::ranges::any_of(compiler, may_name_output))
    return std::nullopt;
  return std::filesystem::path(*std::ranges::find_if(compiler, is_cuda_source))
      .filename()
      .replace_extension(".o");
}

std::optional<std::filesystem::path> linked_product(const command& compiler) {
  const command words = with_response_files(compiler);
  if (has_option(words, {"-c", "--compile", "-dc", "-S", "-E", "-M", "-MM", "-x"}) ||
      std::ranges::any_of(words, is_cuda_source)) {
    return std::nullopt;
  }
  if (auto named = named_output(words)) return named;
  const auto output =
      std::ranges::find_if(words, [](const auto& word) { return word.starts_with("-o"); });
  if (output != words.end()) return output->substr(2);
  const auto is_object = [](const auto& word) {
    return word.ends_with(".o") || word.ends_with(".a");
  };
  return std::ranges::any_of(words, is_object) ? std::optional("a.out") : std::nullopt;
}

}  // namespace hstdev::audit
