"""A seeded slice of what benchmarks/soundness.py runs by the million."""

from random import Random

from sweeping import Sweep


def test_proved_answers_agree_with_the_oracle_and_the_checker():
    sweep = Sweep(Random(1), check_every=5)
    for _ in range(25):
        sweep.tiny_graph(most=100)
        sweep.walled_graph(most=40)
        sweep.larger_board()
    assert sweep.faults == []
    assert min(sweep.counts[name] for name in ("proved", "decided by the oracle")) > 500
    assert sweep.counts["replayed"] > 100
