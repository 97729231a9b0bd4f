"""Measures what the audit adds to a compile, and how that grows with the file."""

import argparse
import json
import os
import shlex
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from compile_time import Cost, cost_of

FLAGS = ["-std=c++17", "--extended-lambda", "-c"]


class Compile(NamedTuple):
    name: str
    folder: Path
    words: list[str]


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


def command_in(database: Path, source: Path, output: str) -> Compile:
    """The way in which a project's own build compiles `source`, but for the object's name."""
    for entry in json.loads(database.read_text()):
        if Path(entry["file"]) == source.resolve():
            words = shlex.split(entry["command"])
            words[words.index("-o") + 1] = output
            return Compile(source.name, Path(entry["directory"]), words)
    raise SystemExit(f"{database} has no command for {source}")


def print_ratios(audit: str, compiles: list[Compile], rounds: int) -> None:
    print("| Program | Audited, seconds | nvcc alone | Ratio |\n|---|---|---|---|")
    medians = []
    for name, folder, plain in compiles:
        audited = [audit, "--warn-only", *plain]
        samples = [
            (cost_of(audited, folder).seconds, cost_of(plain, folder).seconds)
            for _ in range(rounds)
        ]
        medians.append(tuple(map(statistics.median, zip(*samples, strict=True))))
        print_ratio(name, *medians[-1])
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
    parser.add_argument("--database", type=Path, help="a compile_commands.json for the sources")
    parser.add_argument("--host-compiler", default="g++")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--sorts", type=int, nargs="*", default=[12, 120])
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        output = f"{folder}/program.o"
        nvcc = [arguments.nvcc, f"-ccbin={arguments.host_compiler}", *FLAGS, "-o", output]
        compiles = [
            command_in(arguments.database, source, output)
            if arguments.database
            else Compile(source.name, Path(), [*nvcc, str(source), f"-I{source.parent}/include"])
            for source in arguments.sources
        ]
        audit = str(Path(arguments.audit).resolve())
        if compiles:
            print_ratios(audit, compiles, arguments.rounds)
        if arguments.sorts:
            print_growth(audit, nvcc, Path(folder), arguments.sorts)


if __name__ == "__main__":
    main()
