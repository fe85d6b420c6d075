"""Random positions against the exhaustive solver, with bounds checks on in the kernel.

Usage: python benchmarks/soundness.py POSITIONS [PROCESSES [SEED]] [--goals]

With --goals it asks random compound goals, and otherwise the exact predicates.
The processes share one new library. They run a copy of miai, whose kernel is compiled again.
"""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from copying import Change, changed_copy

SIZES = (5, 6, 6, 7, 7, 7, 8, 8, 8) * 5 + (9, 9, 9, 9, 10, 10, 11)
GOAL_SIZES = (5, 6, 6, 7, 7, 7, 8)
GOALS = [option for option in sys.argv if option == "--goals"]
BOUNDS_CHECKS = Change("graphboard/kernel/_compiled.pyx", "boundscheck=False", "boundscheck=True")


def sweep(positions: int, seed: int, library: str) -> None:
    from goal_sweeping import GoalSweep
    from sweeping import Sweep

    if GOALS:
        run = GoalSweep(Random(seed), library, GOAL_SIZES)
    else:
        run = Sweep(Random(seed), library, SIZES, positions=300)
    sys.unraisablehook = lambda error: run.faults.append(f"{error.exc_value!r} in {error.object}")
    while run.counts["positions"] < positions and len(run.faults) < 20:
        known = len(run.faults)
        run.round()
        sys.stderr.writelines(f"{fault}\n" for fault in run.faults[known:])
    print(json.dumps([run.counts, run.faults]))


def main(positions: int, processes: int = 1, seed: int = 0) -> bool:
    with TemporaryDirectory() as folder:
        setting = changed_copy(Path(folder), [BOUNDS_CHECKS])
        command = [sys.executable, __file__, "--sweep", str(-(-positions // processes))]
        children = [
            subprocess.Popen(
                [*command, str(seed + i), f"{folder}/library", *GOALS],
                env=setting,
                stdout=subprocess.PIPE,
            )
            for i in range(processes)
        ]
        results = [json.loads(child.communicate()[0]) for child in children]
    counts = sum((Counter(counts) for counts, _ in results), Counter())
    faults = [fault for _, found in results for fault in found]
    figures = ", ".join(f"{count:,} {name}" for name, count in sorted(counts.items()))
    print(f"| Soundness | {figures}; {len(faults)} faults |")
    return bool(faults)


if __name__ == "__main__":
    if sys.argv[1] == "--sweep":
        sweep(int(sys.argv[2]), int(sys.argv[3]), sys.argv[4])
    else:
        sys.exit(main(*(int(word) for word in sys.argv[1:] if word not in GOALS)))
