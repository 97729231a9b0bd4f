"""Ports library.py by docs/migrating.md, one step at a time in a random order.

After each step every kernel must store what it stored at the start, or fail the build.
Usage: port.py <seed> <nvcc and arguments>...
"""

import random
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from library import FUNCTIONS, Form, library_text

TAG = "static constexpr hstdev::HDC hdc = hstdev::HDC::HstDev;"
GUARD = re.compile(r"hstdev: device code uses|_needs_(an_hdc_tag|with_hdc)")

# How a kernel gets `p` from `void* memory`, for each type. `late` gets its tag in one of the steps.
POINTERS = {
    "builtin": "auto* p = static_cast<float*>(memory);",
    "tagged": "auto* p = static_cast<tagged*>(memory);",
    "late": "auto* p = static_cast<late*>(memory);",
    "untagged": "auto* p = static_cast<untagged*>(memory);",
    "closure": "auto f = [memory] { return memory; }; auto* p = static_cast<decltype(f)*>(f());",
}


@dataclass(frozen=True)
class State:
    step: str = "the start"
    forms: tuple[Form, ...] = (Form.PRAGMA,) * len(FUNCTIONS)
    late_is_tagged: bool = False

    def with_form(self, index, form):
        forms = (*self.forms[:index], form, *self.forms[index + 1 :])
        return replace(self, step=f"{FUNCTIONS[index].name} {form.value}", forms=forms)

    def must_build(self, kind):
        return kind in ("builtin", "tagged") or (kind == "late" and self.late_is_tagged)


def random_port(generator):
    """Each state from the start to the end."""
    paths = []
    for function in FUNCTIONS:
        *earlier, last = function.forms[: generator.randint(1, len(function.forms))]
        paths.append([form for form in earlier if generator.random() < 0.5] + [last])
    order = [index for index, path in enumerate(paths) for _ in path] + [None]
    generator.shuffle(order)

    states = [State()]
    for index in order:
        if index is None:
            states.append(replace(states[-1], step="the tag", late_is_tagged=True))
        else:
            states.append(states[-1].with_form(index, paths[index].pop(0)))
    return states


def first_steps():
    """Each step on its own. In a port, a callee's guard may hide what its caller's form misses."""
    return [State().with_form(i, form) for i, each in enumerate(FUNCTIONS) for form in each.forms]


def program_text(number, state):
    """A user's code, which calls the library from under the pragma. nvcc refuses a direct call."""
    lines = [
        f"namespace state{number} {{",
        library_text(state.forms),
        f"struct tagged {{ {TAG} float x, y; }};",
        f"struct late {{ {TAG * state.late_is_tagged} float x, y; }};",
        "struct untagged { float x, y; };",
    ]
    for index, function in enumerate(FUNCTIONS):
        lines.append("#pragma nv_exec_check_disable")
        lines.append(f"template <class T> __host__ __device__ void use{index}(T* p)")
        lines.append(f"{{ {function.use} }}")
        lines += [
            f'extern "C" __global__ void k_{number}_{index}_{kind}(void* memory)'
            f" {{ {pointer} use{index}(p); }}"
            for kind, pointer in POINTERS.items()
        ]
    return "\n".join([*lines, "}"])


def compile_states(nvcc, states, *flags):
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "states.cu"), Path(folder, "output")
        texts = [program_text(number, state) for number, state in enumerate(states)]
        source.write_text("\n".join(["#include <hstdev/core.hpp>", "#include <new>", *texts]))
        run = subprocess.run([*nvcc, *flags, source, "-o", output], capture_output=True, text=True)
        return run, output.read_text(errors="replace") if output.exists() else ""


def stores_of_kernels(nvcc, states):
    """For each (state, function, type) the kernel's stores, or None if a guard fails its build."""
    run, ptx = compile_states(nvcc, states, "-ptx")
    if run.returncode != 0 or run.stderr:
        sys.exit(f"The library must compile silently:\n{run.stderr}")
    kernels = {}
    for entry in ptx.split(".entry k_")[1:]:
        number, index, kind = entry[: entry.index("(")].split("_")
        stores = re.findall(r"\bst\.(?:global\.)?(\S+)\s+\[%\w+\+?(-?\d*)\]", entry)
        kernels[int(number), int(index), kind] = None if GUARD.search(entry) else stores
    assert len(kernels) == len(states) * len(FUNCTIONS) * len(POINTERS)
    return kernels


def silent_changes(states, kernels):
    for (number, index, kind), stores in kernels.items():
        before = kernels[0, index, kind]
        assert before, f"`{FUNCTIONS[index].use}` stores nothing for {kind}, so it shows nothing"
        if stores != before and (stores is not None or states[number].must_build(kind)):
            kernel = f"`{FUNCTIONS[index].use}` for {kind}"
            after = "no build" if stores is None else stores
            yield f"After {states[number].step}, {kernel}: {before} -> {after}"


def main(seed, *nvcc):
    states = random_port(random.Random(int(seed)))
    print("\n".join(state.step for state in states))
    end = states[-1]
    states += first_steps()
    kernels = stores_of_kernels(nvcc, states)
    if changes := list(silent_changes(states, kernels)):
        sys.exit("\n".join(changes))
    refused = sum(stores is None for stores in kernels.values())
    print(f"{len(kernels) - refused} kernels store the same, and {refused} fail the build")

    # What counts as a guard above does fail a build.
    run, _ = compile_states(nvcc, [end], "-cubin")
    if run.returncode == 0 or not GUARD.search(run.stderr):
        sys.exit(f"A kernel with an untagged type must not build:\n{run.stderr}")

    control = [State(), State().with_form(0, Form.BARE)]
    if not list(silent_changes(control, stores_of_kernels(nvcc, control))):
        sys.exit("The bare macro empties kernels, but the comparison does not see it")


if __name__ == "__main__":
    main(*sys.argv[1:])
