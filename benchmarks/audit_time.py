"""Measures what the audit adds to a compile, and how that grows with the file."""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from compile_time import Cost, cost_of

FLAGS = ["-std=c++17", "--extended-lambda", "-c"]


def own_cost_of(command: list[str]) -> Cost:
    """The CPU time and peak memory of a process without its children, which only /proc tells."""
    with subprocess.Popen(command) as process:
        folder = Path(f"/proc/{process.pid}")
        kibibytes = 0
        while not os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT | os.WNOHANG):
            peak = (folder / "status").read_text().partition("VmHWM:")[2].split()
            kibibytes = int(peak[0]) if peak else kibibytes
            time.sleep(0.01)
        ticks = sum(map(int, (folder / "stat").read_text().split()[13:15]))
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(ticks / os.sysconf("SC_CLK_TCK"), kibibytes / 1024)


def many_sorts(count: int) -> str:
    """Each comparator makes Thrust instantiate its kernels anew."""
    lines = ["#include <thrust/device_vector.h>", "#include <thrust/sort.h>"]
    for i in range(count):
        lines.append(
            f"struct by{i} {{ __device__ bool operator()(int a, int b) const "
            f"{{ return a % {i + 2} < b % {i + 2}; }} }};\n"
            f"void sort{i}(thrust::device_vector<int>& v) "
            f"{{ thrust::sort(v.begin(), v.end(), by{i}{{}}); }}"
        )
    return "\n".join(lines)


def print_ratio(name: str, ours: float, peer: float) -> None:
    print(f"| {name} | {ours:.1f} | {peer:.1f} | {ours / peer:.2f} |", flush=True)


def print_ratios(audit: str, nvcc: list[str], sources: list[Path], rounds: int) -> None:
    print("| Program | Audited, seconds | nvcc alone | Ratio |\n|---|---|---|---|")
    medians = []
    for source in sources:
        plain = [*nvcc, str(source), f"-I{source.parent / 'include'}"]
        samples = [
            (cost_of([audit, *plain]).seconds, cost_of(plain).seconds) for _ in range(rounds)
        ]
        medians.append(tuple(map(statistics.median, zip(*samples, strict=True))))
        print_ratio(source.name, *medians[-1])
    print_ratio("all", *map(sum, zip(*medians, strict=True)))


def print_growth(audit: str, nvcc: list[str], folder: Path, counts: list[int]) -> None:
    print("\n| Sorts | Device code, MB | Time ratio | The audit's own seconds | Its MiB |")
    print("|---|---|---|---|---|")
    source = folder / "sorts.cu"
    for count in counts:
        source.write_text(many_sorts(count))
        plain = [*nvcc, str(source), "--keep", f"--keep-dir={folder}"]
        peer = cost_of(plain).seconds
        before = os.times()
        own = own_cost_of([audit, *plain])
        ours = sum(os.times()[2:4]) - sum(before[2:4])
        megabytes = (folder / "sorts.cudafe1.gpu").stat().st_size / 1e6
        print(
            f"| {count} | {megabytes:.1f} | {ours / peer:.2f} "
            f"| {own.seconds:.2f} | {own.mebibytes:.0f} |",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("audit")
    parser.add_argument("nvcc")
    parser.add_argument("sources", nargs="*", type=Path, help="such as Thrust's own examples")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--sorts", type=int, nargs="*", default=[1, 10, 120])
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        nvcc = [arguments.nvcc, *FLAGS, "-o", f"{folder}/program.o"]
        if arguments.sources:
            print_ratios(arguments.audit, nvcc, arguments.sources, arguments.rounds)
        print_growth(arguments.audit, nvcc, Path(folder), arguments.sorts)


if __name__ == "__main__":
    main()
