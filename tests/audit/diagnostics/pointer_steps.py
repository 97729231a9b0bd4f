"""What the programs of random_addresses.py are made of."""

HEADER = """
#include <cuda_runtime.h>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <tuple>
#include <unistd.h>
#include <utility>
#include <vector>
using ptr = const int*;
struct two { ptr decoy; ptr used; };
struct outer { long tag; two inner; ptr spare; };
struct left { ptr data; };
struct right { ptr data; };
struct both : left, right {};
struct slot { ptr* target; char tag[16]; };
struct listed { ptr items[3]; };
union either { ptr first; ptr second; };
class owner {
 public:
  owner(ptr a, ptr b) : decoy_(a), used_(b) {}
  owner(const owner& other) : decoy_(other.decoy_), used_(other.used_) {}
  void swap() { std::swap(decoy_, used_); }
  ptr get() const { return used_; }
 private:
  ptr decoy_, used_;
};
struct source { virtual ~source() = default; virtual ptr get() const = 0; };
struct fixed : source { ptr held; ptr get() const override { return held; } };
inline bool yes() { return getpid() > 0; }
inline ptr second_of(ptr, ptr b) { return b; }
inline void assign(ptr& to, ptr from) { to = from; }
inline two make_two(ptr a, ptr b) { return {a, b}; }
inline owner make_owner(ptr a, ptr b) { owner made(b, a); made.swap(); return made; }
inline ptr pick(bool second, ptr a, ptr b) { if (second) return b; return a; }
inline ptr after(int calls, ptr p) { return calls == 0 ? p : after(calls - 1, p); }
struct backend { virtual ~backend() = default; virtual void run(two, int*) const = 0; };
std::unique_ptr<backend> gpu_backend();
extern two settings;
ptr used_setting();
two* new_pair(ptr, ptr);
two pair_of(ptr, ptr);
void launch_with_settings(int*);
ptr relay(ptr, ptr);
void keep(ptr);
ptr kept();
void give(ptr, ptr*);
source* make_source(ptr);
std::unique_ptr<source> make_other_source(ptr, ptr);
auto chooser() -> ptr (*)(ptr, ptr);
void check(cudaError_t);
int read_on_host(two);
void launch(two, int*);
void launch_if(bool, ptr, int*);
"""

HOST_FILE = """
static ptr last;
struct other : source {
  other(ptr a, ptr b) : pair{a, b} {}
  ptr get() const override { return pair.used; }
  two pair;
};
two settings;
ptr used_setting() { return settings.used; }
two* new_pair(ptr a, ptr b) { return new two{a, b}; }
two pair_of(ptr a, ptr b) { return {a, b}; }
ptr relay(ptr, ptr b) { return b; }
void keep(ptr p) { last = p; }
ptr kept() { return last; }
void give(ptr p, ptr* out) { *out = p; }
source* make_source(ptr p) { auto* made = new fixed; made->held = p; return made; }
std::unique_ptr<source> make_other_source(ptr a, ptr b) { return std::make_unique<other>(a, b); }
auto chooser() -> ptr (*)(ptr, ptr) { return relay; }
void check(cudaError_t status) { if (status != cudaSuccess) std::exit(1); }
int read_on_host(two in) { return *in.used; }
"""

KERNEL_FILE = """
__global__ void of_pair(two in, int* out) { if (threadIdx.x < 1) *out = *in.used; }
void launch(two in, int* out) { of_pair<<<1, 32>>>(in, out); check(cudaGetLastError()); }
void launch_if(bool on_gpu, ptr in, int* out) { if (on_gpu) launch({in, in}, out); }
void launch_with_settings(int* out) { launch(settings, out); }
struct on_gpu : backend { void run(two in, int* out) const override { launch(in, out); } };
std::unique_ptr<backend> gpu_backend() { return std::make_unique<on_gpu>(); }
"""

