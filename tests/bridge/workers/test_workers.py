import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from distributed import Client, LocalCluster
from misbehaving import misbehave, process_id
from samples import EXAMPLES, problem

import miai
from bridge.library.readings import forget_readings
from bridge.workers import ahead
from bridge.workers.spreading import Failure, each
from bridge.workers.wire import Wire
from graphboard.proof.goals import Question
from graphboard.search.effort import Effort

GAME = EXAMPLES / "game.sgf"


def test_a_worker_that_is_lost_costs_one_retry_and_one_failure(tmp_path):
    actions = ["ok"] * 300 + ["die", "ok", "die once", "eat", "ok", "hang", "ok"]
    items = [(action, tmp_path / str(i)) for i, action in enumerate(actions)]
    results = list(each(misbehave, items, workers=2, timeout=0.5))
    reasons = [r.reason.split()[-1] if isinstance(r, Failure) else r for r in results]
    assert reasons == ["ok"] * 300 + ["died", "ok", "die once", "died", "ok", "hung", "ok"]
    assert (tmp_path / "300.tries").read_text() == "xx"


def test_a_small_job_starts_no_worker():
    assert set(each(process_id, range(50))) == {os.getpid()}
    assert os.getpid() not in each(process_id, range(50), workers=2)


def test_positions_travel_as_moves():
    class Pipe(list):
        send_bytes, recv_bytes = list.append, list.pop

    pipe = Pipe()
    sender, receiver = Wire(pipe), Wire(pipe)
    start = miai.load(GAME)
    for position in (
        start,
        start.play("t19"),
        start.undo().undo().edit(black="t19"),
        miai.Position(19),
    ):
        sender.send([position])
        assert position is start or len(pipe[0]) < 100
        assert receiver.receive() == [position]


def timeless(rows):
    return [{key: value for key, value in row.items() if key != "seconds"} for row in rows]


@pytest.fixture
def book(tmp_path):
    path = tmp_path / "book.sgf"
    path.write_text("".join(problem(root=f"AB[{x}i]") for x in "abcdefghi") + "(;GM[2])")
    return path


def test_the_output_does_not_depend_on_the_workers(book):
    alone, together = (timeless(miai.solve(book, workers=n, library=False)) for n in (1, 2))
    assert alone == together and len(alone) == 19


def test_what_workers_learn_reaches_the_library(book, run):
    list(miai.solve(book, workers=2))
    assert json.loads(run("library", "verify", "--json").stdout)["patterns"] > 0


def test_a_batch_of_queries():
    positions = list(next(miai.games(GAME)).positions())[60:80]
    questions = [
        (position, "best(capturable(X, M)), liberties(X, 1)") for position in positions[:3]
    ]
    questions += [(position, "atari(X)") for position in positions]
    results = list(miai.ask_all(questions, workers=2, library=False))
    assert results == list(miai.ask_all(questions, workers=1, library=False))
    assert [result.position for result in results] == [position for position, _ in questions]
    with pytest.raises(miai.QueryError, match="unknown predicate"):
        list(miai.ask_all([(positions[0], "nonsense")] * 2, workers=2))


@pytest.mark.parametrize(
    "goal", ["safe(X)", "together(chain(X, _C), within(1, keeps(_C, \\+ atari(X))))"]
)
def test_a_whole_board_query_shares_its_readings(monkeypatch, goal):
    monkeypatch.setattr("bridge.query.query.WORTH_SHARING", 0)
    shared, together = [], ahead.read_together
    monkeypatch.setattr(
        ahead, "read_together", lambda t, *rest: shared.extend(t) or together(t, *rest)
    )
    results = []
    for workers in (1, 2):
        forget_readings()
        results.append(miai.load(GAME).query(goal, nodes=100_000, workers=workers, library=False))
    assert results[0] == results[1] and len(shared) > 20


def test_a_script_needs_no_main_guard(book, tmp_path):
    (script := tmp_path / "script.py").write_text(
        f"import miai\nprint('start')\nprint(len(list(miai.solve({str(book)!r}, workers=2))))"
    )
    assert subprocess.run([sys.executable, script], capture_output=True).stdout == b"start\n19\n"


def test_find_agrees_with_asking_each_position(tmp_path):
    (rules := tmp_path / "mine.pl").write_text("short(X) :- last_move(X), liberties(X, 2).")
    (game,) = miai.games(GAME)
    for goal in ("short(X)", "atari(X)", "last_move(_M), touches(_M, X), atari(X), captured(X)"):
        results = [position.query(goal, rules=rules) for position in game.positions()]
        expected = [(number, r.answers) for number, r in enumerate(results) if r.answers]
        found = list(miai.find(goal, [GAME, GAME], rules=rules, workers=2))
        assert [(row["move_number"], row["answers"]) for row in found] == expected * 2 != []
    with pytest.raises(miai.QueryError, match="did you mean atari/1"):
        miai.find("ko(_), atary(X)", GAME)


