#include "driver/plan.hpp"

#include <set>
#include <utility>

#include "driver/command_line.hpp"
#include "driver/compiler.hpp"
#include "model/places.hpp"
#include "util/text.hpp"

namespace hstdev::audit {
namespace {

bool has(const command& words, std::string_view word) {
  return std::ranges::find(words, word) != words.end();
}

std::string value_of(const command& words, std::string_view option) {
  const auto found = std::ranges::find(words.rbegin(), words.rend(), option);
  return found == words.rend() || found == words.rbegin() ? "" : *(found - 1);
}

std::string required_value_of(const command& words, std::string_view option) {
  std::string value = value_of(words, option);
  if (value.empty()) throw unreadable(words.front() + " is not given " + std::string(option));
  return value;
}

std::string output_of(const command& words) {
  for (const std::string& word : words) {
    if (word.starts_with("--create=")) return word.substr(word.find('=') + 1);
  }
  if (words.size() > 2 && words[1] == "cr") return words[2];
  return value_of(words, has(words, "-o") ? "-o" : "-olto");
}

class plan_reader {
 public:
  // Takes the lines of one run of nvcc from `text`. Each run starts with its variables.
  plan read(std::string_view& text) && {
    while (!text.empty()) {
      if (plan_.has_steps && sets_variable(before(after_prefix(text, "#$ "), "\n"))) break;
      std::string_view line = take_line(text);
      if (!skip(line, "#$ ")) continue;
      if (sets_variable(line)) {
        read_variable(before(line, "="), line);
      } else if (const command words = split_words(line); words.size() > 1 && words[0] == "rm") {
        plan_.temporaries.emplace_back(trim(line.substr(3)));
      } else if (!words.empty() && words[0] != "rm") {
        read_step(words, line);
      }
    }
    for (const unit& each : plan_.units) {
      if (each.devices.empty())
        throw unreadable("it has no device pass for " + each.source.string());
      if (each.host && each.host->compile.empty()) {
        throw unreadable("it does not compile the host code of " + each.source.string());
      }
    }
    return std::move(plan_);
  }

 private:
  void read_variable(std::string_view name, std::string_view assignment) {
    plan_.environment.emplace_back(assignment);
    if (name != "INCLUDES") return;
    for (const std::string& word : split_words(assignment.substr(name.size() + 1))) {
      if (word.starts_with("-I")) plan_.toolkit_folders.emplace_back(word.substr(2));
    }
  }

  void read_step(const command& words, std::string_view line) {
    plan_.has_steps = true;
    const std::string tool = std::filesystem::path(words[0]).filename().string();
    const auto input =
        std::ranges::find_if(words, [&](const auto& word) { return preprocessed_.contains(word); });

    if (has(words, "-E") && has(words, "-D__CUDACC__")) {
      preprocessed_.insert(output_of(words));
      pending_.append(line) += '\n';
      plan_.preprocessor_steps.push_back({std::string(line), output_of(words)});
      add_system_folders(words);
    } else if (tool == "cudafe++") {
      unit_of(words, line).host = {input == words.end() ? "" : *input,
                                   required_value_of(words, "--gen_c_file_name"),
                                   required_value_of(words, "--stub_file_name"),
                                   {}};
    } else if (tool == "cicc" && input != words.end()) {
      read_device_pass(words, *input, line);
    } else if (input != words.end()) {
      throw unreadable("it compiles CUDA with a tool that the audit does not know: " + tool);
    }
    for (unit& each : plan_.units) {
      if (tool != "cudafe++" && each.host && each.host->compile.empty() &&
          has(words, each.host->code.native())) {
        each.host->compile = words;
        each.host->object = output_of(words);
      }
    }
    if (has(words, "-c") && has(words, "-x") && !contains(line, "-D__CUDA_ARCH__") &&
        !contains(line, "-DFATBINFILE=")) {
      for (const std::string& each : host_sources_in(words))
        plan_.host_sources.push_back({each, words, output_of(words)});
      plan_.host_is_clang = kind_by_name(words) == compiler_kind::clang;
      add_system_folders(words);
    }
    if (has(words, "-Wl,--start-group")) plan_.program = linked_product(words).value_or("");
    if (has(words, probe_option)) plan_.misroutes_options = true;
    if (words.size() > 2 && words[1] == "cr") plan_.archiver = words[0];
    if (has(words, "-c") && !contains(line, "-DFATBINFILE=") &&
        std::filesystem::path(output_of(words)).filename().native().starts_with("tmpxft_")) {
      plan_.discards_objects = true;
    }
    track_products(words, line);
  }

