extends "suite.gd"
## Plays the demo with its keys and the mouse.

const Heist := preload("res://heist.gd")

var heist: Heist = preload("res://heist.tscn").instantiate()
var scenario: GridwrightScenario = heist.get_node("Scenario")


func key(code: Key, pressed: bool) -> void:
	var event := InputEventKey.new()
	event.keycode = code
	event.pressed = pressed
	Input.parse_input_event(event)
	Input.flush_buffered_events()


func hold(code: Key, frames := 0) -> void:
	key(code, true)
	await wait(frames)
	key(code, false)


func wait(frames: int) -> void:
	for i in frames:
		await get_tree().process_frame


func walk_to(x: int, y: int) -> void:
	var click := InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	click.pressed = true
	click.position = scenario.cell_to_global(Vector2i(x, y))
	get_viewport().push_input(click, true)
	for i in 1000:
		if heist.thief.path.is_empty() or not scenario.auto_tick:
			return
		await wait(1)


## scripts/test-godot replays this game, and compares the hash.
func test_a_guard_catches_the_thief_and_the_player_rewinds() -> void:
	scenario.record_to = "res://played.gwrun"
	add_child(heist)
	var entered := watch(scenario.state_entered)
	var ended := watch(scenario.ended)
	await hold(KEY_LEFT, 60)
	equal(scenario.global_to_cell(heist.thief.position), Vector2i(1, 15)) # The wall stops him.
	await hold(KEY_F5)
	var saved := scenario.get_hash()
	await walk_to(14, 8)
	await wait(300)
	check(entered.any(func(event: Array) -> bool: return event[2] == "Chase"))
	equal(ended, [[false, "Caught"]])
	await hold(KEY_BACKSPACE)
	equal(scenario.get_result(), GridwrightScenario.Result.PLAYING)
	await hold(KEY_F9)
	equal(scenario.get_hash(), saved)
	equal(scenario.global_to_cell(heist.thief.position), Vector2i(1, 15))
	await hold(KEY_RIGHT, 20)
	await hold(KEY_SPACE, 100)
	FileAccess.open("res://played.hash", FileAccess.WRITE).store_line(scenario.get_hash())


func test_the_thief_gets_the_gold_from_a_bank_with_no_guards() -> void:
	add_child(heist)
	var ended := watch(scenario.ended)
	for guard: String in ["Ada", "Bo", "Cy"]:
		scenario.remove(scenario.find_agent(guard))
	await walk_to(20, 11)
	await hold(KEY_RIGHT, 30)
	equal(scenario.global_to_cell(heist.thief.position), Vector2i(20, 11)) # The locked door stops him.
	await walk_to(9, 2)
	await walk_to(25, 2)
	await walk_to(2, 15)
	equal(ended, [[true, "You got away with the gold"]])
