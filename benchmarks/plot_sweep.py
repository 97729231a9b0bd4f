"""Plots the sweep.csv that the GPU benchmark writes."""

import argparse
import csv
from pathlib import Path

import matplotlib.pyplot as plt


def size_label(size: int) -> str:
    unit = (size.bit_length() - 1) // 10
    return f"{size >> (10 * unit)} {('B', 'KiB', 'MiB', 'GiB')[unit]}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sweep", type=Path)
    parser.add_argument("image", type=Path)
    parser.add_argument("card", help="the GPU's name, for the title")
    arguments = parser.parse_args()

    with arguments.sweep.open(newline="") as file:
        rows = list(csv.DictReader(file))
    sizes = [int(row.pop("bytes")) for row in rows]
    rates = {name: [float(row[name]) for row in rows] for name in rows[0]}

    figure, (absolute, relative) = plt.subplots(
        2, sharex=True, figsize=(8, 5.5), height_ratios=(2, 1), layout="constrained"
    )
    for (name, values), style in zip(rates.items(), ("o-", "s--", "^:"), strict=True):
        absolute.plot(sizes, values, style, label=name, markersize=4)
    absolute.set(title=f"c = a + b in float, {arguments.card}", ylabel="GB/s")
    absolute.legend()

    ratios = [ours / max(peers) for ours, *peers in zip(*rates.values(), strict=True)]
    relative.axhline(1, color="grey", linewidth=1)
    relative.plot(sizes, ratios, "o-", markersize=4)
    relative.set(xlabel="size of one array", ylabel="hstdev / faster peer", xscale="log")
    relative.set_xticks(sizes[::2], [size_label(size) for size in sizes[::2]])
    relative.minorticks_off()
    for axes in (absolute, relative):
        axes.grid(alpha=0.3)
    figure.savefig(arguments.image, dpi=100)


if __name__ == "__main__":
    main()
