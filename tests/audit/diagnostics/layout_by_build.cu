// Layouts that differ only for some architectures, some versions of nvcc, or in managed memory.

template <int>
struct unused {};

struct queue {
  long capacity;
#ifdef LAST_MEMBER_SHARES_ITS_ADDRESS
  // since: 12.9
  // before: 13.1
  // error: cu:@ticket@: error: the sides lay out 'job' differently: 'ticket' is at offset 16 on the host and 32
  int* slots;
  [[no_unique_address]] unused<0> tail;
#else
  [[no_unique_address]] unused<0> tail;
  int* slots;
#endif
};

struct job {
  queue results;
#ifdef ONE_ARCHITECTURE
  // flags: -gencode=arch=compute_80,code=compute_80 -gencode=arch=compute_90,code=compute_90
  // error: cu:@ticket@: error: .* 'ticket' is at offset 16 on the host and 20 on the device
  // error: note: only the device has 'cluster'
  // error: note: that is so for compute_90
#  if __CUDA_ARCH__ >= 900
  int cluster;
#  endif
#endif
  int ticket;  // ticket
};

struct totals {
#ifdef MANAGED_VARIABLE
  // error: 'totals' differently: 'sum' is at offset 4 on the host and 0 on the device
  // error: note: it crosses in device variable 'everywhere'
#  if !defined(__CUDA_ARCH__)
  int checks;
#  endif
#endif
  int sum;
};

__managed__ totals everywhere;

__global__ void post(job given) { everywhere.sum = given.ticket; }
