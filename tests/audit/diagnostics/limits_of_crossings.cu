// Wrong addresses and layouts that the audit cannot see. docs/audit/checks.md states each of these.

const int* allocate_elsewhere();
void prepare_elsewhere(int* values, int count);

__global__ void first(const int* in, int* out) { *out = *in; }

void first_if(bool on_gpu, const int* in, int* out) {
  if (on_gpu) first<<<1, 1>>>(in, out);
}

const int* after(int calls, const int* in) { return calls == 0 ? in : after(calls - 1, in); }

#if defined(__CUDA_ARCH__)
using number = int;
#else
using number = float;
#endif

struct sample {
  number value;
};

__global__ void convert(sample given, int* out) { *out = static_cast<int>(given.value); }

struct job {
#if !defined(__CUDA_ARCH__)
  long started;
#endif
  int ticket;
};

__global__ void read(const void* bytes, int* out) { *out = static_cast<const job*>(bytes)->ticket; }

void launch([[maybe_unused]] const job* copy, [[maybe_unused]] bool on_gpu,
            [[maybe_unused]] int* out) {
  [[maybe_unused]] int local[2] = {1, 2};
#ifdef FROM_ANOTHER_FILE
  // missed: The address comes from unknown code
  first<<<1, 1>>>(allocate_elsewhere(), out);
#elif defined(GIVEN_TO_ANOTHER_FILE)
  // missed: Host memory has been given to unknown code
  prepare_elsewhere(local, 2);
  first<<<1, 1>>>(local, out);
#elif defined(BEHIND_A_FLAG)
  // missed: A flag may decide whether the address is used
  first_if(on_gpu, local, out);
#elif defined(THROUGH_A_RECURSIVE_CALL)
  // missed: The address goes through a recursive call
  first<<<1, 1>>>(after(2, local), out);
#elif defined(CAST_FROM_BYTES)
  // missed: A kernel is given a `void*` or bytes
  read<<<1, 1>>>(copy, out);
#elif defined(ANOTHER_TYPE_OF_THAT_SIZE)
  // missed: A member has another type of the same size
  convert<<<1, 1>>>({1}, out);
#endif
}
