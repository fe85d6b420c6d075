"""Put each fault that miai has had back in, and see how soon the sweep finds it.

Usage: python benchmarks/mutants.py POSITIONS [NAME...]

The first row has no fault, and shows that what the others find is theirs.
"""

import subprocess
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from copying import Change, changed_copy
from measuring import report
from soundness import SIZES

LIFE = "rules/exact/life.pl"
MUTANTS = {
    "no fault": [],
    "a ko for seki is life": [
        Change(
            LIFE,
            "    ->  wins_second(Fight, Owner),\n",
            "    ,   opponent(Owner, Foe), reading(Fight, Foe, ko(Owner), _)\n    ->  true\n"
            "    ;   Fight = life(_, Owner, _, _, _)\n    ->  wins_second(Fight, Owner),\n",
        )
    ],
    "a life that bears only so many threats is a seki": [
        Change(LIFE, "wins_first(Stricter, Attacker)", "\\+ wins_second(Stricter, Owner)"),
        Change(
            "bridge/query/searching.py",
            '"ko" if reading.outcome.is_ko',
            '"ko" if reading.outcome.is_ko or "live" in problem.fight and reading.proof.flags & 1',
        ),
    ],
    "a snapback is a ladder": [
        Change(
            "rules/exact/capture.pl", "liberties(Last, 2), liberty(Last, Move)", "fail, Move = a"
        )
    ],
    "a guess is proved": [
        Change("rules/miai.pl", "'/exact/', '/internal/'", "'/exact/', '/internal/', '/judged/'")
    ],
    "tables ignore the position": [
        Change(
            "bridge/query/tabling.pl",
            "(miai_evidence:circumstances(Key), miai_t",
            "(Key = k, miai_t",
        )
    ],
    "an anonymous move counts once": [
        Change(
            "bridge/query/goals.pl",
            "encloses(once(Goal),",
            "encloses(aggregate_all(A, G, N), G, aggregate_all(A, H, N), H).\nencloses(once(Goal),",
        )
    ],
    "a lens misses a capture beside it": [
        Change(
            "graphboard/kernel/prolog/evidence.py",
            "self.points.add(self._nearest_liberty(stone))",
            "0",
        )
    ],
    "clpfd replaces chain/2": [
        Change("bridge/query/overrides.pl", "abolish(Module:Predicate)", "true")
    ],
    "a mistyped pattern is a no": [
        Change("rules/exact/patterns.pl", "\\+ pattern_name(Name),", "fail,")
    ],
    "halt fails": [
        Change("bridge/prolog/crossing.pl", "miai_budget:stop('it called halt')", "fail")
    ],
    "half of a ko counts liberties on a tiny board": [
        Change(
            "bridge/library/readings.py",
            "any(proof.escape for proof in reading.proofs)",
            "reading.proof.escape",
        )
    ],
    "a seki that rests on ko threats is life": [
        Change(
            "bridge/library/readings.py",
            "any(proof.flags & Flag.WAITS",
            "any(proof.flags == Flag.WAITS",
        )
    ],
    "a pattern of a death leaves out its room": [
        Change("graphboard/search/patterns.py", "lens |= _rooms(", "_rooms(")
    ],
    "a pattern answers for a stone that has left its chain": [
        Change("graphboard/search/recent.py", " or reading.question[:2] != question[:2]", "")
    ],
    "a retake that was skipped is one that was banned": [
        Change(
            "graphboard/kernel/search/search.py",
            "elif self.tree.role[edge] & SKIPPED:",
            "elif self.tree.role[edge] & SKIPPED and self.tree.move[edge] != self.goban.ko():",
        )
    ],
}


def sweep(positions: int, library: str) -> None:
    from sweeping import Sweep

    run = Sweep(Random(0), library, SIZES)
    while run.counts["positions"] < positions and not run.faults:
        run.round()
    found = run.faults[0].partition("\n")[0][:120] if run.faults else "NOT FOUND"
    print(f"{run.counts['positions']:,} positions: {found}")


def main(positions: str, *names: str) -> None:
    for name, changes in MUTANTS.items():
        if not names or any(part in name for part in names):
            with TemporaryDirectory() as folder:
                setting = changed_copy(Path(folder), changes)
                command = [sys.executable, __file__, "--sweep", positions, f"{folder}/library"]
                done = subprocess.run(command, env=setting, stdout=subprocess.PIPE, text=True)
                report(name.capitalize(), done.stdout.strip())


if __name__ == "__main__":
    if sys.argv[1] == "--sweep":
        sweep(int(sys.argv[2]), sys.argv[3])
    else:
        main(*sys.argv[1:])
