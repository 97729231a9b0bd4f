"""Builds the faulty programs of the manual. Usage: manual.py <project> <hstdev-audit> <nvcc>

A `cuda` block is a program; in it, a line `// name.cu` starts a file other than main.cu. The
`console` block after it has a command, and lines that it must print. With the `diff` block after
that applied to both, the command must succeed and print nothing.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

EXAMPLE = re.compile(
    r"```cuda\n(.*?)```\s+```console\n\$ (.*?)\n(.*?)```.*?```diff\n(.*?)```", re.S
)


def run(program, command):
    with tempfile.TemporaryDirectory() as folder:
        parts = ["main.cu", *re.split(r"^(?=// (\w+\.\w+)$)", program, flags=re.M)]
        for name, text in zip(parts[::2], parts[1::2]):  # noqa: B905, which needs Python 3.10
            Path(folder, name).write_text(text)
        return subprocess.run(
            command,
            shell=True,
            cwd=folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )


def fix(text, diff):
    for old, new in re.findall(r"((?:^-.*\n)+)((?:^\+.*\n)*)", diff, re.M):
        text = text.replace(*(re.sub(r"^.", "", lines, flags=re.M) for lines in (old, new)))
    return text


def holds(program, command, message, diff):
    faulty = run(program, command)
    if (
        not message
        or message not in faulty.stdout
        or bool(faulty.returncode) != ("error:" in message)
    ):
        print(
            f"Expected:\n{message}but got the status {faulty.returncode}, after:\n{faulty.stdout}"
        )
        return False
    fixed = run(fix(program, diff), fix(f"$ {command}\n", diff)[2:])
    if fixed.returncode or fixed.stdout:
        print(f"This fix does not do:\n{diff}{fixed.stdout}")
        return False
    return True


def main(root, audit, nvcc):
    os.environ["PATH"] = f"{audit.parent}:{nvcc.parent}:{os.environ['PATH']}"
    os.environ["CPATH"] = str(root / "include")
    os.environ["NVCC_APPEND_FLAGS"] = "-Wno-deprecated-gpu-targets"
    examples = [
        x
        for page in ("README.md", "docs/audit/checks.md")
        for x in EXAMPLE.findall((root / page).read_text())
    ]
    listed = subprocess.run([audit, "--list-checks"], capture_output=True, text=True, check=True)
    checks = [line.split()[0] for line in listed.stdout.splitlines()]
    unshown = [name for name in checks if not any(f"[{name}]" in x[2] for x in examples)]
    assert checks and not unshown, f"the manual has no program for {unshown}"
    return 0 if all([holds(*example) for example in examples]) else 1


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])))
