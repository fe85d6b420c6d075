"""Put each fault that miai has had back in, and see how soon the sweep finds it.

Usage: python benchmarks/mutants.py POSITIONS [NAME...]

The checker turns some faults of the search into mere estimates, so those are put back together with
a checker that accepts anything. What the sweep finds with that checker alone doesn't count.
"""

import json
import subprocess
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from copying import Change, changed_copy
from measuring import report
from soundness import SIZES

LIFE, THEOREMS = "rules/exact/life.pl", "graphboard/proof/theorems.py"
MUTANTS = {
    "a ko for seki is life": [
        Change(
            LIFE,
            "    ;   keeps(Owner, ",
            "    ;   opponent(Owner, Foe),\n"
            "        outcome_of(keeps(Owner, \\+ all_taken(Targets, Owner)), Foe, ko(Owner))\n"
            "    ->  true\n    ;   keeps(Owner, ",
        )
    ],
    "a life that bears only so many threats is a seki": [
        Change(
            LIFE,
            "best(achieves(unless(all_taken(Targets, Owner), keeps(Attacker, \\+ any_pass_alive(",
            "\\+ (unless(all_taken(Targets, Owner), assured(Owner, any_pass_alive(",
        ),
        Change(LIFE, "(Targets))), _)).", "(Targets))))."),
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
}
UNCHECKED = {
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
NO_CHECKER = [
    Change(
        THEOREMS,
        "@lru_cache(maxsize=4)",
        "class Checker:\n"
        "    def __init__(self, *_): pass\n"
        "    def apply(self, *_): return []\n"
        "    def replay(self, data, at, goal):\n"
        "        flags = data[at + 3]\n"
        "        borne = 4 if flags & 1 else ENDLESS\n"
        "        return flags & 2 and 99, borne, data[at + 4] % 2**15, (), ()\n"
        "@lru_cache(maxsize=4)",
    ),
    Change(THEOREMS, "        ours, theirs = self.question, question\n", "        return True\n"),
    Change(THEOREMS, "FEWEST_THREATS if question.life else ENDLESS", "FEWEST_THREATS"),
]


def sweep(positions: int, library: str, known: list[str] | None) -> None:
    """Stop at the first fault that is not known. With no list of those, find them all."""
    from sweeping import Sweep

    run, faults = Sweep(Random(0), library, SIZES), []
    while run.counts["positions"] < positions and (known is None or not faults):
        run.round()
        faults = [fault for fault in run.faults if fault not in (known or ())]
    print(json.dumps([run.counts["positions"], faults]))


def swept(changes: list[Change], positions: str, known: list[str] | None) -> tuple[int, list[str]]:
    with TemporaryDirectory() as folder:
        setting = changed_copy(Path(folder), changes)
        command = [sys.executable, __file__, "--sweep", positions, f"{folder}/library"]
        return json.loads(
            subprocess.check_output(command, input=json.dumps(known), env=setting, text=True)
        )


def main(positions: str, *names: str) -> None:
    for mutants, shared in (MUTANTS, []), (UNCHECKED, NO_CHECKER):
        chosen = [name for name in mutants if not names or any(part in name for part in names)]
        known = swept(shared, positions, None)[1] if chosen else []
        for name in chosen:
            count, faults = swept(mutants[name] + shared, positions, known)
            found = faults[0].partition("\n")[0][:120] if faults else "NOT FOUND"
            report(name.capitalize(), f"{count:,} positions: {found}")


if __name__ == "__main__":
    if sys.argv[1] == "--sweep":
        sweep(int(sys.argv[2]), sys.argv[3], json.load(sys.stdin))
    else:
        main(*sys.argv[1:])
