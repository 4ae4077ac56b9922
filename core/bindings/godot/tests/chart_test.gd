extends "suite.gd"

var chart := GridwrightChart.new()


func _ready() -> void:
	chart.file = "res://tests/lamp.scxml"
	add_child(chart)


func test_the_first_states_reach_a_handler_that_connects_late() -> void:
	var entered := watch(chart.state_entered)
	await get_tree().process_frame
	equal(entered, [["Off"]])


func test_events_carry_data_and_time_passes() -> void:
	var exited := watch(chart.state_exited)
	var logged := watch(chart.logged)
	check(chart.send("press", {"at": Vector2i(3, 4), "by": "Zoë"}))
	equal(chart.get_states(), PackedStringArray(["On"]))
	equal(chart.get_variable("last"), {"at": {"x": 3.0, "y": 4.0}, "by": "Zoë"})
	check("Zoë" in logged[0][0])
	chart.advance(0.4)
	check(chart.is_active("On"))
	for i in 10:
		await get_tree().physics_frame
	equal(exited, [["Off"], ["On"]])


func test_signals_keep_their_order_when_a_handler_sends() -> void:
	var entered := watch(chart.state_entered)
	var finished := watch(chart.finished)
	chart.state_exited.connect(func(_state: String) -> void: chart.set_variable("broken", true), CONNECT_ONE_SHOT)
	chart.send("press", {"by": "me"})
	equal(entered, [["Off"], ["On"], ["Broken"]])
	equal(finished.size(), 1)


func test_a_snapshot_can_be_restored_twice() -> void:
	chart.send("press", {"by": "me"})
	var copy := chart.snapshot()
	for i in 2:
		chart.advance(1)
		check(chart.is_active("Off"))
		check(chart.restore(copy) and chart.is_active("On"))


func test_mistakes_are_named() -> void:
	var failures := watch(chart.script_failed)
	chart.send("press")
	expect_error("by")
	equal(failures.size(), 1)
	equal(chart.get_variable("nothing"), null)
	expect_error("nothing")
	check(not chart.open_text("<scxml"))
	expect_error("Cannot open the chart")
	check(not chart.open("res://heist.gridwright", "cook"))
	expect_error("cook")
	check(not chart.restore(RefCounted.new()))
	expect_error("snapshot()")
	check(chart.is_active("On"))
