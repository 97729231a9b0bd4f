"""Compares two build folders of one project, with and without the audit, when ccache has it all."""

import argparse
import statistics
import subprocess
import time


def seconds_to_rebuild(folder: str, target: str, jobs: int) -> float:
    build = ["cmake", "--build", folder, "--parallel", str(jobs), "--target"]
    subprocess.run([*build, "clean"], check=True, capture_output=True)
    start = time.perf_counter()
    subprocess.run([*build, target], check=True, capture_output=True)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("audited")
    parser.add_argument("plain")
    parser.add_argument("--target", default="all")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=41)
    arguments = parser.parse_args()

    folders = (arguments.audited, arguments.plain)
    samples = [
        [seconds_to_rebuild(folder, arguments.target, arguments.jobs) for folder in folders]
        for _ in range(arguments.rounds + 1)
    ]
    # The first round fills the cache.
    ours, peer = map(statistics.median, zip(*samples[1:], strict=True))
    print("| Audited, seconds | Without the audit | Ratio |\n|---|---|---|")
    print(f"| {ours:.2f} | {peer:.2f} | {ours / peer:.2f} |")


if __name__ == "__main__":
    main()
