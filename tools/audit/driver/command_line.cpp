#include "driver/command_line.hpp"

#include <unistd.h>

#include <cstdlib>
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

bool has_extension_of_host(const std::string& word) {
  return !word.starts_with('-') &&
         is_one_of(std::filesystem::path(word).extension().native(),
                   {".c", ".cc", ".cp", ".cpp", ".cxx", ".c++", ".C", ".CPP"});
}

// As in `x86_64-linux-gnu-g++-12`.
bool has_part(std::string_view name, std::initializer_list<std::string_view> parts) {
  for (; !name.empty(); name = after(name, "-")) {
    if (is_one_of(before(name, "-"), parts)) return true;
  }
  return false;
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

std::vector<std::filesystem::path> programs_named(const std::string& word) {
  if (contains(word, "/")) return {real_path(word)};
  std::vector<std::filesystem::path> found;
  const char* path = std::getenv("PATH");
  for (std::string_view rest = path == nullptr ? "" : path; !rest.empty();
       rest = after(rest, ":")) {
    const auto file = std::filesystem::path(before(rest, ":")) / word;
    if (::access(file.c_str(), X_OK) == 0) found.push_back(real_path(file));
  }
  return found;
}

std::optional<host_compiler> host_compiler_of(const command& compiler) {
  for (const std::string& word : compiler) {
    const std::string name = std::filesystem::path(word).filename();
    if (word.starts_with('-') || has_extension_of_host(word) || name == "nvcc") break;
    if (has_part(name, {"clang", "clang++"})) return host_compiler::clang;
    if (!has_part(name, {"gcc", "g++", "cc", "c++"})) continue;
    for (const std::filesystem::path& program : programs_named(word)) {
      if (has_part(program.filename().native(), {"clang", "clang++"})) return host_compiler::clang;
      if (program.filename() != "ccache") break;
    }
    return host_compiler::gcc;
  }
  return std::nullopt;
}

std::vector<std::string> host_sources_in(const command& compiler) {
  std::vector<std::string> found;
  std::string_view language = "none";
  for (std::size_t i = 1; i < compiler.size(); ++i) {
    const std::string& word = compiler[i];
    if (word.starts_with("-x"))
      language = word == "-x" && i + 1 < compiler.size() ? compiler[i + 1]
                                                         : std::string_view(word).substr(2);
    const bool is_source = language == "none"
                               ? has_extension_of_host(word)
                               : is_one_of(language, {"c", "c++"}) &&
                                     (has_extension_of_host(word) || is_cuda_source(word));
    if (is_source && !takes_any_word(compiler[i - 1]) &&
        !is_one_of(compiler[i - 1], {"-include", "-MT", "-MQ"}))
      found.push_back(word);
  }
  return found;
}

std::optional<std::filesystem::path> sole_object(const command& compiler) {
  if (!has_option(compiler, {"-c", "--compile", "-dc", "--device-c"}) ||
      has_option(compiler, {"-"}))
    return std::nullopt;
  if (auto named = named_output(compiler)) return named;
  const auto attached =
      std::ranges::find_if(compiler, [](const auto& word) { return word.starts_with("-o"); });
  if (attached != compiler.end() && host_compiler_of(compiler)) return attached->substr(2);
  // nvcc has further ways to name one, as `-o=a.o`.
  const auto may_name_output = [](const std::string& word) {
    return starts_with_one_of(word, {"-o", "--output", "--options-file"});
  };
  std::vector<std::string> sources = host_sources_in(compiler);
  if (sources.empty()) std::ranges::copy_if(compiler, std::back_inserter(sources), is_cuda_source);
  const auto is_source = [](const std::string& word) {
    return is_cuda_source(word) || has_extension_of_host(word);
  };
  if (sources.size() != 1 || std::ranges::count_if(compiler, is_source) != 1 ||
      std::ranges::any_of(compiler, may_name_output))
    return std::nullopt;
  return std::filesystem::path(sources.front()).filename().replace_extension(".o");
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
