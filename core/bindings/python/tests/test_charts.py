import copy
import pickle

import pytest

import gridwright as gw

Kind = gw.ChartEventKind

KETTLE = """<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0" datamodel="ecmascript">
  <datamodel><data id="water" expr="0"/></datamodel>
  <state id="Cold">
    <transition event="fill"><assign location="water" expr="water + _event.data.cups"/></transition>
    <transition cond="water >= 2" target="Heating"/>
  </state>
  <state id="Heating">
    <onentry><send event="boiled" delay="3s"/></onentry>
    <transition event="boiled" target="Done"/>
  </state>
  <final id="Done"/>
</scxml>"""


def test_events_data_and_time():
    chart = gw.Chart(KETTLE)
    assert chart.events() == [(Kind.ENTERED, "Cold")]
    assert chart.send("fill", {"cups": 1}) == []
    assert chart.variable("water") == 1
    assert chart.set_variable("water", 2) == [(Kind.EXITED, "Cold"), (Kind.ENTERED, "Heating")]
    assert chart.advance(2.9) == [] and chart.states == ["Heating"]
    assert Kind.FINISHED in [event.kind for event in chart.advance(0.2)]


@pytest.mark.parametrize("clone", [gw.Chart.copy, copy.copy, copy.deepcopy])
def test_a_copy_goes_its_own_way(clone):
    chart = gw.Chart(KETTLE)
    other = clone(chart)
    other.send("fill", {"cups": 2})
    assert (chart.states, other.states) == (["Cold"], ["Heating"])


def test_both_kinds_of_file(tmp_path, example):
    (tmp_path / "kettle.scxml").write_text(KETTLE)
    assert gw.Chart.open(tmp_path / "kettle.scxml").states == ["Cold"]
    assert gw.Chart.open(example("light-switch")).states
    with pytest.raises(gw.ArgumentError, match="nope"):
        gw.Chart.open(example("light-switch"), "nope")


def test_faults():
    with pytest.raises(gw.DataError):
        gw.Chart("<scxml")
    chart = gw.Chart(KETTLE)
    with pytest.raises(gw.ArgumentError, match="watr"):
        chart.variable("watr")
    with pytest.raises(TypeError, match="set"):
        chart.send("fill", {1, 2})
    with pytest.raises(TypeError, match="Simulation"):
        pickle.dumps(chart)
    assert [event.kind for event in chart.send("fill")] == [Kind.ERROR]
