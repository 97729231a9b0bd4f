// Child processes, signals and the temporary folder.

#ifndef HSTDEV_AUDIT_PROCESS_HPP
#define HSTDEV_AUDIT_PROCESS_HPP

#include <filesystem>
#include <string>
#include <vector>

namespace hstdev::audit {

using command = std::vector<std::string>;

inline command joined(command first, const command& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

// Thrown once the child has ended, so that destructors clean up before the signal takes effect.
struct interrupted {
  int signal;
};

// From now on, the signals that end a build go on to the child and then cause `interrupted`.
void catch_signals();
void throw_if_interrupted();

// Returns the exit status, as a shell gives it. With `log`, all output goes to that file.
int run(const command& words, const std::filesystem::path& log = {});

// A new folder, which children get as TMPDIR. It goes with all that it holds.
class scratch_folder {
 public:
  scratch_folder();
  scratch_folder(const scratch_folder&) = delete;
  scratch_folder& operator=(const scratch_folder&) = delete;
  ~scratch_folder();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace hstdev::audit

#endif  // HSTDEV_AUDIT_PROCESS_HPP
