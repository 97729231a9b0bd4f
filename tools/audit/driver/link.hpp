// Judges a program as a whole, when it is linked.

#ifndef HSTDEV_AUDIT_DRIVER_LINK_HPP
#define HSTDEV_AUDIT_DRIVER_LINK_HPP

#include <filesystem>
#include <vector>

#include "driver/options.hpp"
#include "model/dossier.hpp"
#include "read/object/linker_trace.hpp"

namespace hstdev::audit {

// Runs a command that links, and passes on all that it prints but the list of its inputs.
struct traced_link {
  traced_link(const command& words, const std::filesystem::path& scratch,
              const std::filesystem::path& errors = {});

  int status;
  std::vector<traced_input> inputs;
};

// `discarded` are of the objects that the command has not kept.
dossier judge_program(const std::filesystem::path& program, const std::vector<traced_input>& inputs,
                      const std::vector<dossier>& discarded, const options& given,
                      const std::filesystem::path& scratch);

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_DRIVER_LINK_HPP
