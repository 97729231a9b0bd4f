"""Checks the audit against nvcc itself, on GCC's built-ins and the C and C++ libraries.

    against_nvcc.py <how many of each kind, or 0 for all> <hstdev-audit> <nvcc and arguments>...

Each call stands in a __host__ __device__ template behind a kernel of its own. Under `-G`, a call
that nvcc drops goes through a register. The audit must report exactly the kernels that reach one.
nvcc's warnings are off, so that the audit cannot go by them.
"""

import random
import re
import subprocess
import sys
from pathlib import Path

from against_ptx import calls_in, functions_in

C_HEADERS = "ctype fenv inttypes math signal stdio stdlib string strings time unistd wchar"
CPP_HEADERS = (
    "algorithm array bit cmath complex cstdlib cstring functional limits numeric optional span "
    "string_view tuple utility"
)
CPP_CALLS = [
    *(f"std::{name}(*d)" for name in (
        "abs sqrt cbrt exp exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh "
        "tanh erf lgamma tgamma floor ceil round trunc rint lround nearbyint ilogb isnan isinf "
        "isfinite isnormal signbit fpclassify riemann_zeta expint"
    ).split()),
    *(f"std::{name}(*{kind}, {kind}[1])" for kind in "df" for name in (
        "pow fmod atan2 hypot copysign fmin fmax fdim remainder nextafter isgreater isunordered "
        "min max midpoint beta"
    ).split()),
    *(f"std::{name}(*i)" for name in "abs sqrt exp floor isnan".split()),
    *(f"std::{name}(unsigned(*i))" for name in (
        "popcount countl_zero countr_zero bit_width bit_ceil has_single_bit"
    ).split()),
    "std::lerp(*d, d[1], d[2])", "std::fma(*f, f[1], f[2])", "std::clamp(*i, i[1], i[2])",
    "std::gcd(*i, i[1])", "std::rotl(unsigned(*i), 3)", "std::bit_cast<int>(*f)",
    "std::swap(*i, i[1]), 0", "std::exchange(*i, 1)", "std::accumulate(i, i + 4, 0)",
    "*std::find(i, i + 4, 1)", "*std::lower_bound(i, i + 4, 1)", "*std::max_element(i, i + 4)",
    "std::reverse(i, i + 4), 0", "std::iota(i, i + 4, 0), 0", "std::stable_sort(i, i + 4), 0",
    "std::numeric_limits<float>::max()", "std::numeric_limits<double>::quiet_NaN()",
    "(std::array<int, 2>{1, 2}[*i])", "(std::array<int, 2>{1, 2}.at(*i))",
    "std::optional<int>(*i).value_or(1)", "std::span<int>(i, 4)[*i]", "std::get<0>(std::tuple(*i))",
    "std::pair(*i, 1) < std::pair(2, *i)", "std::invoke(std::plus<>(), *i, 1)",
    "std::complex<float>(*f, 1).real()", "std::abs(std::complex<float>(*f, 1))",
    "(std::complex<double>(*d, 1) * std::complex<double>(1, *d)).real()",
    "std::div(*i, 3).rem", "std::rand()", "std::memcmp(i, f, *i)", "std::strlen((char*)i)",
]  # fmt: skip

# It takes the parameters from the function's type. One that accepts anything has none to take.
PRELUDE = """
template <class T> __host__ __device__ T take(void* from) { return *static_cast<T*>(from); }
template <class F> struct signature;
template <class R, class... A> struct signature<R(A...)> {
  template <template <class...> class C> using apply = C<A...>;
};
template <class R, class... A> struct signature<R(A..., ...)> : signature<R(A...)> {};
template <class R, class... A> struct signature<R(A...) noexcept> : signature<R(A...)> {};
template <class R, class... A> struct signature<R(A..., ...) noexcept> : signature<R(A...)> {};
#define PARAMETERS int* i, float* f, double* d
"""
GENERIC_ARGUMENTS = [
    "*d", "*d, *d", "*i, *i, i", "i", "i, 1", "i, 1, 0", "i, i, 0", "i, i, i, 0", "0",
    "i, *i, 0, 0", "i, i, 1, 0, 0, 0", "i, i, i, 0, 0, 0", "0, 1, 2, 3, 4, *d",
]  # fmt: skip


def output_of(command, text=None):
    return subprocess.run(command, input=text, check=True, capture_output=True, text=True).stdout


def gcc_builtins():
    compiler = Path(output_of(["g++", "-print-prog-name=cc1plus"]).strip()).read_bytes()
    names = re.findall(rb"(?<=\0)__(?:builtin|atomic|sync)_\w+(?=\0)", compiler)
    # Those of one CPU, and of the sanitizers and OpenMP, are not for programs to call.
    internal = re.compile("__builtin_(ia32|aarch64|GOMP|GOACC|__[a-z]*san|_ITM)")
    return sorted({name.decode() for name in names if not internal.match(name.decode())})


def c_functions():
    source = "".join(f"#include <{header}.h>\n" for header in C_HEADERS.split())
    output_of(["gcc", "-D_GNU_SOURCE", "-aux-info", "c.txt", "-fsyntax-only", "-xc", "-"], source)
    declared = re.findall(r"\*/ extern [^(]*?\b([a-z]\w*) \((.*)\);", Path("c.txt").read_text())
    return sorted({(name, types) for name, types in declared if "_Float" not in types})


