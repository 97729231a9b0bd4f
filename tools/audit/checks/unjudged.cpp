#include "checks/unjudged.hpp"

#include "checks/check.hpp"

namespace hstdev::audit {

finding unjudged(const std::string& source, const std::string& cause) {
  const std::string first_line = cause.substr(0, cause.find('\n'));
  finding found{
      {},
      first_line,
      {},
      unjudged_check.name,
      "with --warn unjudged, a file that cannot be judged keeps its object and nvcc's warnings"};
  found.notes.push_back({{}, source.empty() ? "nothing was judged" : source + " was not judged"});
  if (first_line.size() + 1 < cause.size()) {
    found.notes.push_back({{}, "the tool said:" + cause.substr(first_line.size())});
  }
  return found;
}

const check unjudged_check{"unjudged", level::error, "The audit could not judge a file.",
                           [](const reach&) { return std::vector<fault>(); }};

}  // namespace hstdev::audit
