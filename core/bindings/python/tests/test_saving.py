"""Copies, pickles and recordings."""

import copy
import multiprocessing
import pickle
import subprocess
import sys

import pytest

import gridwright as gw


class Game:
    """Its methods are the functions, so its state goes with a pickle or a deep copy."""

    def __init__(self):
        self.coins = 0

    def add_coins(self, call, count):
        self.coins += 7 * count
        return self.coins

    def pick_lock(self, call, door):
        pass


@pytest.fixture
def run(vault):
    """The thief has taken the coins, and waits for the game to pick the lock."""
    run, game = gw.Simulation.open(vault), Game()
    run.define("addCoins", game.add_coins)
    run.define("pickLock", game.pick_lock)
    for place in (14, 10), (19, 9):
        run.tick()
        run.set_pose(run.find_agent("thief"), place)
    run.key("space")
    run.run(0.5)
    run.post("not yet delivered")
    return run


def finish(run):
    [picking] = run.actions()
    run.finish_action(picking.action, True)
    for place in "gold", "exit":
        run.set_pose(run.find_agent("thief"), run.objects()[place])
        events = run.run(0.2)
    return [event.text for event in events if event.kind == gw.EventKind.ENDED], run.hash()


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda run: pickle.loads(pickle.dumps(run))])
def test_a_clone_in_mid_action_ends_as_the_original(run, clone):
    other = clone(run)
    ending = finish(run)
    assert ending[0] == ["You got away with 735 coins"]
    assert finish(other) == ending


@pytest.mark.parametrize("method", ["spawn", "fork"])
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_other_processes_end_as_this_one(run, method):
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map(finish, [run, run], 1) == [finish(run)] * 2


def test_a_function_that_cannot_be_pickled_is_not_dropped(run):
    run.define("isSneaking", lambda call: True)
    with pytest.raises((pickle.PicklingError, AttributeError), match="lambda"):
        pickle.dumps(run)


def test_a_simulation_pickles_before_it_has_begun(example):
    run = gw.Simulation.open(example("battle"))
    other = pickle.loads(pickle.dumps(run))
    assert other.run(2) == run.run(2) and other.hash() == run.hash()


def test_a_save_game_is_checked(run):
    saved = run.save()
    assert gw.Simulation.load(saved).hash() == run.hash()
    with pytest.raises(gw.DataError):
        gw.Simulation.load(saved[:len(saved) // 2])


def test_restore_goes_back(run):
    earlier = copy.copy(run)
    first = run.run(1), run.hash()
    run.restore(earlier)
    assert run.ticks == earlier.ticks
    assert (run.run(1), run.hash()) == first


def test_the_command_line_replays_a_recording_with_a_rollback(run, cli, tmp_path):
    with run.record(tmp_path / "play.gwrun"):
        run.run(0.1)
        earlier = run.copy()
        run.run(1)
        run.restore(earlier)
        run.bookmark("second try")
        finish(run)
    recorded = run.hash()
    run.tick()
    assert cli("run", tmp_path / "play.gwrun")["hash"] == f"{recorded:016x}"
    assert "second try" in (tmp_path / "play.gwrun").read_text()


def test_a_recording_outlives_a_crash(vault, cli, tmp_path):
    code = """if True:
        import os, sys, gridwright
        run = gridwright.Simulation.open(sys.argv[1]).record(sys.argv[2])
        run.key("right")
        run.run(1)
        print(f"{run.hash():016x}", end="", flush=True)
        os._exit(0)"""
    reached = subprocess.check_output([sys.executable, "-c", code, vault, tmp_path / "cut.gwrun"], text=True)
    assert cli("run", tmp_path / "cut.gwrun")["hash"] == reached


def test_a_file_that_cannot_be_written_leaves_no_recording(run, tmp_path):
    for path in tmp_path / "missing/play.gwrun", "/dev/full":
        with pytest.raises(OSError):
            run.record(path)
        with pytest.raises(gw.ArgumentError, match="not being recorded"):
            run.bookmark("here")
