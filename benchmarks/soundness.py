"""Random positions against the oracle and the checker, with bounds checks on in the kernel.

Usage: python benchmarks/soundness.py POSITIONS [PROCESSES [SEED]]

The processes share one new library. The kernel is compiled again, in a folder of its own.
"""

import json
import os
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parent.parent


def build_checked_kernel(folder: Path) -> None:
    shutil.copytree(
        ROOT / "graphboard", folder / "graphboard", ignore=shutil.ignore_patterns("*.so", "*.c")
    )
    source = folder / "graphboard/kernel/_compiled.pyx"
    source.write_text(source.read_text().replace("boundscheck=False", "boundscheck=True"))
    command = [sys.executable, "-m", "Cython.Build.Cythonize", "--inplace", "--quiet", source]
    subprocess.run(command, check=True, capture_output=True, env=os.environ | {"CFLAGS": "-O2"})


def sweep(positions: int, seed: int) -> None:
    import graphboard.kernel._compiled as kernel
    from sweeping import Sweep

    assert not kernel.__file__.startswith(str(ROOT))
    run = Sweep(Random(seed), check_every=10)
    sys.unraisablehook = lambda error: run.faults.append(f"{error.exc_value!r} in {error.object}")
    while run.counts["positions"] < positions and len(run.faults) < 20:
        run.tiny_graph()
        run.walled_graph(most=150)
        for _ in range(10):
            run.larger_board()
    print(json.dumps([run.counts, run.faults]))


def main(positions: int, processes: int = 1, seed: int = 0) -> bool:
    with TemporaryDirectory() as folder:
        build_checked_kernel(Path(folder))
        path = os.pathsep.join([folder, str(ROOT / "tests")])
        setting = os.environ | {"PYTHONPATH": path, "MIAI_LIBRARY": f"{folder}/library.sqlite"}
        command = [sys.executable, __file__, "--sweep", str(-(-positions // processes))]
        children = [
            subprocess.Popen([*command, str(seed + i)], env=setting, stdout=subprocess.PIPE)
            for i in range(processes)
        ]
        results = [json.loads(child.communicate()[0]) for child in children]
    counts = sum((Counter(counts) for counts, _ in results), Counter())
    faults = [fault for _, found in results for fault in found]
    print(*faults, sep="\n", end="\n" * bool(faults))
    figures = ", ".join(f"{count:,} {name}" for name, count in counts.most_common())
    print(f"| Soundness | {figures}; {len(faults)} faults |")
    return bool(faults)


if __name__ == "__main__":
    if sys.argv[1] == "--sweep":
        sweep(*map(int, sys.argv[2:]))
    else:
        sys.exit(main(*map(int, sys.argv[1:])))
