#include "driver/command_line.hpp"

#include "util/files.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

// A response file can name itself. The compiler then says so.
constexpr int deepest_response_file = 16;

bool has_extension_of_host(const std::string& word) {
  return !word.starts_with('-') &&
         is_one_of(std::filesystem::path(word).extension().native(),
                   {".c", ".cc", ".cp", ".cpp", ".cxx", ".c++", ".C", ".CPP"});
}

bool is_object_or_archive(const std::string& word) {
  return !word.starts_with('-') && (word.ends_with(".o") || word.ends_with(".a"));
}

command expand_response_files(const command& words, int depth) {
  command expanded;
  for (const std::string& word : words) {
    if (word.starts_with('@') && depth < deepest_response_file &&
        is_plain_file(real_path(word.substr(1)))) {
      std::string text = read_file(word.substr(1));
      std::ranges::replace_if(text, is_space, ' ');
      expanded = joined(std::move(expanded), expand_response_files(split_words(text), depth + 1));
    } else {
      expanded.push_back(word);
    }
  }
  return expanded;
}

// The value of the last option that names the output, in any spelling of nvcc, GCC and the linkers.
std::optional<std::filesystem::path> named_output(const command& words) {
  std::optional<std::filesystem::path> output;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string_view word = words[i];
    if (is_one_of(word, {"-o", "--output", "--output-file"}) && i + 1 < words.size()) {
      output = words[++i];
    } else if (takes_any_word(words[i])) {
      ++i;
    } else if (names_output(word)) {
      output =
          word.starts_with("--") || word.starts_with("-o=") ? after(word, "=") : word.substr(2);
    }
  }
  return output;
}

}  // namespace

bool takes_any_word(const std::string& option) {
  return !contains(option, "=") &&
         (option.starts_with("-X") || option.ends_with("-options") || option.ends_with("-args") ||
          is_one_of(option, {"-o", "--output", "--output-file", "-MF", "-MT", "-MQ", "-include",
                             "--dependency-output"}));
}

command with_response_files(const command& compiler) { return expand_response_files(compiler, 0); }

bool sets_variable(std::string_view word) {
  const std::string_view name = before(word, "=");
  return name.size() < word.size() && std::ranges::all_of(name, is_word_character);
}

std::size_t first_argument(const command& compiler) {
  bool is_for_launcher = false;  // as in `cmake -E env --unset=A B=1 ccache`
  for (std::size_t i = 0; i < compiler.size(); ++i) {
    const std::string& word = compiler[i];
    if (is_for_launcher && is_one_of(word, {"-u", "-n", "--modify"})) {
      ++i;
    } else if (sets_variable(word) || (is_for_launcher && word.starts_with('-'))) {
      continue;
    } else if (starts_with_one_of(word, {"-", "@"}) || has_source_extension(word) ||
               is_object_or_archive(word)) {
      return i;
    } else {
      is_for_launcher = is_one_of(std::filesystem::path(word).filename().native(),
                                  {"cmake", "env", "nice", "time"});
    }
  }
  return compiler.size();
}

std::optional<std::size_t> find_option(const command& compiler,
                                       std::initializer_list<std::string_view> words) {
  std::optional<std::size_t> found;
  for (std::size_t i = first_argument(compiler); i < compiler.size(); ++i) {
    if (is_one_of(compiler[i], words)) found = i;
    if (takes_any_word(compiler[i])) ++i;
  }
  return found;
}

bool names_output(std::string_view word) {
  // The others are further options of nvcc, clang and ld.
  return starts_with_one_of(word, {"-o", "--output=", "--output-file="}) &&
         !starts_with_one_of(word, {"-odir", "-optf", "-optix", "-opt-info", "-objtemp", "-object",
                                    "-orphan-", "-oformat"});
}

command linker_options(const command& compiler) {
  const command words = with_response_files(compiler);
  command options;
  for (std::size_t i = first_argument(words); i < words.size(); ++i) {
    std::string_view word = words[i];
    if (is_one_of(word, {"-Xlinker", "--linker-options"}) && i + 1 < words.size()) {
      word = words[++i];
    } else if (!skip(word, "-Wl,") && !skip(word, "-Xlinker=") && !skip(word, "--for-linker=")) {
      continue;
    }
    for (; !word.empty(); word = after(word, ",")) options.emplace_back(before(word, ","));
  }
  return with_response_files(options);
}

bool is_cuda_source(const std::string& word) {
  return word.ends_with(".cu") && !word.starts_with('-');
}

bool has_source_extension(const std::string& word) {
  return is_cuda_source(word) || has_extension_of_host(word);
}

bool compiles_cuda(const command& compiler) {
  const std::vector<std::string> for_host = host_sources_in(compiler);
  for (std::size_t i = 1; i < compiler.size(); ++i) {
    const std::string& word = compiler[i];
    if (word == "-x=cu" || (word == "cu" && compiler[i - 1] == "-x") ||
        (is_cuda_source(word) && !takes_any_word(compiler[i - 1]) &&
         std::ranges::count(for_host, word) == 0))
      return true;
  }
  return false;
}

std::vector<std::string> host_sources_in(const command& compiler) {
  std::vector<std::string> found;
  std::string_view language = "none";
  for (std::size_t i = first_argument(compiler); i < compiler.size(); ++i) {
    const std::string& word = compiler[i];
    if (word.starts_with("-x"))
      language = word == "-x" && i + 1 < compiler.size() ? compiler[i + 1]
                                                         : std::string_view(word).substr(2);
    if (language == "none" ? has_extension_of_host(word)
                           : is_one_of(language, {"c", "c++"}) && has_source_extension(word))
      found.push_back(word);
    if (takes_any_word(word)) ++i;
  }
  return found;
}

std::optional<std::filesystem::path> sole_object(const command& compiler) {
  if (!has_option(compiler, {"-c", "--compile", "-dc", "--device-c"}) ||
      has_option(compiler, {"-"}))
    return std::nullopt;
  if (auto named = named_output(compiler)) return named;
  const auto may_name_output = [](const std::string& word) {
    return starts_with_one_of(word, {"-o", "--output", "--options-file"});
  };
  if (std::ranges::count_if(compiler, has_source_extension) != 1 ||
      std::ranges::any_of(compiler, may_name_output))
    return std::nullopt;
  const std::filesystem::path source = *std::ranges::find_if(compiler, has_source_extension);
  return source.filename().replace_extension(".o");
}

std::optional<std::filesystem::path> linked_product(const command& compiler) {
  const command words = with_response_files(compiler);
  const command for_linker = linker_options(compiler);
  const bool has_objects = std::ranges::any_of(joined(words, for_linker), [](const auto& word) {
    return is_object_or_archive(word) || word.starts_with("-l");
  });
  // Without an object, -x may be there to precompile a header.
  if (has_option(words, {"-c", "--compile", "-dc", "-S", "-E", "-M", "-MM"}) ||
      has_option(words, {"-fsyntax-only", "-###", "--version", "--help"}) ||
      (has_option(words, {"-x"}) && !has_objects) || compiles_cuda(words))
    return std::nullopt;
  // The compiler puts its own -o before those that it passes on, and the linker takes the last.
  if (auto named = named_output(joined(words, for_linker))) return named;
  return has_objects ? std::optional("a.out") : std::nullopt;
}

}  // namespace hstdev::audit
