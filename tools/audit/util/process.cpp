#include "util/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <map>
#include <system_error>
#include <utility>

#include "util/text.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): POSIX has it in no header

namespace hstdev::audit {
namespace {

std::atomic<int> caught_signal = 0;
std::atomic<pid_t> running_child = 0;

void pass_on(int signal) {
  caught_signal = signal;
  if (const pid_t child = running_child; child != 0) ::kill(child, signal);
}

// The last is null.
std::vector<char*> pointers_to(const command& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(),
                         [](const auto& word) { return const_cast<char*>(word.c_str()); });
  return pointers;
}

class child_setup {
 public:
  child_setup() {
    ::posix_spawn_file_actions_init(&actions_);
    ::posix_spawnattr_init(&attributes_);
  }
  child_setup(const child_setup&) = delete;
  child_setup& operator=(const child_setup&) = delete;
  ~child_setup() {
    ::posix_spawn_file_actions_destroy(&actions_);
    ::posix_spawnattr_destroy(&attributes_);
  }

  void redirect(const redirections& streams) {
    open(STDIN_FILENO, streams.input, O_RDONLY);
    open(STDERR_FILENO, streams.errors, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND);
    open(STDOUT_FILENO, streams.output, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND);
  }

  void read_from_pipe(int reading_end, int writing_end) {
    ::posix_spawn_file_actions_addclose(&actions_, writing_end);
    ::posix_spawn_file_actions_adddup2(&actions_, reading_end, STDIN_FILENO);
  }

  void change_folder(const std::filesystem::path& folder) {
    ::posix_spawn_file_actions_addchdir_np(&actions_, folder.c_str());
  }

  void leave_process_group() { ::posix_spawnattr_setflags(&attributes_, POSIX_SPAWN_SETPGROUP); }

  pid_t spawn(const command& words, const command& variables = {}) const {
    std::vector<char*> environment = pointers_to(variables);
    for (char** each = environ; *each != nullptr; ++each) {
      const std::string_view name(*each, std::strcspn(*each, "=") + 1);
      if (std::ranges::none_of(variables, [&](const auto& set) { return set.starts_with(name); }))
        environment.insert(environment.end() - 1, *each);
    }
    pid_t child = 0;
    const int error = ::posix_spawnp(&child, words[0].c_str(), &actions_, &attributes_,
                                     pointers_to(words).data(), environment.data());
    if (error != 0)
      throw std::system_error(error, std::generic_category(), "cannot run " + words[0]);
    return child;
  }

 private:
  void open(int descriptor, const std::filesystem::path& file, int flags) {
    if (file.empty()) return;
    ::posix_spawn_file_actions_addopen(&actions_, descriptor, file.c_str(), flags,
                                       S_IRUSR | S_IWUSR);
  }

  posix_spawn_file_actions_t actions_{};
  posix_spawnattr_t attributes_{};
};

// Returns the child that has ended, and its status. Meanwhile, signals go on to `signalled`.
std::pair<pid_t, int> wait_for(pid_t wanted, pid_t signalled) {
  running_child = signalled;
  if (caught_signal != 0) ::kill(signalled, caught_signal);
  int status = 0;
  pid_t child = 0;
  while ((child = ::waitpid(wanted, &status, 0)) == -1) {
    if (errno != EINTR) throw std::system_error(errno, std::generic_category(), "waitpid");
  }
  running_child = 0;
  return {child, WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status)};
}

}  // namespace

command split_words(std::string_view line) {
  command words;
  char quote = '\0';
  bool in_word = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const char c = line[i];
    if (c == '>' && !in_word) break;
    if (c == ' ' && quote == '\0') {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    if (c == '\\' && i + 1 < line.size() &&
        (quote == '\0' || (quote == '"' && contains("\"\\$`", line.substr(i + 1, 1))))) {
      words.back() += line[++i];
    } else if ((c == '"' || c == '\'') && (quote == '\0' || quote == c)) {
      quote = quote == c ? '\0' : c;
    } else {
      words.back() += c;
    }
  }
  return words;
}

std::string environment_value(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::string own_program() { return "/proc/" + std::to_string(::getpid()) + "/exe"; }

void catch_signals() {
  for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM}) {
    // One that is ignored, as under nohup, stays so.
    if (std::signal(signal, pass_on) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

bool is_interrupted() { return caught_signal != 0; }

void throw_if_interrupted() {
  if (caught_signal != 0) throw interrupted{caught_signal};
}

int run(const command& words, const redirections& streams, const command& variables) {
  throw_if_interrupted();
  child_setup setup;
  setup.redirect(streams);
  const pid_t child = setup.spawn(words, variables);
  const int status = wait_for(child, child).second;
  throw_if_interrupted();
  return status;
}

void run_in_parallel(const std::vector<parallel_job>& jobs, std::size_t at_once,
                     const std::function<void(std::size_t, int)>& on_exit) {
  std::map<pid_t, std::size_t> running;
  try {
    for (std::size_t next = 0; next < jobs.size() || !running.empty();) {
      for (; next < jobs.size() && running.size() < at_once; ++next) {
        child_setup setup;
        setup.redirect({"/dev/null", jobs[next].log, jobs[next].log});
        setup.change_folder(jobs[next].folder);
        running[setup.spawn(jobs[next].words)] = next;
      }
      const auto [child, status] = wait_for(-1, running.begin()->first);
      const auto ended = running.extract(child);
      throw_if_interrupted();
      if (ended) on_exit(ended.mapped(), status);
    }
  } catch (...) {
    for (const auto& each : running) ::kill(each.first, SIGTERM);
    for (const auto& each : running) ::waitpid(each.first, nullptr, 0);
    throw;
  }
}

cleanup_process::cleanup_process(const command& script_and_arguments) {
  std::array<int, 2> ends{};
  if (::pipe(ends.data()) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
  command words{"sh", "-c", "read -r _; " + script_and_arguments.front(), "sh"};
  words.insert(words.end(), script_and_arguments.begin() + 1, script_and_arguments.end());

  child_setup setup;
  setup.read_from_pipe(ends[0], ends[1]);
  // A build tool waits for all that hold its output.
  setup.redirect({.output = "/dev/null", .errors = "/dev/null"});
  setup.leave_process_group();
  child_ = setup.spawn(words);
  ::close(ends[0]);
  pipe_ = ends[1];
}

void cleanup_process::cancel() {
  if (pipe_ == -1) return;
  ::kill(child_, SIGKILL);
  ::waitpid(child_, nullptr, 0);
  ::close(std::exchange(pipe_, -1));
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
  ::setenv("TMPDIR", path_.parent_path().c_str(), 1);
}

}  // namespace hstdev::audit
