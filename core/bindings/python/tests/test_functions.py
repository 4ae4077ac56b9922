import gc
import json
import weakref

import pytest

import gridwright as gw


def running(source):
    functions = [{"id": 1, "name": "ask", "source": "return 'stand-in';"},
                 {"id": 2, "name": "act", "action": True, "source": ""}]
    return gw.Simulation(json.dumps({"gridwright": 2, "schedule": {
        "functions": functions, "scripts": [{"id": 1, "name": "main", "source": "var got = null;" + source}]}}))


CATCHING = "try { got = ask(); } catch (error) { got = error.message; }"


def test_arguments_and_the_result():
    run = running("got = ask(2, {a: ['é']});")
    run.define("ask", lambda call, number, table: [call.function, call.agent, call.action, number * 2, table])
    run.tick()
    assert run.variable("got") == ["ask", 0, 0, 4, {"a": ["é"]}]


def test_none_brings_the_stand_in_back():
    run = running("got = ask();")
    run.define("ask", lambda call: "game")
    run.define("ask", None)
    run.tick()
    assert run.variable("got") == "stand-in"


def test_an_action_finishes_later():
    run, begun = running("got = act('door');"), []
    run.define("act", lambda call, what: begun.append(call))
    run.run(1)
    assert run.actions() == begun and begun[0].arguments == ["door"] and run.variable("got") is None
    run.finish_action(begun[0].action, {"open": True})
    run.tick()
    assert run.variable("got") == {"open": True} and run.actions() == []


def test_a_script_error_goes_only_to_the_script():
    def refuse(call):
        raise gw.ScriptError("no stock")

    run = running(CATCHING)
    run.define("ask", refuse)
    run.tick()
    assert run.variable("got") == "ask(): no stock"


def interrupt(call):
    raise KeyboardInterrupt


@pytest.mark.parametrize("function, error", [
    (lambda call: 1 / 0, ZeroDivisionError), (interrupt, KeyboardInterrupt), (lambda call: object(), TypeError),
    (lambda call: call.simulation.tick(), gw.BusyError), (lambda call: call.simulation.copy(), gw.BusyError)])
def test_any_other_exception_is_raised_once_the_tick_is_whole(function, error):
    run = running(CATCHING)
    run.define("ask", function)
    with pytest.raises(error):
        run.tick()
    assert run.ticks == 1 and error.__name__ in run.variable("got")
    run.tick()
    assert run.ticks == 2


def test_a_function_reads_and_changes_the_copy_that_calls_it():
    def ask(call):
        call.simulation.set_variable("got", call.simulation.ticks)

    original = running("wait(0.5); ask();")
    original.define("ask", ask)
    run = original.copy()
    del original
    run.run(1)
    assert run.variable("got") == 30


def test_a_function_ticks_another_simulation():
    inner, outer = running("got = ask();"), running("got = [ask(), ask()];")
    inner.define("ask", lambda call: "inner")
    outer.define("ask", lambda call: inner.tick() or f"{inner.variable('got')} {inner.ticks}")
    outer.tick()
    assert outer.variable("got") == ["inner 1", "inner 2"]


def test_a_simulation_that_its_function_refers_to_is_collected():
    run = running("")
    run.define("ask", lambda call, own=run: own.ticks)
    alive = weakref.ref(run)
    del run
    gc.collect()
    assert alive() is None