  void read_device_pass(const command& words, const std::string& input, std::string_view line) {
    device_pass pass{input,
                     value_of(words, "--gen_device_file_name"),
                     value_of(words, "--stub_file_name"),
                     output_of(words),
                     value_of(words, "--include_file_name"),
                     required_value_of(words, "-arch"),
                     words[0],
                     {}};
    for (std::size_t i = 1; i < words.size(); ++i) {
      if (starts_with_one_of(words[i], {"--c++", "--gnu_version", "--clang", "-m64"})) {
        pass.language.push_back(words[i]);
      }
      if (words[i - 1] == "--diag_suppress" || words[i].starts_with("--diag_suppress=")) {
        plan_.suppressed_warnings += words[i] + ',';
      }
    }
    plan_.host_is_clang = has(words, "--clang");
    plan_.keeps_device_functions = has(words, "--keep-device-functions");
    plan_.promotes_warnings = has(words, "--promote_warnings") && !has(words, "-w");
    plan_.shows_remarks = has(words, "--remarks") || has(words, "-r");
    plan_.is_analysed_first |= !outputs_.insert(pass.code).second;
    unit_of(words, line).devices.push_back(std::move(pass));
  }

  void add_system_folders(const command& words) {
    for (std::size_t i = 0; i + 1 < words.size(); ++i) {
      if (words[i] == "-isystem") plan_.library_folders.emplace_back(words[i + 1]);
    }
  }

  unit& unit_of(const command& words, std::string_view line) {
    const std::filesystem::path source = required_value_of(words, "--orig_src_file_name");
    auto found = std::ranges::find(plan_.units, source, &unit::source);
    if (found == plan_.units.end()) {
      found = plan_.units.insert(
          found, unit{source, normal_name(source), {}, {}, has(words, "--device-c"), {}});
    }
    found->front_end.append(std::exchange(pending_, {})).append(line) += '\n';
    return *found;
  }

  // A product is an output that no later step mentions.
  void track_products(const command& words, std::string_view line) {
    const auto is_run = [&](const std::filesystem::path& file) {
      return file.lexically_normal() == std::filesystem::path(words[0]).lexically_normal();
    };
    if (std::ranges::any_of(plan_.products, is_run)) {
      plan_.is_analysed_first = true;
      plan_.run_step = line;
      return;
    }
    std::erase_if(plan_.products, [&](const auto& file) { return contains(line, file.native()); });
    const std::string output =
        has(words, "-Wl,--start-group") ? plan_.program.native() : output_of(words);
    if (output.empty()) return;
    plan_.is_analysed_first |= !outputs_.insert(output).second;
    plan_.products.emplace_back(output);
    // An archive is removed before it is written.
    std::erase(plan_.temporaries, output);
  }

  plan plan_;
  std::set<std::string> preprocessed_;
  std::set<std::string> outputs_;
  std::string pending_;
};

}  // namespace

// A wrapper may run nvcc a second time, as Kokkos's does for the dependency file.
plan read_plan(std::string_view dry_run) {
  plan chosen = plan_reader().read(dry_run);
  while (!dry_run.empty()) {
    plan next = plan_reader().read(dry_run);
    if (next.is_idle()) continue;
    if (!chosen.is_idle()) throw unreadable("it shows several runs of nvcc that compile or link");
    chosen = std::move(next);
  }
  return chosen;
}

}  // namespace hstdev::audit
