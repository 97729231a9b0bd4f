"""Checks the audit's device half against nvcc itself, on seeded random programs.

nvcc leaves no reliable trace of a call that it drops. So each program is built twice with
`-G -ptx`: under the audit as it is, and with its host functions declared for the device. The audit
must report exactly the lines at which, in the second PTX, a kernel can come to call one of them.
"""

import random
import re
import subprocess
import sys
from itertools import accumulate
from pathlib import Path

FUNCTIONS = 60
CONDITIONS = [
    "x > 3", "yes<T>", "no<T>", "!no<T>", "x && no<T>", "no<T> && x", "x || yes<T>", "x && yes<T>",
    "sizeof(T) == 4", "no<T> || x < 9",
]  # fmt: skip


def statement(rng, function, depth):
    """One statement, with each call on a line of its own."""

    def inner():
        return "\n".join(statement(rng, function, depth + 1) for _ in range(rng.randint(1, 2)))

    callees = ["on_host(x)", "on_host_in_c(x)", "item{x}.on_host()", "sqrtf(x)", "abs(x)"]
    if function > 0:
        callees += [f"f{rng.randrange(function)}(x)" for _ in range(4)]
    call = rng.choice(callees)
    condition = rng.choice(CONDITIONS)
    forms = [
        lambda: f"x += {call};",
        lambda: f"x += ({condition}) ? {call} : 1;",
        lambda: f"x += ({condition}) && {call};",
        lambda: f"if ({condition}) return x;",
        lambda: f"if ({condition}) {{\n{inner()}\n}} else {{\n{inner()}\n}}",
        lambda: f"for (int i = 0; ({condition}) && i < x; ++i) {{\n{inner()}\n}}",
        lambda: f"do {{\nif ({condition}) break;\n{inner()}\n}} while (x < 0);",
        lambda: (
            f"{{ goto label{(label := rng.getrandbits(32))};\nwhile (({condition}) && x < 9) {{\n"
            f"{inner()}\nlabel{label}: ++x;\n}} }}"
        ),
        lambda: (
            f"switch ({rng.choice(['x', 'sizeof(T)'])}) {{\ncase 1:\n{inner()}\nbreak;\n"
            f"case {rng.choice([2, 4])}:\n{inner()}\n{rng.choice(['break;', ''])}\n"
            f"default:\n{inner()}\n}}"
        ),
    ]
    return rng.choice(forms if depth < 2 else forms[:4])()


def program(rng):
    lines = [
        "#include <cstdlib>",
        "template <class T> constexpr bool yes = true;",
        "template <class T> constexpr bool no = false;",
        "SIDE int on_host(int);",
        'extern "C" SIDE int on_host_in_c(int);',
        "struct item { int n; SIDE int on_host() const; };",
    ]
    for i in range(FUNCTIONS):
        body = "\n".join(statement(rng, i, 0) for _ in range(2))
        lines.append(f"template <class T> __host__ __device__ T f{i}(T x) {{\n{body}\nreturn x; }}")
    for i in range(FUNCTIONS):
        if rng.random() < 0.3:
            lines.append(f"__global__ void kernel{i}(int* x) {{ *x = f{i}(*x); }}")
        else:
            lines.append(f"int host{i}(int x) {{ return f{i}(x); }}")
    return "\n".join(lines)


def calls_in(body):
    """Each callee with its line. It follows branches, as -G keeps blocks that nothing enters."""
    for predicate, value in re.findall(r"mov\.pred\s+(%p\d+), (0|-1);", body):
        if body.count(f"{predicate},") == 1:
            taken = r"bra\1" if value == "-1" else ""
            body = re.sub(rf"@{predicate} bra(\s+\S+)", taken, body)
    code = re.findall(
        r"^(\$L\w+):|\.loc\s+\d+ (\d+)|(@!?%p\d+\s+)?bra(?:\.uni)?\s+(\$L\w+)|\b(ret);"
        r"|\bcall(?:\.uni)?\s+(?:\(\w+\),\s*)?(%?\w+)",
        body,
        re.MULTILINE,
    )
    labels = {step[0]: i for i, step in enumerate(code) if step[0]}
    lines = list(accumulate((int(step[1] or 0) for step in code), lambda old, new: new or old))
    seen, todo = set(), [0]
    while todo:
        i = todo.pop()
        if i in seen or i == len(code):
            continue
        seen.add(i)
        _, _, condition, target, returns, callee = code[i]
        if callee:
            yield callee, lines[i]
        if target:
            todo.append(labels[target])
        if not returns and (condition or not target):
            todo.append(i + 1)


def functions_in(ptx):
    """The kind, the name and the body of each."""
    head = r"\.(entry|func)\s+(?:\([^)]*\)\s*)?(\w+)\([^)]*\)\s*(?:\.noreturn\s*)?\{\n(.*?)\n\}"
    return re.findall(head, ptx, re.DOTALL)


def lines_of_host_calls(ptx):
    functions = functions_in(ptx)
    bodies = {name: body for _, name, body in functions}
    todo = [name for kind, name, _ in functions if kind == "entry"]
    lines = set()
    while todo:
        for callee, line in calls_in(bodies.pop(todo.pop(), "")):
            if "on_host" in callee:
                lines.add(line)
            else:
                todo.append(callee)
    return lines


def warnings(audit, nvcc, source, *flags):
    command = [audit, "--warn-only", *nvcc, "-w", "-ptx", str(source), *flags]
    return subprocess.run(command, check=True, capture_output=True, text=True).stderr


def read_ptx(source):
    return source.with_suffix(".ptx").read_text()


def check_program(seed, audit, nvcc):
    source = Path(f"random{seed}.cu")
    source.write_text(program(random.Random(seed)))
    output = warnings(audit, nvcc, source, "-G", "-DSIDE=")
    reported = {int(line) for line in re.findall(r":(\d+): warning: device code calls", output)}
    assert "on_host" not in re.sub(r"(?m)^\.b8.*", "", read_ptx(source))

    subprocess.run([*nvcc, "-w", "-G", "-ptx", str(source), "-DSIDE=__device__"], check=True)
    dropped = lines_of_host_calls(read_ptx(source))
    print(f"seed {seed}: {len(dropped)} dropped calls")
    assert dropped, "the PTX shows no such call"
    assert reported == dropped, f"missed {dropped - reported}, false positives {reported - dropped}"


if __name__ == "__main__":
    for each_seed in range(int(sys.argv[1])):
        check_program(each_seed, sys.argv[2], sys.argv[3:])
