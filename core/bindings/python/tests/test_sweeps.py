import itertools
import json
import os
import subprocess

import pytest

import gridwright as gw

OPTIONS = {"seeds": range(1, 13), "settings": {"autopilot": [1], "guard.speed": [1, 2.5, -1]},
           "measures": ["won()", "position('thief').x"]}


@pytest.fixture
def heist(root):
    return root / "resources/scenarios/heist.gridwright"


@pytest.fixture
def from_the_command_line(heist):
    done = subprocess.run(
        [os.environ["GRIDWRIGHT_CLI"], "sweep", heist, "--for", "20s", "--seeds", "1..12", "--set", "autopilot=1",
         "--set", "guard.speed=1,2.5,-1", "--measure", "won()", "--measure", "position('thief').x", "--json"],
        capture_output=True)
    return json.loads(done.stdout)


@pytest.mark.parametrize("jobs", [None, 1, 5])
def test_it_gives_the_rows_of_the_command_line(heist, from_the_command_line, jobs):
    rows = list(gw.sweep(heist, 20, jobs=jobs, **OPTIONS))
    assert [row._asdict() for row in rows] == from_the_command_line
    assert len({row.hash for row in rows[:24]}) == 24
    assert all("speed must be from 0" in row.error for row in rows[24:])


@pytest.mark.filterwarnings("ignore")  # Dask warns of its own deprecated imports.
def test_a_dask_cluster_gives_the_same_rows(heist, from_the_command_line):
    from distributed import Client, LocalCluster

    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        with Client(cluster) as client:
            assert [row._asdict() for row in gw.sweep(heist, 20, client=client, **OPTIONS)] == from_the_command_line
            executed = client.run(lambda dask_worker: dask_worker.state.executed_count)
            assert len(executed) == 2 and all(executed.values())


def test_a_loop_that_stops_early_keeps_its_rows_and_drops_the_rest(heist):
    rows = gw.sweep(heist.read_bytes(), 1, seeds=range(1_000_000), jobs=1)
    assert [row.seed for row in itertools.islice(rows, 3)] == [0, 1, 2]
    rows.close()


@pytest.mark.parametrize("options, message", [
    ({"settings": {"guard.sped": [1]}}, "did you mean 'guard.speed'"),
    ({"settings": {"guard.speed": []}}, "has no values"),
    ({"settings": {"guard.speed": [float("nan")]}}, "not a number"),
    ({"measures": ["won("]}, r"won\("),
    ({"seeds": range(1, 9, 2)}, "step of 1"),
    ({"seeds": range(2_000_000)}, "at most"),
    ({"jobs": 0}, "at least 1"),
])
def test_a_mistake_is_raised_before_any_run(heist, options, message):
    with pytest.raises(gw.ArgumentError, match=message):
        gw.sweep(heist, 1, **options)
