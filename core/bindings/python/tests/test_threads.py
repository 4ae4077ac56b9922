import contextlib
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import gridwright as gw


@pytest.fixture
def finder():
    return gw.Pathfinder(gw.Map(np.ones((300, 300))), "dijkstra")


def is_busy_meanwhile(work, probe):
    """Whether this thread gets to run `probe` while another is inside `work`. That needs the GIL to be free."""
    done = threading.Event()

    def repeat():
        for _ in range(500):
            if done.is_set():
                return
            with contextlib.suppress(gw.BusyError):  # The probe may have come first.
                work()

    # With so long an interval, a thread loses the GIL only by giving it up.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        with ThreadPoolExecutor(1) as pool:
            working = pool.submit(repeat)
            while not (working.done() or done.is_set()):
                try:
                    probe()
                except gw.BusyError:
                    done.set()
                done.wait(0.001)
            working.result()
    finally:
        sys.setswitchinterval(interval)
    return done.is_set()


def test_a_batch_frees_the_gil_and_keeps_its_pathfinder(finder):
    assert is_busy_meanwhile(lambda: finder.find_many((0, 0), [(299, 299)] * 10),
                             lambda: finder.find((0, 0), (0, 0)))


def test_a_tick_frees_the_gil_and_keeps_its_simulation(example):
    run = gw.Simulation.open(example("crowd"))
    assert is_busy_meanwhile(run.tick, lambda: run.ticks)


def test_a_signal_ends_a_long_batch(finder):
    def interrupt(*_):
        raise TimeoutError

    before = signal.signal(signal.SIGALRM, interrupt)
    signal.setitimer(signal.ITIMER_REAL, 0.1)
    try:
        with pytest.raises(TimeoutError):
            finder.find_many((0, 0), np.full((200_000, 2), 299), cells=False, threads=2)  # It would take minutes.
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)
    assert finder.find((0, 0), (3, 0)).cost == 3


def test_each_thread_calls_the_functions_of_its_own_simulation(vault):
    def play(number):
        run = gw.Simulation.open(vault)
        run.define("addCoins", lambda call, count: number)
        run.tick()
        run.set_pose(run.find_agent("thief"), run.objects()["coins"])
        return [event.text for event in run.run(0.1) if event.kind == gw.EventKind.SPEECH]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(play, range(40))) == [[f"{number} coins"] for number in range(40)]


def test_a_daemon_thread_in_a_search_lets_python_end():
    program = """
import threading, time, numpy as np, gridwright as gw
finder = gw.Pathfinder(gw.Map(np.ones((300, 300))), "dijkstra")
def search():
    while True:
        finder.find((0, 0), (299, 299))
class Slow:
    def __del__(self, sleep=time.sleep):
        sleep(0.2)
slow = Slow()
threading.Thread(target=search, daemon=True).start()
time.sleep(0.1)
"""
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (ended.returncode, ended.stderr) == (0, "")
