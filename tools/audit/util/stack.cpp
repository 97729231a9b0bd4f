#include "util/stack.hpp"

#include <pthread.h>

#include <exception>
#include <system_error>

namespace hstdev::audit {

void on_large_stack(const std::function<void()>& work) {
  struct job {
    const std::function<void()>& work;
    std::exception_ptr error;
  } task{work, nullptr};
  const auto start = [](void* argument) -> void* {
    job& given = *static_cast<job*>(argument);
    try {
      given.work();
    } catch (...) {
      given.error = std::current_exception();
    }
    return nullptr;
  };

  pthread_attr_t attributes;
  ::pthread_attr_init(&attributes);
  ::pthread_attr_setstacksize(&attributes, std::size_t{1} << 30);
  pthread_t thread{};
  const int error = ::pthread_create(&thread, &attributes, start, &task);
  ::pthread_attr_destroy(&attributes);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start a thread");
  ::pthread_join(thread, nullptr);
  if (task.error) std::rethrow_exception(task.error);
}

}  // namespace hstdev::audit
