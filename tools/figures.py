#!/usr/bin/env python3
"""Runs the benchmarks and comparisons of docs/figures.md on this machine, and prints its tables."""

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
MODES = ["hybrid", "traced", "parallax", "dual", "classic"]
# Each feature, and the shot that shows most of it.
FEATURES = {
    "sun": "sunlit",
    "see-through": "corner",
    "reflections": "close",
    "spill": "night",
    "motion": "night",
}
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
    frames: int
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

    def bench(self, name: str, command: str, modes: Sequence[str] = ("hybrid",)) -> list[Result]:
        size = "" if "--size" in command else FULL_HD
        frames = "" if "--path" in command else f"--frames {self.frames}"
        command = f"bench {command} --modes {','.join(modes)} {size} {frames}"
        results: list[Result] = self.report(name, command)["results"]
        return results


def table(title: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    def line(cells: Iterable[object]) -> str:
        texts = (f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells)
        return f"| {' | '.join(texts)} |"

    lines = [line(headings), "|---" * len(headings) + "|", *map(line, rows)]
    print(f"\n### {title}\n", *lines, sep="\n", flush=True)


def median(result: Result, field: str = "gpu_ms") -> float:
    return float(result[field]["p50"])


def pass_ms(result: Result, name: str) -> float:
    return median(result["passes"], name) if name in result["passes"] else 0.0


def frames(program: Program) -> None:
    results = program.bench("street", "street", MODES)
    results += program.bench("skyline", "city --shot skyline", MODES)
    shots = list(dict.fromkeys(result["shot"] for result in results))
    by_case = {(result["shot"], result["mode"]): result for result in results}
    for title, field in [("Whole frame, ms", "gpu_ms"), ("`interior_ms`", "interior_ms")]:
        rows = ([s, *(f"{median(by_case[s, mode], field):.3f}" for mode in MODES)] for s in shots)
        table(title, ["Shot", *MODES], rows)
    hybrid = [by_case[shot, "hybrid"] for shot in shots]
    passes = dict.fromkeys(name for result in hybrid for name in result["passes"])
    by_pass = ([name, *(pass_ms(result, name) for result in hybrid)] for name in passes)
    table("Passes of `hybrid`, ms", ["Pass", *shots], by_pass)

    large = program.bench("street-4k", "street --size 3840x2160")
    large += program.bench("skyline-4k", "city --shot skyline --size 3840x2160")
    table("`hybrid` at 3840x2160, ms", shots, [[median(result) for result in large]])


def features(program: Program) -> None:
    plain = program.bench(
        "plain", "street --shot close --without sun,reflections,motion", ["traced"]
    )
    table("`close`, traced, plain", ["`interior_ms`"], [[median(plain[0], "interior_ms")]])
    shots = set(FEATURES.values())
    whole = {shot: program.bench(f"with-{shot}", f"street --shot {shot}")[0] for shot in shots}
    rows = []
    for feature, shot in FEATURES.items():
        off = program.bench(f"without-{feature}", f"street --shot {shot} --without {feature}")[0]
        times = [median(whole[shot]), median(off)]
        rows.append([feature, shot, *times, times[0] - times[1]])
    table("Features, ms", ["Feature", "Shot", "On", "Off", "Cost"], rows)

    rows = []
    for budget in ["0.5", "1", "2"]:
        command = f"street --shot facade --ray-budget {budget} --warmup 150"
        result = program.bench(f"budget-{budget}", command)[0]
        rows.append([budget, median(result["passes"], "traced"), result["passes"]["traced"]["p99"]])
    table("Ray budget on `facade`, ms", ["Budget", "`traced` p50", "p99"], rows)


def scale(program: Program) -> None:
    results = program.bench("blocks", "city --shot avenue --sweep blocks=5,49 --flip-samples 1")
    rows = ([r["windows"], median(r), round(r["gpu_memory_mib"])] for r in results)
    table("The same street in two cities", ["Windows", "Frame, ms", "GPU memory, MiB"], rows)

    drive = program.bench("drive", "city --path drive")[0]
    times = [drive[field][rank] for field in ["gpu_ms", "cpu_ms"] for rank in ["p50", "p99"]]
    headings = ["GPU p50", "GPU p99", "CPU p50", "CPU p99", "`cells_missing`", "GPU memory, MiB"]
    table(
        "`drive`, ms", headings, [[*times, drive["cells_missing"], round(drive["gpu_memory_mib"])]]
    )

    start = time.perf_counter()
    program.run(f"render city {FULL_HD} --samples 1", program.folder / "first.png")
    table("From start to a saved picture of `city`", ["Seconds"], [[time.perf_counter() - start]])


def back_ends(program: Program) -> None:
    usual = program.bench("usual", "street")
    compute = program.bench("compute", "street --backend compute")
    pairs = zip(usual, compute, strict=True)
    rows = (
        [a["shot"], *(median(r, f) for f in ["gpu_ms", "interior_ms"] for r in (a, b))]
        for a, b in pairs
    )
    table(
        "Back ends, ms",
        ["Shot", "Frame", "with `compute`", "`interior_ms`", "with `compute`"],
        rows,
    )


def hand_over(program: Program) -> None:
    against = "--modes hybrid --against traced"
    results = program.report("compare-street", f"compare street {against} {FULL_HD}")["results"]
    results += program.report("compare-city", f"compare city --shot skyline {against} {FULL_HD}")[
        "results"
    ]
    flips = [f"{result['flip_windows']:.4f}" for result in results]
    table("Window FLIP, `hybrid` against `traced`", [r["shot"] for r in results], [flips])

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
    part.__name__.replace("_", "-"): part
    for part in [frames, features, scale, back_ends, hand_over, approach]
}


def main() -> None:
    target = Path(__file__).resolve().parent.parent / "target"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=PARTS, help="one part; may be repeated")
    parser.add_argument("--binary", type=Path, default=target / "release" / "lamplight")
    parser.add_argument("--output", type=Path, default=target / "figures", help="for the reports")
    parser.add_argument("--frames", type=int, default=40, help="timed in each run of a shot")
    parser.add_argument("--device", help="its name or index")
    arguments = parser.parse_args()
    if not arguments.binary.is_file():
        parser.error(f"there is no {arguments.binary}; run `cargo build --release`")
    options = ["--device", arguments.device] if arguments.device else []
    program = Program(arguments.binary.resolve(), arguments.output, arguments.frames, options)
    # This also fills the caches.
    origin = program.report(
        "device", "bench street --shot street --modes hybrid --frames 1 --spin-up 0"
    )
    software = ", a software driver" if origin["software"] else ""
    print(f"{origin['device']}{software}, {origin['driver']}, `{origin['backend']}` back end")
    for part in arguments.only or PARTS:
        PARTS[part](program)


if __name__ == "__main__":
    main()
