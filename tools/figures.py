#!/usr/bin/env python3
"""Prints the tables of docs/figures.md that `lamplight bench --suite` does not."""

import argparse
import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Result = dict[str, Any]

FULL_HD = "--size 1920x1080"
# Eyes on the path `approach`, by their distance from its pane.
APPROACH_EYES = {
    792: "25.375,204.7,757.83",
    396: "25.375,108.7,373.83",
    198: "25.375,60.7,181.83",
    50: "25.375,28.1,37.83",
}


@dataclass
class Program:
    binary: Path
    folder: Path
    options: list[str]

    def run(self, command: str, output: Path) -> None:
        print(f"lamplight {command}", file=sys.stderr)
        words = [str(self.binary), *command.split(), "-o", str(output), *self.options]
        done = subprocess.run(words, capture_output=True, text=True)
        if done.returncode != 0:
            sys.exit(done.stderr)

    def report(self, name: str, command: str) -> Result:
        self.run(command, self.folder / name)
        report: Result = json.loads((self.folder / name / "report.json").read_bytes())
        return report


def table(title: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    def line(cells: Iterable[object]) -> str:
        texts = (f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells)
        return f"| {' | '.join(texts)} |"

    lines = [line(headings), "|---" * len(headings) + "|", *map(line, rows)]
    print(f"\n### {title}\n", *lines, sep="\n", flush=True)


def ray_budget(program: Program) -> None:
    sweep = "--sweep ray-budget=0.5,1,2 --flip-samples 1"
    command = f"bench street --shot facade --modes hybrid {FULL_HD} {sweep} --warmup 150"
    results = program.report("budget", command)["results"]
    times = ((r["sweep_value"], r["passes"]["traced"]) for r in results)
    rows = ([budget, traced["p50"], traced["p99"]] for budget, traced in times)
    table("Ray budget on `facade`, ms", ["Budget", "`traced` p50", "p99"], rows)


def start(program: Program) -> None:
    def seconds() -> float:
        began = time.perf_counter()
        program.run(f"render city {FULL_HD} --samples 1", program.folder / "first.png")
        return time.perf_counter() - began

    # The first run fills the caches.
    seconds()
    table("From start to a saved picture of `city`", ["Seconds"], [[seconds()]])


def hand_over(program: Program) -> None:
    against = "--modes hybrid --against traced"
    rows = []
    for metres, eye in APPROACH_EYES.items():
        view = f"--eye {eye} --target 25.375,12.7,-10.17 --time 21:00"
        command = f"compare street {against} {view} {FULL_HD} --samples 256"
        still = program.report(f"from-{metres}", command)["results"][0]
        errors = (f"{still['room_errors'][rank]:.1%}" for rank in ["p50", "p95", "max"])
        flat = f"{still['tier_share']['flat']:.0%}"
        rows.append([metres, flat, f"{still['luminance_ratio']:.3f}", *errors])
    headings = ["Metres", "Flat", "All windows", "Median room", "95th percentile", "Worst room"]
    table("Luminance against `traced` in stills along `approach`", headings, rows)


def approach(program: Program) -> None:
    command = "compare street --modes hybrid --against traced --path approach --warmup 16"
    path = program.report("approach", command)["results"][0]
    rows = []
    for tier in path["by_tier"]:
        figures = [tier["mean_flip_windows"], *tier["luminance_ratio_range"]]
        rows.append([tier["tier"], tier["frames"], *(f"{figure:.3f}" for figure in figures)])
    title = f"`approach`: window FLIP steps by at most {path['largest_step']['flip']:.4f}"
    table(title, ["Tier", "Frames", "Window FLIP", "Least luminance", "Most"], rows)


PARTS: dict[str, Callable[[Program], None]] = {
    part.__name__.replace("_", "-"): part for part in [ray_budget, start, hand_over, approach]
}


def main() -> None:
    target = Path(__file__).resolve().parent.parent / "target"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=PARTS, help="one part; may be repeated")
    parser.add_argument("--binary", type=Path, default=target / "release" / "lamplight")
    parser.add_argument("--output", type=Path, default=target / "figures", help="for the reports")
    parser.add_argument("--device", help="its name or index")
    arguments = parser.parse_args()
    if not arguments.binary.is_file():
        parser.error(f"there is no {arguments.binary}; run `cargo build --release`")
    options = ["--device", arguments.device] if arguments.device else []
    program = Program(arguments.binary.resolve(), arguments.output, options)
    origin = program.report(
        "device", "bench street --shot street --modes hybrid --frames 1 --spin-up 0"
    )
    software = ", a software driver" if origin["software"] else ""
    print(f"{origin['device']}{software}, {origin['driver']}, `{origin['backend']}` back end")
    for part in arguments.only or PARTS:
        PARTS[part](program)


if __name__ == "__main__":
    main()