def test_the_flying_corps(library):
    position = miai.Position(13, black="c7 d7 b6 b5 d5", white="c6")
    stone, far = position.board.number("c6"), position.board.number("b5")

    def task(point, owner, nodes):
        return ahead.Task(position, Question(point, point, owner, 2), Effort(nodes), None)

    corps = ahead.FlyingCorps()
    corps.follow(position, [task(stone, 2, 10**6)])
    later = position.play("m12 m11")
    corps.follow(later, [task(stone, 2, 10**6)])
    assert corps._still_stands(task(far, 1, 1))
    deadline = time.monotonic() + 60
    while not corps.deliver(later) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert later.query("captured(c6)", library=False).nodes == 0
    corps.follow(later.play("b4"), [])
    assert not corps._still_stands(task(far, 1, 1))
    corps.close()


def start(tmp_path, *arguments):
    (tmp_path / "slow.pl").write_text("slow :- last_move(_) -> fail ; sleep(0.15).")
    (tmp_path / "games.sgf").write_text("(;SZ[3])" * 30)
    command = ["find", "slow", "games.sgf", "--rules", "slow.pl", "--workers", "2", *arguments]
    return subprocess.Popen(
        [sys.executable, "-m", "miai", *command],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def children(process):
    return Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_run_leaves_no_process_and_resumes(tmp_path, number):
    (tmp_path / "out.jsonl").write_text("finished earlier")
    process, journal = start(tmp_path, "-o", "out.jsonl"), tmp_path / "out.jsonl.journal"
    wait_for(lambda: journal.exists() and journal.read_text().count("\n") > 4)
    workers = children(process)
    process.send_signal(number)
    said = process.communicate()[1]
    wait_for(lambda: not any(map(is_running, workers)))
    assert len(workers) == 2
    assert ("same command again" in said) == (number == signal.SIGINT)
    assert (tmp_path / "out.jsonl").read_text() == "finished earlier"
    assert sorted(os.listdir(tmp_path)) == ["games.sgf", "out.jsonl", journal.name, "slow.pl"]
    journal.write_text(journal.read_text().replace('"proved"', '"from the journal"', 1))
    assert start(tmp_path, "-o", "out.jsonl").wait() == 0
    rows = list(map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines()))
    assert [row["index"] for row in rows] == list(range(30))
    assert rows[0]["certainty"] == "from the journal"


def test_a_closed_pipe_ends_the_run_quietly(tmp_path):
    process = start(tmp_path)
    process.stdout.readline()
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == ("", 0)


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        yield client


def test_a_cluster_gives_the_same_rows(book, client, run, tmp_path):
    expected = timeless(miai.solve(book, workers=1, library=False))
    assert timeless(miai.solve(book, scheduler=client, library=False)) == expected
    (tmp_path / "mine.pl").write_text("first :- \\+ last_move(_).")  # no worker has this folder
    done = run("find", "first", GAME, "--rules", "mine.pl", "--scheduler", client.scheduler.address)
    assert done.stdout.endswith("move 0: yes (proved)\n")


def test_a_dask_worker_that_dies_costs_one_row(client, tmp_path):
    items = [(action, tmp_path / action) for action in ("ok", "die", "ok")]
    first, lost, last = each(misbehave, items, scheduler=client)
    assert (first, last, lost.item) == ("ok", "ok", items[1])


@pytest.mark.parametrize("is_local", [True, False])
def test_an_exception_in_a_task_is_reported_as_it_is(client, tmp_path, is_local):
    items = [(action, tmp_path / action) for action in ("ok", "raise", "ok")]
    first, lost, last = each(misbehave, items, 2, None if is_local else client)
    assert (first, lost.reason, last) == ("ok", "it raised KeyError: 'mistake'", "ok")


def test_a_scheduler_with_no_workers_is_not_waited_for_in_silence(monkeypatch):
    monkeypatch.setattr("bridge.workers.cluster.LOOK_SECONDS", 0.05)
    monkeypatch.setattr("bridge.workers.cluster.WORKERLESS_SECONDS", 0)
    with (
        LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster,
        pytest.warns(UserWarning, match="has no workers: waiting"),
        pytest.raises(miai.MiaiError, match="has had no workers"),
    ):
        list(each(process_id, [0], scheduler=cluster.scheduler_address))
