import json
import re

import numpy as np
import pytest

import gridwright as gw

Kind = gw.EventKind


@pytest.fixture
def run(vault):
    started = gw.Simulation.open(vault)
    started.tick()
    return started


def of_kind(events, kind):
    return [event for event in events if event.kind == kind]


def position(run, agent):
    agents = run.agents()
    return agents.position[agents.id == agent][0].tolist()


@pytest.mark.parametrize("name", ["heist", "guards", "villager", "time-key", "traffic", "battle", "traffic-light"])
def test_the_hash_is_the_command_lines(name, example, cli):
    run = gw.Simulation.open(example(name))
    run.run(5)
    assert f"{run.hash():016x}" == cli("run", example(name), "--for", "5s")["hash"]


def test_the_enums_are_the_headers(root):
    header = (root / "core/bindings/c/include/gridwright/gridwright.h").read_text()
    for prefix, kinds in ("GW_EVENT_", Kind), ("GW_CHART_", gw.ChartEventKind):
        assert list(enumerate(re.findall(rf"^    {prefix}(\w+)", header, re.M))) == [(k.value, k.name) for k in kinds]


def test_time(run):
    run.tick(0.5)
    run.run(1)
    assert (run.ticks, run.step, run.time) == (62, pytest.approx(1 / 60), pytest.approx(1.5 + 1 / 60))


def test_agents_as_arrays(run):
    agents = run.agents()
    assert len(agents) == 3 and agents.id[2] == run.find_agent("thief")
    assert agents.type.tolist() == ["guard", "guard", "thief"]
    assert agents.state.tolist() == ["Patrol", "Patrol", ""]
    assert agents.colour.tolist() == [0xd55e00, 0xd55e00, 0x0072b2]
    assert agents.position.round().tolist() == [[18, 6], [6, 1], [2, 13]]
    assert np.hypot(*agents.heading.T) == pytest.approx(1)
    assert agents.health.tolist() == [run.stat(agent, "health") for agent in agents.id]


def test_a_scenario_with_no_agents(example):
    run = gw.Simulation.open(example("light-switch"))
    run.tick()
    assert run.agents().position.shape == (0, 2) and run.doors() == {} and run.objects() == {}


def test_a_guard_sees_and_catches_a_posed_thief(run):
    thief, ada = run.find_agent("thief"), run.find_agent("Ada")
    run.set_pose(thief, np.array([18.25, 2.5]), (0, 2))
    events = run.run(10)
    assert position(run, thief) == [18.25, 2.5] and run.agents().heading[2].tolist() == [0, 1]
    assert (ada, "seen", thief) in [(event.agent, event.name, event.data) for event in of_kind(events, Kind.AGENT)]
    assert (ada, "Chase") in [(event.agent, event.name) for event in of_kind(events, Kind.ENTERED)]
    assert [(event.name, event.text) for event in of_kind(events, Kind.ENDED)] == [("lost", "Caught")]
    assert run.result == "lost" and run.time < 10


def test_orders_wait_until_an_agent_is_released(run):
    thief = run.find_agent("thief")
    run.set_pose(thief, (3, 10))
    run.move_to(thief, (5, 10))
    run.run(1)
    assert position(run, thief) == [3, 10]
    run.release(thief)
    run.run(1)
    assert position(run, thief) == [5, 10]


def test_keys_steer_the_player(run):
    run.key("down")
    run.run(2)
    assert position(run, run.find_agent("thief")) == [2, 15]


def test_a_sound_and_an_event_reach_a_guard(run):
    run.sound("cough", (18, 7))
    run.tell(run.find_agent("Bo"), "heard", {"x": 1, "y": 5})
    sounds = of_kind(run.run(0.1), Kind.SOUND)
    assert [(event.name, event.position) for event in sounds] == [("cough", (18, 7))]
    assert run.agents().state.tolist() == ["Search", "Search", ""]


def test_the_level(run, vault):
    cells, terrains = run.terrain()
    rows = json.loads(vault.read_text())["map"]["rows"]
    assert ["".join("#" if terrains[cell].cost == 0 else "." for cell in row) for row in cells] == rows
    assert run.objects() == {"exit": (2, 14), "coins": (14, 10), "gold": (26, 8)}
    door = run.doors()["vault door"]
    assert (door.state, door.cells.tolist()) == ("locked", [[20, 8]])

    run.set_door("vault door", "open")
    run.set_terrain((5, 12), "wall")
    run.tick()
    assert run.doors()["vault door"].state == of_kind(run.events(), Kind.DOOR)[0].text == "open"
    assert terrains[run.terrain()[0][12, 5]].name == "wall"


def test_spawn_change_and_remove(run):
    run.spawn("thief", (24, 2), tag=77)
    run.tick()
    [spawned] = of_kind(run.events(), Kind.SPAWNED)
    assert (spawned.name, spawned.position, spawned.number) == ("thief", (24, 2), 77)
    run.set_stat(spawned.agent, "speed", 9)
    run.tick()
    assert run.stat(spawned.agent, "speed") == 9
    run.remove(spawned.agent)
    run.tick()
    assert spawned.agent not in run.agents().id


@pytest.mark.parametrize("value, back", [(None, None), ({"é": [1.5, True]}, {"é": [1.5, True]}),
                                         (np.eye(2, dtype="i2"), [[1, 0], [0, 1]]), (np.float32(0.5), 0.5)])
def test_values_go_in_and_out(run, value, back):
    run.set_variable("purse", value)
    run.post("note", value)
    run.tick()
    assert run.variable("purse") == back
    assert [event.data for event in of_kind(run.events(), Kind.MESSAGE)] == [back]


def test_a_chart_that_runs_on_its_own():
    chart = """<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0" name="bell" datamodel="ecmascript">
      <datamodel><data id="rings" expr="0"/></datamodel>
      <state id="Idle"><transition event="ring"><script>rings += _event.data</script></transition></state></scxml>"""
    run = gw.Simulation(json.dumps({"gridwright": 2, "charts": [{"id": 1, "scxml": [chart]}]}))
    run.tick()
    run.set_variable("rings", 10, chart="bell")
    run.tell("bell", "ring", 3)
    run.tick()
    assert run.variable("rings", chart="bell") == 13


@pytest.mark.parametrize("call", [
    lambda run: run.tick(0), lambda run: run.tick(2), lambda run: run.tick(np.nan), lambda run: run.run(-1),
    lambda run: run.find_agent("nobody"), lambda run: run.set_pose(12345, (1, 1)), lambda run: run.remove(-1),
    lambda run: run.set_pose(run.find_agent("thief"), (np.nan, 1)), lambda run: run.set_door("vault door", "ajar"),
    lambda run: run.set_door("trapdoor", "open"), lambda run: run.spawn("dragon", (1, 1)),
    lambda run: run.variable("wallet"), lambda run: run.post("a\0b"), lambda run: run.post(None),
    lambda run: run.define("undeclared", print), lambda run: run.finish_action(5), lambda run: run.bookmark("here")])
def test_a_bad_argument_changes_nothing(run, call):
    untouched = run.copy()
    with pytest.raises(gw.ArgumentError):
        call(run)
    run.tick()
    untouched.tick()
    assert run.hash() == untouched.hash()


def test_a_path_is_not_taken_for_text(vault):
    with pytest.raises(TypeError, match="open"):
        gw.Simulation(vault)
