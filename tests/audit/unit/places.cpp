#include "model/places.hpp"

#include <catch2/catch_test_macros.hpp>

#include "util/files.hpp"
#include "util/process.hpp"

namespace hstdev::audit::tests {

TEST_CASE("a copy of CCCL counts as the toolkit's, and what lies beside it does not") {
  const scratch_folder project;
  const auto add = [&](const char* name) {
    const std::filesystem::path file = project.path() / name;
    create_directories(file.parent_path());
    write_file(file, "");
    return file;
  };
  source_files sources(add("main.cu"), "main.cu", {});
  const auto origin_of = [&](const char* name) { return sources.find(add(name).native())->from; };

  CHECK(origin_of("cccl/thrust/thrust/device_vector.h") == origin::standard);
  CHECK(origin_of("cccl/thrust/thrust/detail/sort.inl") == origin::standard);
  CHECK(origin_of("cccl/thrust/examples/include/timer.h") == origin::own_header);

  CHECK(origin_of("include/cub/cub.cuh") == origin::standard);
  CHECK(origin_of("include/cuda/std/type_traits") == origin::standard);
  CHECK(origin_of("include/cuda/__stream/stream.h") == origin::standard);
  CHECK(origin_of("include/solver.hpp") == origin::own_header);

  CHECK(origin_of("src/cuda/kernels.cuh") == origin::own_header);
  CHECK(origin_of("src/thrust/nozzle.hpp") == origin::own_header);
}

}  // namespace hstdev::audit::tests
