#!/usr/bin/env python3
"""Fails if a test was skipped for want of anything but a GPU or a stated version.

Usage: skips.py <CTest's JUnit file>
"""

import re
import sys
from xml.etree import ElementTree

NO_GPU = r"No GPU: |GPU half left out|CUDA driver version is insufficient|no CUDA-capable device"
OTHER_VERSION = r"it needs (an |another )?(nvcc|CCCL|GCC) (before |than )?\d"


def main(path: str) -> int:
    tests = list(ElementTree.parse(path).iter("testcase"))
    if not tests:
        sys.exit(f"{path} has no test")
    status = 0
    for test in tests:
        said = test.findtext("system-out", "")
        if test.get("status") != "run" and not re.search(f"{NO_GPU}|{OTHER_VERSION}", said):
            print(f"{test.get('name')} must not be skipped: {said.strip()}", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
