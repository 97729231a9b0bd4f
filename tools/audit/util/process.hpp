// Child processes, signals and the temporary folder.

#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace hstdev::audit {

using command = std::vector<std::string>;

inline command joined(command first, const command& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

// As the shell splits it, but with nothing expanded, and without the redirections of --threads.
command split_words(std::string_view line);

// Empty if the variable is not set.
std::string environment_value(const char* name);

// A path to this program that has no space, and holds as long as it runs.
std::string own_program();

// Thrown once the child has ended, so that destructors clean up before the signal takes effect.
struct interrupted {
  int signal;
};

// From now on, the signals that end a build go on to the child and then cause `interrupted`.
void catch_signals();
bool is_interrupted();
void throw_if_interrupted();

// The files that a child has in place of ours.
struct redirections {
  std::filesystem::path input{};
  std::filesystem::path output{};
  std::filesystem::path errors{};
};

// Returns the exit status, as a shell gives it. Each of `variables` is `NAME=value`.
int run(const command& words, const redirections& streams = {}, const command& variables = {});

struct parallel_job {
  command words;
  std::filesystem::path folder;  // that it runs in
  std::filesystem::path log;     // for all that it prints
};

// Runs that many at once, and gives `on_exit` the index and the exit status of each.
void run_in_parallel(const std::vector<parallel_job>& jobs, std::size_t at_once,
                     const std::function<void(std::size_t, int)>& on_exit);

// A shell script that runs once this process and all that it goes on to start have ended, even by
// SIGKILL. It waits in a process group of its own, for the end of a pipe that they all inherit.
class cleanup_process {
 public:
  explicit cleanup_process(const command& script_and_arguments);
  cleanup_process(const cleanup_process&) = delete;
  cleanup_process& operator=(const cleanup_process&) = delete;

  void cancel();

 private:
  pid_t child_ = 0;
  int pipe_ = -1;
};

// A temporary folder, which children get as TMPDIR. The destructor removes it with its contents.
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
