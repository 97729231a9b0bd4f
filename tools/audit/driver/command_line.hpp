// Parses a compiler's command line, where nvcc's dry run is not available.

#pragma once

#include <filesystem>
#include <initializer_list>
#include <optional>
#include <string_view>

#include "util/process.hpp"

namespace hstdev::audit {

// With the contents of each `@file` in its place.
command with_response_files(const command& compiler);

// `NAME=value`, as a launcher such as `env` takes it.
bool sets_variable(std::string_view word);

// The index of the compiler's first argument. Before it stand the launchers, their options and the
// compiler.
std::size_t first_argument(const command& compiler);

// Whether the word after this option is its value, even if that looks like an option or a source.
bool takes_any_word(const std::string& option);

// Where one of `words` last stands as an option of the compiler, and not as the value of one.
std::optional<std::size_t> find_option(const command& compiler,
                                       std::initializer_list<std::string_view> words);

inline bool has_option(const command& compiler, std::initializer_list<std::string_view> words) {
  return find_option(compiler, words).has_value();
}

// As `-oapp` and `--output=app` do, by themselves.
bool names_output(std::string_view word);

// The options that -Wl and -Xlinker pass to the linker.
command linker_options(const command& compiler);

bool is_cuda_source(const std::string& word);
bool has_source_extension(const std::string& word);
bool compiles_cuda(const command& compiler);

// The sources in C or C++.
std::vector<std::string> host_sources_in(const command& compiler);

// The object of a plain compile of one source file.
std::optional<std::filesystem::path> sole_object(const command& compiler);

// What the command writes, if it is a link by the host compiler.
std::optional<std::filesystem::path> linked_product(const command& compiler);

}  // namespace hstdev::audit
