"""The speed table: the field's fused operations beside sgemm and, if one is given, a PyTorch yardstick."""

import argparse
import json
import statistics
import sys
from typing import Any

from program import BUILD, output_of

# The matrix products of each operation at the published size, per point. A meta-learning step is counted as 21.4
# decodes, which is what it takes when the first inner step is shared by the batch.
DECODE_FLOPS = 2 * 2 * 128 * 128
FLOPS = {"decode": DECODE_FLOPS, "step": 3 * DECODE_FLOPS, "meta_step": 21.4 * DECODE_FLOPS}


def median(reports: list[Any], operation: str, size: str, key: str = "points_per_s") -> float:
    return float(statistics.median(report[operation][size][key] for report in reports))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--yardstick", help="a script that prints the same JSON as bench_kernels")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--device", choices=("cpu", "cuda"), default="cpu")
    parser.add_argument("--program", default=BUILD / "bin/bench_kernels")
    args = parser.parse_args()
    # A GPU's calls are so short that both sides need more of them.
    flags = ("--device", "cuda", "--repeats", 51) if args.device == "cuda" else ()
    ours, theirs = [], []
    for _ in range(args.rounds):  # in turns, so that a slow spell of the machine slows both
        ours.append(json.loads(output_of(args.program, args.device)))
        if args.yardstick:
            theirs.append(json.loads(output_of(sys.executable, args.yardstick, *flags)))

    sgemm = statistics.median(report["sgemm_gflops"] for report in ours + theirs)
    print(f"sgemm: {sgemm:.0f} GFLOP/s\n")
    print("| Operation | Samples x points | Points/s | Share of sgemm | PyTorch | Ratio |\n|---|---|---|---|---|---|")
    for operation in (*FLOPS, "normal_equations"):
        for size, keys in ours[0][operation].items():
            peer = median(theirs, operation, size) if theirs and operation in FLOPS else None
            for key in keys:
                rate = median(ours, operation, size, key)
                share = f"{rate * FLOPS[operation] / sgemm / 1e9:.0%}" if operation in FLOPS else "-"
                beside = f"{peer:,.0f} | {rate / peer:.2f}" if peer else "- | -"
                name = f"{operation}, replayed" if key.startswith("replayed") else operation
                print(f"| {name} | {size} | {rate:,.0f} | {share} | {beside} |")
    if args.device == "cpu":
        peak = json.loads(output_of(args.program, "memory"))["peak_megabytes"]
        print(f"\nPeak memory of the process over a meta-learning step at 64 x 4,096 points: {peak:.0f} MB")


if __name__ == "__main__":
    main()
