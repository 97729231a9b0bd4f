// Calls that double at each level. The analysis must give up, say so, and keep what it has found.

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

void within_the_budget(const int* in, int* out) { branch_out<4>(in, out); }

#ifdef BESIDE_A_FAULT
// warning: cu:@launch@: warning: kernel 'first.* reads host memory through 'in'
// warning: note: the pointer analysis has run out of its budget in .*, and may miss faults
void endless(const int* in, int* out) {
  const int local = 1;
  first<<<1, 1>>>(&local, out);  // launch
  branch_out<40>(in, out);
}
#endif
