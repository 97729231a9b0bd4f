"""Sends pointers of known origin through random structs, copies, calls and branches.

Usage: random_addresses.py <seed> <cases> <hstdev-audit> <nvcc and its arguments>...

Each case has a pointer that is used in the end, and beside it a decoy into the other side's memory.
No legal case may draw a finding, and a third of the faulty ones must.
"""

import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

PRELUDE = """
#include <array>
#include <cstring>
#include <functional>
#include <memory>
#include <span>
#include <tuple>
#include <utility>
#include <vector>
#include "cases.hpp"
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
struct source { virtual ptr get() const = 0; };
struct fixed : source { ptr held; ptr get() const override { return held; } };
inline bool yes() { return getpid() > 0; }
inline ptr second_of(ptr, ptr b) { return b; }
inline void assign(ptr& to, ptr from) { to = from; }
inline two make_two(ptr a, ptr b) { return {a, b}; }
inline owner make_owner(ptr a, ptr b) { owner made(b, a); made.swap(); return made; }
inline ptr pick(bool second, ptr a, ptr b) { if (second) return b; return a; }
inline ptr after(int calls, ptr p) { return calls == 0 ? p : after(calls - 1, p); }
void (*volatile hidden_assign)(ptr&, ptr) = assign;
ptr global;
inline ptr read_global() { return global; }
inline int* pinned() { int* p; cudaMallocHost(&p, sizeof(int)); *p = answer; return p; }
static int a_static = answer;
__constant__ two constant;
__global__ void of_pointer(ptr, ptr in, int* out) { *out = *in; }
__global__ void of_struct(outer in, int* out) { const two copy = in.inner; *out = *copy.used; }
__global__ void of_base(both in, int* out) { const right& part = in; *out = *part.data; }
__global__ void of_copy(const two* in, int* out) { *out = *in->used; }
__global__ void of_constant(int* out) { *out = *constant.used; }
template <class F> __global__ void run(F f) { f(); }
"""

# Each makes $q from $p, with the decoy $d near it. $x and $y are names of its own.
STEPS = [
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
    "ptr $q = $d; hidden_assign($q, $p);",
    "ptr $q = $d, $x = $d; ptr* $y[] = {&$x, &$q}; **(yes() ? $y + 1 : $y) = $p;",
    "ptr $q = $d; slot $x{&$q}, $y{&$q}; *(yes() ? &$x : &$y)->target = $p;",
    "ptr $q = $d; slot $x{&$q}; std::memset(&$x.tag, 0, 16); *$x.target = $p;",
    "ptr $q = after(2, $p);",
    "ptr $q = pick(true, $d, $p);",
    "ptr $q = pick(yes(), $d, $p);",
    "ptr $q = nullptr; if (yes()) $q = $p;",
    "two $x{$d, $d}; if (yes()) $x.used = $p; else $x = {$p, $p}; ptr $q = $x.used;",
    "ptr $q = $d; for (int i = 0; i < 2; ++i) $q = $p;",
    "ptr $q = $p; for (int i = 0; i < getpid() % 3; ++i) $q = second_of($d, $q);",
    "ptr $q = $d; try { if (yes()) throw 1; } catch (int) { $q = $p; }",
    "ptr $q = $d; [&] { $q = $p; }();",
    "ptr $q = $d; std::function<void()>([&] { $q = $p; })();",
    "fixed $x; $x.held = $p; const source& $y = $x; ptr $q = $y.get();",
    "global = $d; global = $p; ptr $q = read_global();",
    "two $x{$d, $p}, $y; std::memcpy(&$y, &$x, sizeof $x); ptr $q = $y.used;",
    "two $x{$d, $d}; std::memcpy(reinterpret_cast<char*>(&$x) + 8, &$p, 8); ptr $q = $x.used;",
    "auto $x = std::make_unique<two>(two{$d, $p}); ptr $q = $x->used;",
    "ptr $q = std::make_pair($d, $p).second;",
    "ptr $q = std::get<1>(std::make_tuple($d, $p, $d));",
    "ptr $q = std::span($p, 1).data();",
    "std::array<ptr, 2> $x{$d, $p}; ptr $q = $x[1];",
    "std::vector<ptr> $x{$d}; $x.push_back($p); ptr $q = $x.back();",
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
]


def spelled(template, index):
    names = {"p": f"p{index}", "q": f"p{index + 1}", "d": "decoy", "x": f"x{index}"}
    return re.sub(r"\$(\w)", lambda name: names.get(name[1], f"y{index}"), template)


def random_case(chance, name, is_faulty):
    """One line, so that a finding's line tells its case."""
    on_gpu = chance.random() < 0.75
    host, device = chance.choice(HOST), "on_device(answer)"
    right, wrong = (device, host) if on_gpu else (host, device)
    right = chance.choice([right, right, "pinned()"])
    used, decoy = (wrong, right) if is_faulty else (right, wrong)
    steps = chance.choices(STEPS, k=chance.randint(1, 4))
    if on_gpu:
        steps.append(chance.choice(ON_GPU) + " return has_answer(out);")
    else:
        steps.append("return *$p == answer;")
    return (
        f"bool {name}() {{ int local = answer; std::vector<int> values(1, answer); "
        f"int* out = output(); ptr p0 = {used}, decoy = {decoy}; "
        + " ".join(spelled(step, index) for index, step in enumerate(steps))
        + " }"
    )


def program(seed, count):
    """The odd cases are faulty, and case n stands on line n + 1 of cases.cu."""
    chance = random.Random(seed)
    names = [f"case_{n}" for n in range(count)]
    cases = [random_case(chance, name, n % 2 == 1) for n, name in enumerate(names)]
    main = f"int main() {{ return run_cases({{{', '.join(names)}}}); }}\n"
    return PRELUDE + '#line 1 "cases.cu"\n' + "\n".join([*cases, main]), cases


def main():
    seed, count, *compiler = sys.argv[1:]
    text, cases = program(int(seed), int(count))
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "random.cu")
        source.write_text(text)
        options = ["--extended-lambda", "-w", f"-I{Path(__file__).parent / 'checks'}"]
        command = [compiler[0], "--warn-only", *compiler[1:], *options, "-c", source]
        result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    findings = re.findall(r"^(.*):(\d+): warning: .*\]$", result.stderr, re.MULTILINE)
    if result.returncode != 0 or any(not file.endswith("cases.cu") for file, _ in findings):
        sys.exit(result.stderr)

    found = {int(line) - 1 for _, line in findings}
    false_alarms = sorted(n for n in found if n % 2 == 0)
    for n in false_alarms:
        print(f"A false alarm: {cases[n]}")
    caught, faulty = len(found) - len(false_alarms), len(cases) // 2
    print(f"{caught} of {faulty} faulty cases draw a finding, and {len(false_alarms)} legal ones.")
    # Some steps hide the pointer on purpose.
    sys.exit(1 if false_alarms or caught < faulty / 3 else 0)


if __name__ == "__main__":
    main()
