// Device lambdas that follow a captured this. Before C++20, nvcc says nothing of any.
// flags: --extended-lambda

#include "cases.hpp"

#ifdef FAULTS
// warning: cu:@written@: warning: kernel 'run<.* reads through a captured 'this' \[captured-this\]
// warning: cu:@implied@: warning: kernel 'run<.* reads through a captured 'this'
// warning: cu:@method@: warning: kernel 'run<.* reads through a captured 'this'
// warning: cu:@scaled@: note: used here
// warning: cu:@wrapped@: warning: kernel 'run<.* reads through a captured 'this'
// warning: cu:@flag@: warning: kernel 'run<.* reads through a captured 'this'
// warning: cu:@on the stack@: warning: kernel 'run<.* writes through a captured 'this'
// warning: note: the address is that of 'local'
#endif

template <class F>
__global__ void run(F f) {
  f();
}

template <class F>
struct twice {
  F f;
  __device__ void operator()() const { f(), f(); }
};

template <class F>
void run_on(bool gpu, const F& f) {
  if (gpu) return run<<<1, 1>>>(f);
  f();
}

struct amplifier {
  int gain = answer;

  __host__ __device__ int scaled(int x) const { return gain * x; }  // scaled

  bool with_this_written(int* out) const {
    run<<<1, 1>>>([out, EITHER(this, *this)] __device__ { *out = gain; });  // written
    return has_answer(out);
  }

  bool with_this_implied(int* out) const {
    run<<<1, 1>>>([= EITHER(, COMMA * this)] __device__ { *out = gain; });  // implied
    return has_answer(out);
  }

  bool through_a_method(int* out) const {
    run<<<1, 1>>>([out, EITHER(this, *this)] __host__ __device__ { *out = scaled(1); });  // method
    return has_answer(out);
  }

  bool in_a_functor(int* out) const {
    const auto body = [out, EITHER(this, *this)] __device__ { *out = gain; };
    run<<<1, 1>>>(twice<decltype(body)>{body});  // wrapped
    return has_answer(out);
  }

  bool behind_a_flag(int* out, bool gpu) const {
    run_on(gpu, [out, EITHER(this, *this)] __host__ __device__ { *out = gain; });  // flag
    return has_answer(out);
  }
};

// The class suggests pinned memory, but not every object is made with new.
struct counter {
  static void* operator new(std::size_t size) {
    void* block = nullptr;
    cudaMallocHost(&block, size);
    return block;
  }
  static void operator delete(void* block) { cudaFreeHost(block); }

  int count = 0;

  bool set() {
    run<<<1, 1>>>([this] __device__ { count = answer; });
    return cudaDeviceSynchronize() == cudaSuccess && count == answer;
  }
};

bool on_the_stack() {
  [[maybe_unused]] counter local;
  return (EITHER(&local, new counter))->set();  // on the stack
}

int main() {
  return run_cases({[] { return amplifier().with_this_written(output()); },
                    [] { return amplifier().with_this_implied(output()); },
                    [] { return amplifier().through_a_method(output()); },
                    [] { return amplifier().in_a_functor(output()); },
                    [] { return amplifier().behind_a_flag(output(), true); }, on_the_stack});
}
