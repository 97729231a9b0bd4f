#include "checks/unjudged.hpp"

#include "checks/check.hpp"
#include "util/text.hpp"

namespace hstdev::audit {

finding unjudged(const std::string& source, const std::runtime_error& error) {
  const bool is_unreadable = dynamic_cast<const unreadable*>(&error) != nullptr;
  std::string cause = (is_unreadable ? "cannot read " : "") + std::string(error.what());
  cause.erase(cause.find_last_not_of('\n') + 1);
  const std::string first_line = cause.substr(0, cause.find('\n'));
  finding found{
      {},
      first_line,
      {},
      std::string(unjudged_check.name),
      "with --warn unjudged, a file that cannot be analysed keeps its object and nvcc's warnings"};
  found.notes.push_back(
      {{}, source.empty() ? "nothing was analysed" : source + " was not analysed"});
  if (first_line.size() < cause.size()) {
    found.notes.push_back({{}, "the tool said:" + cause.substr(first_line.size())});
  }
  return found;
}

const check unjudged_check{"unjudged", level::error, "The audit could not analyse a file.",
                           [](const reach&) { return std::vector<fault>(); }};

}  // namespace hstdev::audit