def trial(number, call, parameters="int"):
    """One line, with a kernel whose name has `number`."""
    return (
        f"template <class... A> struct call{number} {{ "
        f"__host__ __device__ static void run(PARAMETERS) {{ {call}; }} }}; "
        f'extern "C" __global__ void kernel{number}(PARAMETERS) {{ {parameters}::run(i, f, d); }}'
    )


def trials_of_builtin(name):
    yield lambda n: trial(
        n, f"{name}(take<A>(i)...)", f"signature<decltype({name})>::apply<call{n}>"
    )
    for arguments in GENERIC_ARGUMENTS:
        yield lambda n, arguments=arguments: trial(n, f"{name}({arguments})", f"call{n}<int>")


def trials_of_c_function(name, types):
    types = re.sub(r",? ?\.\.\.|^void$", "", types)
    yield lambda n: trial(n, f"({name})(take<A>(i)...)", f"call{n}<{types}>")


def trials_of_expression(expression):
    yield lambda n: trial(n, f"*d = ({expression})", f"call{n}<int>")


def write_what_builds(source, head, candidates, nvcc):
    """Keeps the first form of each candidate that nvcc accepts, and returns their names."""
    lines = {n: next(forms)(n) for n, (_, forms) in enumerate(candidates)}
    while True:
        source.write_text(
            head + "".join(f'#line {n + 1} "trials"\n{x}\n' for n, x in lines.items())
        )
        result = subprocess.run([*nvcc, str(source)], capture_output=True, text=True, check=False)
        if result.returncode == 0:
            return {n: candidates[n][0] for n in lines}
        # nvcc writes `trials(3): error`, and the preprocessor `trials:3:9: error`.
        refused = {int(n) - 1 for n in re.findall(r"^trials.(\d+)\S*: error", result.stderr, re.M)}
        refused |= {int(n) - 1 for n in re.findall(r"at line (\d+) of trials", result.stderr)}
        if not refused:
            refused = set(culprits(source, head, list(lines.items()), nvcc))
        for n in refused:
            form = next(candidates[n][1], None)
            if form is None:
                del lines[n]
            else:
                lines[n] = form(n)


def culprits(source, head, lines, nvcc):
    """The lines that stop the compiler with a message that names none."""
    source.write_text(head + "".join(f"{line}\n" for _, line in lines))
    if subprocess.run([*nvcc, str(source)], capture_output=True, check=False).returncode == 0:
        return []
    if len(lines) == 1:
        return [lines[0][0]]
    half = len(lines) // 2
    found = culprits(source, head, lines[:half], nvcc) + culprits(source, head, lines[half:], nvcc)
    assert found, "only several lines together fail"
    return found


def kernels_with_dropped_calls(ptx):
    functions = functions_in(ptx)
    callees = {name: {callee for callee, _ in calls_in(body)} for _, name, body in functions}
    faulty = {name for name, called in callees.items() if any(x[0] == "%" for x in called)}
    while more := {name for name, called in callees.items() if called & faulty} - faulty:
        faulty |= more
    return {int(name[6:]) for kind, name, _ in functions if kind == "entry" and name in faulty}


def compare(title, head, candidates, audit, nvcc):
    source = Path(re.sub(r"\W+", "_", title) + ".cu")
    nvcc = [*nvcc, "-w", "-G", "-ptx", "-Xcudafe=--error_limit=100000"]
    names = write_what_builds(source, head + PRELUDE, candidates, nvcc)
    dropped = kernels_with_dropped_calls(source.with_suffix(".ptx").read_text())
    command = [audit, "--disable", "*", "--error", "unjudged", "--warn", "host-call", *nvcc]
    said = subprocess.run([*command, str(source)], check=True, capture_output=True, text=True)
    reported = {int(n) for n in re.findall(r"from kernel 'kernel(\d+)'", said.stderr)}

    print(f"{title}: nvcc accepts {len(names)} of {len(candidates)}, and drops {len(dropped)}")
    assert 0 < len(dropped) < len(names)
    missed = [names[n] for n in sorted(dropped - reported)]
    false_positives = [names[n] for n in sorted(reported - dropped)]
    if missed or false_positives:
        print(f"  missed: {missed}\n  false positives: {false_positives}")
    return not missed and not false_positives


def main(count, audit, nvcc):
    def sample(population):
        return random.Random(0).sample(population, min(count or len(population), len(population)))

    c_head = "".join(f"#include <{header}.h>\n" for header in C_HEADERS.split())
    cpp_head = "".join(f"#include <{header}>\n" for header in CPP_HEADERS.split())
    builtins = [(name, trials_of_builtin(name)) for name in sample(gcc_builtins())]
    in_c = [(name, trials_of_c_function(name, types)) for name, types in sample(c_functions())]
    agrees = compare("built-ins", "", builtins, audit, nvcc)
    agrees &= compare("C library", c_head, in_c, audit, nvcc)
    for title, flags in ("C++ library", []), ("relaxed constexpr", ["--expt-relaxed-constexpr"]):
        in_cpp = [(call, trials_of_expression(call)) for call in CPP_CALLS]
        agrees &= compare(title, cpp_head, in_cpp, audit, [*nvcc, *flags])
    return 0 if agrees else 1


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), sys.argv[2], sys.argv[3:]))
