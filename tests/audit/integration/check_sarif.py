"""Compares the SARIF files of the case `sarif` in report.sh."""

import json
import sys
from pathlib import Path


def run_in(file):
    (run,) = json.loads(Path(file).read_text(encoding="utf-8"))["runs"]
    return run


def line_of(location):
    return location["physicalLocation"]["region"]["startLine"]


def flow_of(result):
    steps = result["codeFlows"][0]["threadFlows"][0]["locations"]
    return [line_of(step["location"]) for step in steps]


def fingerprints(results):
    return sorted(each["partialFingerprints"]["hstdevEntry/v1"] for each in results)


before, everything, after = map(run_in, sys.argv[1:])
rules = after["tool"]["driver"]["rules"]
for result in everything["results"] + after["results"]:
    assert rules[result["ruleIndex"]]["id"] == result["ruleId"]
    artifact = result["locations"][0]["physicalLocation"]["artifactLocation"]
    assert artifact["uri"] == "source/a%20b%25%231%20%C3%A9.cuh", artifact
    assert artifact["uriBaseId"] in after["originalUriBaseIds"]

# What the baseline lists is left out, and a fingerprint outlasts moved lines.
(new,) = after["results"]
old = [each for each in everything["results"] if each != new]
assert fingerprints(old) == fingerprints(before["results"])
assert len(set(fingerprints(everything["results"]))) == 3

# The call is in the C++ library, and is shown at the project's line that leads there.
assert line_of(new["locations"][0]) == 9
call, address = old
assert flow_of(call) == [14, 7, 5], flow_of(call)
assert flow_of(address) == [14, 14, 7], flow_of(address)
assert r"'row::operator\[\](int) const'" in call["message"]["text"]

(invocation,) = after["invocations"]
assert invocation["executionSuccessful"]
cut, unaudited = (each["message"]["text"] for each in invocation["toolExecutionNotifications"])
assert "cut.o was not analysed" in cut and "good.o was not analysed" in unaudited
