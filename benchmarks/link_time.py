"""Measures what the audit adds to a whole build: to its compiles, its objects and its link."""

import argparse
import json
import shlex
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from audit_time import Compile, own_cost_of
from compile_time import cost_of


class Build(NamedTuple):
    seconds: float
    objects: list[Path]

    def megabytes(self) -> float:
        return sum(each.stat().st_size for each in self.objects) / 1e6


def compiles_in(database: Path) -> Iterable[Compile]:
    for entry in json.loads(database.read_text()):
        words = shlex.split(entry["command"])
        del words[words.index("-o") : words.index("-o") + 2]
        yield Compile(entry["file"], Path(entry["directory"]), words)


def generated(folder: Path, nvcc: str, modules: int) -> Iterable[Compile]:
    """Each module is a C++ file that owns buffers, and a CUDA file that launches over them."""
    files = {"main.cpp": ""}
    for i in range(modules):
        files[f"kernel{i}.cu"] = (
            f"__global__ void add{i}(float* x) {{ x[threadIdx.x] += 1; }}\n"
            f"void launch{i}(float* x) {{ add{i}<<<1, 32>>>(x); }}\n"
        )
        files[f"module{i}.cpp"] = (
            f"#include <cuda_runtime.h>\n#include <vector>\nvoid launch{i}(float*);\n"
            f"std::vector<float*> buffers{i};\nvoid module{i}() {{\n"
            f"  for (int n = 0; n < 8; ++n) cudaMalloc(&buffers{i}.emplace_back(), 128);\n"
            f"  for (float* each : buffers{i}) launch{i}(each);\n}}\n"
        )
        files["main.cpp"] += f"void module{i}(); module{i}();\n"
    files["main.cpp"] = f"int main() {{\n{files['main.cpp']}}}\n"
    for name, text in files.items():
        (folder / name).write_text(text)
        yield Compile(name, folder, [nvcc, "-c", name])


def measure(name: str, compiles: list[Compile], audit: list[str], link: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        seconds = {"audited": 0.0, "plain": 0.0}
        for number, (_, where, words) in enumerate(compiles):
            for kind, launcher in (("audited", audit), ("plain", [])):
                output = ["-o", f"{folder}/{kind}{number}.o"]
                seconds[kind] += cost_of([*launcher, *words, *output], where).seconds
        ours, peer = (Build(seconds[it], sorted(Path(folder).glob(f"{it}*.o"))) for it in seconds)
        output = ["-o", f"{folder}/program"]
        analysis = own_cost_of([*audit, link[0], *map(str, ours.objects), *link[1:], *output])
        linker = cost_of([link[0], *map(str, peer.objects), *link[1:], *output]).seconds
        whole = (ours.seconds + analysis.seconds + linker) / (peer.seconds + linker)
        print(
            f"| {name} | {len(compiles)} | {peer.seconds:.1f} | {whole:.2f} "
            f"| {ours.megabytes() / peer.megabytes():.2f} | {analysis.seconds:.2f} "
            f"| {analysis.seconds / peer.seconds:.1%} | {analysis.mebibytes:.0f} |",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("audit", type=Path)
    parser.add_argument("nvcc")
    parser.add_argument("databases", nargs="*", type=Path, help="each of one program's compiles")
    parser.add_argument("--link-flags", type=shlex.split, default=[])
    parser.add_argument("--modules", type=int, nargs="*", default=[4, 40])
    arguments = parser.parse_args()

    audit = [str(arguments.audit.resolve()), "--warn-only"]
    link = [arguments.nvcc, *arguments.link_flags]
    print(
        "| Program | Files | Plain compiles, seconds | Build time ratio | Object size ratio ",
        end="",
    )
    print("| Analysis at the link, seconds | Of the compiles | Its MiB |\n" + "|---" * 8 + "|")
    for database in arguments.databases:
        measure(database.stem, list(compiles_in(database)), audit, link)
    for count in arguments.modules:
        with tempfile.TemporaryDirectory() as folder:
            compiles = list(generated(Path(folder), arguments.nvcc, count))
            measure(f"{count} generated modules", compiles, audit, link)


if __name__ == "__main__":
    main()
