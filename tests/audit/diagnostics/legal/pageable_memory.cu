// A program that gives a kernel host memory only where the GPU can reach it.

__global__ void set(int* out) { *out = 1; }

int main() {
  int can_reach = 0;
  cudaDeviceGetAttribute(&can_reach, cudaDevAttrPageableMemoryAccess, 0);
  int local = 1 - can_reach;
  if (can_reach != 0) set<<<1, 1>>>(&local);
  cudaDeviceSynchronize();
  return local == 1 ? 0 : 1;
}
