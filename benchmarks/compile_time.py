"""Measures what hstdev costs nvcc, each figure beside its peer. Prints a Markdown table."""

import argparse
import os
import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

INCLUDE = Path(__file__).resolve().parent.parent / "include"


class Cost(NamedTuple):
    seconds: float
    mebibytes: float


def cost_of(command: list[str], folder: Path | None = None) -> Cost:
    """The CPU time of a process and its children, and the peak memory of the largest of them."""
    process = subprocess.Popen(command, cwd=folder)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def compile_once(nvcc: str, source: Path) -> Cost:
    options = ["-std=c++20", "-arch=sm_90", f"-I{INCLUDE}"]
    return cost_of([nvcc, *options, "-c", str(source), "-o", f"{source}.o"])


def interleaved_medians(nvcc: str, programs: list[str], rounds: int) -> list[Cost]:
    with tempfile.TemporaryDirectory() as folder:
        sources = [Path(folder) / f"{i}.cu" for i in range(len(programs))]
        for source, program in zip(sources, programs, strict=True):
            source.write_text(program)
        samples = [[compile_once(nvcc, source) for source in sources] for _ in range(rounds)]
    return [
        Cost(
            statistics.median(cost.seconds for cost in costs),
            statistics.median(cost.mebibytes for cost in costs),
        )
        for costs in zip(*samples, strict=True)
    ]


def many_functions(count: int, *, dispatched: bool) -> str:
    """`count` function templates, each called from the host and from a kernel."""
    lines = ["#include <hstdev/core.hpp>"] if dispatched else []
    for i in range(count):
        function = f"T f{i}(T x) {{ return x * x + {i}; }}"
        lines.append(
            f"HSTDEV_DISPATCH((class T), (hstdev::hdc<T>), {function})"
            if dispatched
            else f"template <class T> __host__ __device__ {function}"
        )
    # A hundred to a caller, so that no single huge function sets the pace.
    for first in range(0, count, 100):
        calls = " ".join(f"*x = f{i}(*x);" for i in range(first, first + 100))
        lines.append(f"__global__ void kernel{first}(int* x) {{ {calls} }}")
        lines.append(f"void host{first}(int* x) {{ {calls} }}")
    return "\n".join(lines)


def long_loop(element: str, *, by_transform: bool) -> str:
    """A functor that nvcc unrolls into thousands of dependent steps, and a call of it."""
    transform = "void f(hstdev::device_view<T> v) { hstdev::transform(v, scramble{}, v); }"
    kernel = "__global__ void f(T* v) { v[threadIdx.x] = scramble{}(v[threadIdx.x]); }"
    return f"""
        #include <hstdev/transform.hpp>
        using T = std::{element}_t;
        struct scramble {{
          __device__ T operator()(unsigned s) const {{
            for (int i = 0; i < 4000; ++i) s = s * 1664525U + (s >> 13);
            return s;
          }}
        }};
        {transform if by_transform else kernel}
        """


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nvcc", nargs="?", default="nvcc")
    nvcc = parser.parse_args().nvcc

    comparisons = [
        ("`<hstdev/core.hpp>`", "an empty file", ["#include <hstdev/core.hpp>", ""], 9),
        (
            "`<hstdev/hstdev.hpp>`",
            "`<cuda/std/mdspan>`",
            ["#include <hstdev/hstdev.hpp>", "#include <cuda/std/mdspan>"],
            9,
        ),
    ]
    comparisons += [
        (
            f"`transform` of {element} by a loop of 4,000 rounds",
            "a plain kernel",
            [long_loop(element, by_transform=True), long_loop(element, by_transform=False)],
            5,
        )
        for element in ("uint32", "uint8")
    ]
    comparisons += [
        (
            f"{count:,} dispatched functions",
            "as many plain ones",
            [many_functions(count, dispatched=True), many_functions(count, dispatched=False)],
            rounds,
        )
        for count, rounds in ((1_000, 5), (10_000, 1))
    ]

    print("| What | Against | Seconds | Its seconds | Time ratio | Memory ratio |")
    print("|---|---|---|---|---|---|")
    for what, against, programs, rounds in comparisons:
        ours, peer = interleaved_medians(nvcc, programs, rounds)
        print(
            f"| {what} | {against} | {ours.seconds:.2f} | {peer.seconds:.2f} "
            f"| {ours.seconds / peer.seconds:.2f} | {ours.mebibytes / peer.mebibytes:.2f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
