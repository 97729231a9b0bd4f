"""Sends pointers of known origin through random structs, copies, calls, branches and files.

Usage: random_addresses.py <seed> <cases> <hstdev-audit> <nvcc and its arguments>...

Each case has a pointer that is used in the end, and beside it a decoy into the other side's memory.
No legal case may have a finding. A faulty one must have one unless a step of it is listed as
missed, and those that do must be 85% of all.
"""

import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import pointer_steps as parts

LEAST_SHARE = 0.85


def spelled(template, index):
    names = {"p": f"p{index}", "q": f"p{index + 1}", "d": "decoy", "x": f"x{index}"}
    return re.sub(r"\$(\w)", lambda name: names.get(name[1], f"y{index}"), template)


def random_case(chance, is_faulty):
    """Its first statement, and its steps."""
    on_gpu = chance.random() < 0.75
    host, device = chance.choice(parts.HOST), "on_device(answer)"
    right, wrong = (device, host) if on_gpu else (host, device)
    right = chance.choice([right, right, "pinned()"])
    used, decoy = (wrong, right) if is_faulty else (right, wrong)
    kinds = [parts.WITHIN_A_FILE, parts.ACROSS_FILES, parts.PAST_BRANCHES]
    kinds += [] if is_faulty else [parts.WITHIN_A_FILE, parts.UNDECIDED]
    steps = [chance.choice(kind) for kind in chance.choices(kinds, k=chance.randint(1, 4))]
    if on_gpu:
        steps.append(chance.choice(parts.ON_GPU) + " return has_answer(out);")
    else:
        steps.append(chance.choice(parts.ON_HOST))
    return f"ptr p0 = {used}, decoy = {decoy};", steps


def function_of(number, case):
    """One line, so that a finding's line tells its case."""
    start, steps = case
    body = " ".join(spelled(step, index) for index, step in enumerate(steps))
    return (
        f"bool case_{number}() {{ int local = answer; std::vector<int> values(1, answer); "
        f"static int a_static = answer; int* out = output(); {start} {body} }}"
    )


def program(cases):
    """Its files by their names. Case n stands on line n + 1 of cases.cu."""
    names = ", ".join(f"case_{n}" for n in range(len(cases)))
    lines = [function_of(n, case) for n, case in enumerate(cases)]
    lines.append(f"int main() {{ return run_cases({{{names}}}); }}\n")
    return {
        "host.cpp": parts.HOST_FILE,
        "kernels.cu": parts.KERNEL_FILE,
        "main.cu": parts.BEFORE_THE_CASES + '#line 1 "cases.cu"\n' + "\n".join(lines),
    }


def cases_with_findings(files, audit, nvcc):
    options = ["--extended-lambda", "-w", f"-I{Path(__file__).parent / 'checks'}"]
    commands = [["-c", name, "-o", f"{name}.o"] for name in files]
    commands.append([f"{name}.o" for name in files])
    said = ""
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).write_text(parts.HEADER + text)
        for each in commands:
            command = [audit, "--warn-only", *nvcc, *options, *each]
            ran = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
            said += ran.stderr
            if ran.returncode != 0:
                sys.exit(said)
    findings = re.findall(r"^(.*):(\d+): warning: .*\]$", said, re.MULTILINE)
    if "budget" in said or any(not file.endswith("cases.cu") for file, _ in findings):
        sys.exit(said)
    return {int(line) - 1 for _, line in findings}


def missed_steps(nvcc):
    dry_run = [*nvcc, "--dryrun", "-c", "any.cu"]
    is_clang = (
        "--clang" in subprocess.run(dry_run, capture_output=True, text=True, check=True).stderr
    )
    return parts.MISSED_WITH_CLANG if is_clang else parts.MISSED_WITH_GCC


def main():
    seed, count, audit, *nvcc = sys.argv[1:]
    chance = random.Random(int(seed))
    cases = [random_case(chance, n % 2 == 1) for n in range(int(count))]
    faulty = set(range(1, len(cases), 2))
    missed = missed_steps(nvcc)
    expected = {n for n in faulty if not any(part in " ".join(cases[n][1]) for part in missed)}
    found = cases_with_findings(program(cases), audit, nvcc)

    for n in sorted(found ^ expected):
        kind = "A miss" if n in expected else "Newly found" if n in faulty else "A false positive"
        print(f"{kind}: {function_of(n, cases[n])}")
    caught = len(found & faulty)
    print(
        f"{caught} of {len(faulty)} faulty cases are found, and {len(found - faulty)} legal ones."
    )
    sys.exit(0 if found == expected and caught >= LEAST_SHARE * len(faulty) else 1)


if __name__ == "__main__":
    main()