BEFORE_THE_CASES = """
#include "cases.hpp"
void (*volatile hidden_assign)(ptr&, ptr) = assign;
ptr global;
inline ptr read_global() { return global; }
inline int* pinned() { int* p; cudaMallocHost(&p, sizeof(int)); *p = answer; return p; }
__constant__ two constant;
__global__ void of_pointer(ptr, ptr in, int* out) { *out = *in; }
__global__ void of_struct(outer in, int* out) { const two copy = in.inner; *out = *copy.used; }
__global__ void of_base(both in, int* out) { const right& part = in; *out = *part.data; }
__global__ void of_copy(const two* in, int* out) { *out = *in->used; }
__global__ void of_constant(int* out) { *out = *constant.used; }
template <class F> __global__ void run(F f) { f(); }
"""

# Each makes $q from $p, with the decoy $d near it. $x and $y are names of its own.
WITHIN_A_FILE = [
    "ptr $q = $p;",
    "ptr $q = $d; $q = $p;",
    "ptr $q = $p + 1; --$q;",
    "ptr $x = $p, $q = $d; std::swap($x, $q);",
    "two $x{$d, $p}; ptr $q = $x.used;",
    "two $x{$p, $d}; $x.used = $x.decoy; ptr $q = $x.used;",
    "outer $x{1, {$d, $p}, $d}; outer $y = $x; ptr $q = $y.inner.used;",
    "outer $x{1, {$d, $d}, $d}; $x.inner = two{$d, $p}; ptr $q = $x.inner.used;",
    "both $x{{$d}, {$p}}; right& $y = $x; ptr $q = $y.data;",
    "both $x{{$p}, {$p}}; static_cast<left&>($x) = left{$d}; ptr $q = $x.right::data;",
    "both $x{{$d}, {$d}}; static_cast<right&>($x) = right{$p}; ptr $q = $x.right::data;",
    "ptr $x[3] = {$d, $p, $d}; ptr $q = $x[1];",
    "ptr $x[2] = {$d, $d}; *($x + 1) = $p; ptr $q = $x[1];",
    "ptr $x[3]; for (ptr& each : $x) each = $p; ptr $q = $x[getpid() % 3];",
    "ptr $x[2][2] = {{$d, $p}, {$d, $d}}; ptr $q = $x[0][1];",
    "listed $x{{$d, $d, $p}}; listed $y = $x; ptr $q = $y.items[2];",
    "either $x{$d}; $x.second = $p; ptr $q = $x.second;",
    "owner $x($d, $p); owner $y = $x; ptr $q = $y.get();",
    "ptr $q = make_owner($d, $p).get();",
    "ptr $q = make_two($d, $p).used;",
    "ptr $q = second_of($d, $p);",
    "ptr $q = $d; assign($q, $p);",
    "ptr $q = $d; slot $x{&$q}; std::memset(&$x.tag, 0, 16); *$x.target = $p;",
    "ptr $q = after(2, $p);",
    "ptr $q = $d; for (int i = 0; i < 2; ++i) $q = $p;",
    "ptr $q = $p; for (int i = 0; i < getpid() % 3; ++i) $q = second_of($d, $q);",
    "ptr $q = $d; [&] { $q = $p; }();",
    "ptr $q = $d; std::function<void()>([&] { $q = $p; })();",
    "global = $d; global = $p; ptr $q = read_global();",
    "two $x{$d, $p}, $y; std::memcpy(&$y, &$x, sizeof $x); ptr $q = $y.used;",
    "two $x{$d, $d}; std::memcpy(reinterpret_cast<char*>(&$x) + 8, &$p, 8); ptr $q = $x.used;",
    "auto $x = std::make_unique<two>(two{$d, $p}); ptr $q = $x->used;",
    "ptr $q = std::make_pair($d, $p).second;",
    "ptr $q = std::get<1>(std::make_tuple($d, $p, $d));",
    "ptr $q = std::span($p, 1).data();",
    "std::array<ptr, 2> $x{$d, $p}; ptr $q = $x[1];",
    "std::vector<ptr> $x{$d}; $x.push_back($p); ptr $q = $x.back();",
    "std::optional<ptr> $x = $d; $x = $p; ptr $q = *$x;",
    "auto $x = std::make_shared<two>(two{$d, $p}); auto $y = $x; ptr $q = $y->used;",
    "std::unique_ptr<const int, void (*)(ptr)> $x($p, [](ptr) {}); ptr $q = $x.get();",
    "std::vector<two> $x(2, two{$d, $p}); ptr $q = $x[1].used;",
    "std::vector<ptr> $x; $x.push_back($p); ptr $q = $x.front();",
    "std::shared_ptr<two> $x(new two{$d, $p}, [](two* it) { delete it; }); ptr $q = $x->used;",
]
ACROSS_FILES = [
    "ptr $q = relay($d, $p);",
    "settings = {$d, $p}; ptr $q = used_setting();",
    "two* $x = new_pair($d, $p); ptr $q = $x->used; delete $x;",
    "ptr $q = pair_of($d, $p).used;",
    "keep($p); ptr $q = kept();",
    "ptr $q = $d; give($p, &$q);",
    "ptr $q = make_source($p)->get();",
    "auto $x = make_other_source($d, $p); ptr $q = $x->get();",
    "ptr (*$x)(ptr, ptr) = chooser(); ptr $q = $x($d, $p);",
]
PAST_BRANCHES = [
    "ptr $q = $d; slot $x{&$q}, $y{&$q}; *(yes() ? &$x : &$y)->target = $p;",
    "ptr $q = pick(true, $d, $p);",
    "ptr $q = nullptr; if (yes()) $q = $p;",
    "two $x{$d, $d}; if (yes()) $x.used = $p; else $x = {$p, $p}; ptr $q = $x.used;",
    "fixed $x; $x.held = $p; const source& $y = $x; ptr $q = $y.get();",
    "ptr $q = $p; if (cudaDeviceSynchronize() != cudaSuccess) return false;",
    "ptr $q = $p; check(cudaGetLastError());",
    'ptr $q = $p; if (yes()) std::puts("verbose");',
]

