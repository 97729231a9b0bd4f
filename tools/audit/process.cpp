#include "process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>

extern char** environ;  // NOLINT(readability-redundant-declaration): POSIX has it in no header

namespace hstdev::audit {
namespace {

std::atomic<int> caught_signal = 0;
std::atomic<pid_t> running_child = 0;

void pass_on(int signal) {
  caught_signal = signal;
  if (const pid_t child = running_child; child != 0) ::kill(child, signal);
}

pid_t spawn(const command& words, const std::filesystem::path& log) {
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (const std::string& word : words) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  if (!log.empty()) {
    ::posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(),
                                       O_WRONLY | O_CREAT | O_TRUNC, S_IRUSR | S_IWUSR);
    ::posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  }
  pid_t child = 0;
  const int error =
      ::posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  ::posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot run " + words[0]);
  return child;
}

}  // namespace

void catch_signals() {
  for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM}) {
    // One that is ignored, as under nohup, stays so.
    if (std::signal(signal, pass_on) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

void throw_if_interrupted() {
  if (caught_signal != 0) throw interrupted{caught_signal};
}

int run(const command& words, const std::filesystem::path& log) {
  throw_if_interrupted();
  const pid_t child = spawn(words, log);
  running_child = child;
  if (caught_signal != 0) ::kill(child, caught_signal);

  int status = 0;
  while (::waitpid(child, &status, 0) == -1) {
    if (errno != EINTR) throw std::system_error(errno, std::generic_category(), "waitpid");
  }
  running_child = 0;
  throw_if_interrupted();
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

scratch_folder::scratch_folder() {
  std::string name = absolute(std::filesystem::temp_directory_path()) / "hstdev-audit-XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(), "cannot create " + name);
  }
  path_ = name;
  ::setenv("TMPDIR", name.c_str(), 1);
}

// After a signal, a tool that nvcc has left running may still add a file.
scratch_folder::~scratch_folder() {
  std::error_code error;
  do {
    std::filesystem::remove_all(path_, error);
  } while (error == std::errc::directory_not_empty);
}

}  // namespace hstdev::audit
