// What a command shows of itself, where no dry run can be had.

#ifndef HSTDEV_AUDIT_DRIVER_COMMAND_LINE_HPP
#define HSTDEV_AUDIT_DRIVER_COMMAND_LINE_HPP

#include <filesystem>
#include <initializer_list>
#include <optional>
#include <string_view>

#include "util/process.hpp"

namespace hstdev::audit {

// Where one of `words` stands in `compiler` as an option, and not as the value of one.
std::optional<std::size_t> find_option(const command& compiler,
                                       std::initializer_list<std::string_view> words);

inline bool has_option(const command& compiler, std::initializer_list<std::string_view> words) {
  return find_option(compiler, words).has_value();
}

// As the shell splits it, but with nothing expanded, and without the redirections of --threads.
command split_words(std::string_view line);

command with_response_files(const command& compiler);

// Each program that the word can mean, in the order of PATH and with its links followed.
std::vector<std::filesystem::path> programs_named(const std::string& word);

enum class host_compiler : unsigned char { gcc, clang };

// By its name, which launchers may precede.
std::optional<host_compiler> host_compiler_of(const command& compiler);

inline bool is_cuda_source(const std::string& word) { return word.ends_with(".cu"); }

// Those in C or C++.
std::vector<std::string> host_sources_in(const command& compiler);

// The object of a plain compile of one source file.
std::optional<std::filesystem::path> sole_object(const command& compiler);

// What the command writes, if it is a host compiler's link.
std::optional<std::filesystem::path> linked_product(const command& compiler);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_DRIVER_COMMAND_LINE_HPP