# Here a flag, a failure or an unknown function may choose, which is no finding by design. So only
# legal cases have these.
UNDECIDED = [
    "ptr $q = $d; hidden_assign($q, $p);",
    "ptr $q = $d, $x = $d; ptr* $y[] = {&$x, &$q}; **(yes() ? $y + 1 : $y) = $p;",
    "ptr $q = pick(yes(), $d, $p);",
    "ptr $q = $d; try { if (yes()) throw 1; } catch (int) { $q = $p; }",
    "ptr $q = $p; launch_if(!yes(), &local, out);",
    "ptr $q = $p; int* $x; if (cudaMalloc(&$x, 4) != cudaSuccess) $q = $d;",
    "int* $x = &local; if (cudaMallocManaged(&$x, 4) == cudaSuccess) *$x = answer; ptr $q = $x;",
]

HOST = ["&local", "&a_static", "new int(answer)", "values.data()"]
ON_GPU = [
    "of_pointer<<<1, 1>>>($d, $p, out);",
    "of_struct<<<1, 1>>>({1, {$d, $p}, $d}, out);",
    "of_base<<<1, 1>>>({{$d}, {$p}}, out);",
    "of_copy<<<1, 1>>>(on_device(two{$d, $p}), out);",
    "two $x{$d, $p}; cudaMemcpyToSymbol(constant, &$x, sizeof $x); of_constant<<<1, 1>>>(out);",
    "two $x{$d, $p}; run<<<1, 1>>>([=] __device__ { *out = *$x.used; });",
    "void* $x[] = {&$d, &$p, &out}; cudaLaunchKernel((void*)of_pointer, 1, 1, $x, 0, 0);",
    "launch({$d, $p}, out);",
    "launch_if(true, $p, out);",
    "gpu_backend()->run({$d, $p}, out);",
    "settings = {$d, $p}; launch_with_settings(out);",
    "cudaMemcpy(out, $p, sizeof(int), cudaMemcpyDeviceToDevice);",
]
ON_HOST = ["return *$p == answer;", "return read_on_host({$d, $p}) == answer;"]

# The audit finds each faulty case but those with a step that contains one of these.
MISSED_WITH_BOTH = ["after(2", "$x.back()"]
MISSED_WITH_CLANG = [*MISSED_WITH_BOTH, "std::vector<two>"]
MISSED_WITH_GCC = [*MISSED_WITH_BOTH, "[2][2]", "(&$x) + 8", "of_base"]
