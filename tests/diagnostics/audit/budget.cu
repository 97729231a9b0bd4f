// Calls that double at each of forty levels. The trace of addresses must give up, and go on.

__global__ void first(const int* in, int* out) { *out = *in; }

template <int Depth>
void branch_out(const int* in, int* out) {
  if constexpr (Depth == 0) {
    first<<<1, 1>>>(in, out);
  } else {
    branch_out<Depth - 1>(in, out);
    branch_out<Depth - 1>(in + 1, out);
  }
}

void endless(const int* in, int* out) { branch_out<40>(in, out); }

#ifdef BESIDE_A_FAULT
// warning: cu:@launch@: warning: kernel 'first.* reads host memory through 'in'
// warning: note: functions whose addresses were traced only in part, for the budget: [1-9]
void faulty(int* out) {
  const int local = 1;
  first<<<1, 1>>>(&local, out);  // launch
}
#endif
