extends "suite.gd"

const FILE := "res://tests/yard.gridwright"
const RECORDING := "user://test.gwrun"

var scenario := GridwrightScenario.new()
var dog: int
var hero: int
var calls: Array[GridwrightCall] = []


func _ready() -> void:
	scenario.file = FILE
	scenario.auto_tick = false
	scenario.position = Vector2(100, 0)
	add_child(scenario)
	dog = scenario.find_agent("Rex")
	hero = scenario.find_agent("hero")


func run(ticks: int) -> void:
	for i in ticks:
		scenario.tick()


func node_at(cell: Vector2i) -> Node2D:
	var node := Node2D.new()
	node.position = scenario.cell_to_global(cell)
	add_child(node)
	return node


func keep(request: GridwrightCall) -> void:
	calls.append(request)


func test_it_reads_the_agents_and_the_map() -> void:
	var entered := watch(scenario.state_entered)
	run(1)
	equal(entered, [[dog, "dog", "Asleep"]])
	var agent := scenario.get_agents()[0]
	equal([agent.id, agent.type, agent.state, agent.position, agent.color],
			[dog, "dog", "Asleep", Vector2(124, 24), Color.RED])
	equal(scenario.get_positions(), PackedVector2Array([Vector2(124, 24), Vector2(188, 8)]))
	equal(scenario.get_map_size(), Vector2i(8, 3))
	equal([scenario.get_terrain(Vector2i(6, 0)), scenario.get_terrain(Vector2i(8, 0))], ["wall", ""])
	equal([scenario.get_cost(Vector2i(6, 0)), scenario.get_cost(Vector2i(0, 0))], [0.0, 1.0])


func test_it_ticks_in_each_physics_frame() -> void:
	scenario.auto_tick = true
	for i in 30:
		await scenario.ticked
	equal(scenario.get_tick(), 30)
	check(absf(scenario.get_time() - 0.5) < 0.001)
	await get_tree().process_frame


func test_a_controlled_node_is_seen_and_an_attached_one_follows() -> void:
	var events := watch(scenario.agent_event)
	var body := node_at(Vector2i(2, 1))
	var sprite := node_at(Vector2i.ZERO)
	body.rotation = PI / 2
	check(scenario.control(hero, body) and scenario.attach(dog, sprite))
	run(2)
	check(events.has([dog, "seen", float(hero)]), str(events))
	check(scenario.get_agent(hero).heading.is_equal_approx(Vector2.DOWN))
	scenario.control(hero, body, false)
	body.position.x -= 1
	scenario.move_to(dog, Vector2i(1, 0))
	run(60)
	equal(scenario.get_agent(hero).heading, Vector2.LEFT)
	equal(sprite.position, scenario.cell_to_global(Vector2i(1, 0)))
	check(is_equal_approx(sprite.rotation, -PI / 2))
	body.free()
	scenario.move_to(hero, Vector2i(3, 1))
	run(1)
	scenario.move_to(hero, Vector2i(3, 1))
	run(90)
	equal(scenario.global_to_cell(scenario.get_agent(hero).position), Vector2i(3, 1))


func test_changes_come_back_as_signals() -> void:
	run(1)
	var doors := watch(scenario.door_changed)
	var terrains := watch(scenario.terrain_changed)
	var spawned := watch(scenario.agent_spawned)
	var removed := watch(scenario.agent_removed)
	var sounds := watch(scenario.sound_made)
	var speech := watch(scenario.agent_spoke)
	var exited := watch(scenario.state_exited)
	var ended := watch(scenario.ended)
	scenario.set_door("gate", GridwrightScenario.DoorState.OPEN)
	scenario.set_terrain(Vector2i(0, 2), "mud")
	scenario.spawn("hero", Vector2i(7, 2), 42)
	scenario.make_sound("bell", Vector2(140, 8))
	scenario.remove(hero)
	run(2)
	equal(doors, [["gate", GridwrightScenario.DoorState.OPEN]])
	equal(scenario.get_doors(), {"gate": GridwrightScenario.DoorState.OPEN})
	equal(scenario.get_door_cells("gate"), [Vector2i(6, 1)])
	equal(terrains, [[Vector2i(0, 2), "mud"]])
	equal(spawned[0].slice(1), ["hero", Vector2(220, 40), 42])
	equal(removed, [[hero, "hero", Vector2(188, 8)]])
	equal(scenario.get_agent(hero), null)
	equal(sounds, [["bell", Vector2(140, 8), 0]])
	equal(speech, [[dog, "Woof"]])
	equal(exited, [[dog, "dog", "Asleep"]])
	scenario.post("quit")
	run(2)
	equal(ended, [[true, "Well done"]])
	equal(scenario.get_result(), GridwrightScenario.Result.WON)


func test_variables_and_stats() -> void:
	run(1)
	scenario.set_variable("paid", [0.1, "é", null])
	scenario.set_variable("mood", Vector2(1, 2), dog)
	scenario.set_stat(dog, "speed", 7)
	run(1)
	equal(scenario.get_variable("paid"), [0.1, "é", null])
	equal(scenario.get_variable("mood", dog), {"x": 1.0, "y": 2.0})
	equal(scenario.get_stat(dog, "speed"), 7.0)


func test_a_function_answers_fails_or_leaves_it_to_the_stand_in() -> void:
	var logged := watch(scenario.logged)
	scenario.define("price", func(request: GridwrightCall) -> int:
		if request.arguments != ["bone"]:
			request.fail("sold out")
		return 5)
	scenario.post("buy", "bone")
	scenario.post("buy", "ball")
	run(2)
	equal(scenario.get_variable("paid"), 5.0)
	equal(logged, [["price(): sold out"]])
	scenario.define("price", Callable())
	scenario.post("buy", "bone")
	run(2)
	equal(scenario.get_variable("paid"), 1.0)


func test_a_function_cannot_replace_its_own_run() -> void:
	scenario.define("price", func(_request: GridwrightCall) -> bool: return scenario.open(FILE))
	scenario.post("buy", "bone")
	run(2)
	expect_error("A game function cannot")
	equal(scenario.get_variable("paid"), false)


func test_an_action_can_await() -> void:
	var messages := watch(scenario.message_posted)
	scenario.define("animate", func(request: GridwrightCall) -> void:
		await get_tree().process_frame
		request.finish("done"))
	scenario.post("play", "bow")
	run(5)
	equal(scenario.get_variable("played"), "")
	await get_tree().process_frame
	run(2)
	equal(messages[-1], ["played", {"clip": "bow", "played": "done"}])


func test_an_action_can_finish_at_once() -> void:
	scenario.define("animate", func(request: GridwrightCall) -> void: request.finish(7))
	scenario.post("play", "bow")
	run(3)
	equal(scenario.get_variable("played"), 7.0)


func test_an_action_is_cancelled_with_its_agent() -> void:
	scenario.define("animate", keep)
	scenario.tell(dog, "wake")
	scenario.tell(dog, "beg")
	run(2)
	equal(calls[0].agent, dog)
	var cancelled := watch(calls[0].cancelled)
	scenario.remove(dog)
	run(2)
	equal(cancelled.size(), 1)


func test_a_rollback_moves_nodes_and_starts_actions_again() -> void:
	var body := node_at(Vector2i(4, 2))
	scenario.control(hero, body)
	scenario.define("animate", keep)
	scenario.post("play", "bow")
	run(3)
	var copy := scenario.snapshot()
	run(10)
	var later := scenario.get_hash()
	body.position.x -= 20
	run(10)
	var cancelled := watch(calls[0].cancelled)
	check(scenario.restore(copy))
	equal(body.position, scenario.cell_to_global(Vector2i(4, 2)))
	calls[0].finish("stale")
	run(10)
	equal(scenario.get_hash(), later)
	equal([cancelled.size(), calls.size(), calls[1].resumed, calls[1].arguments], [1, 2, true, ["bow"]])
	calls[1].finish("fresh")
	run(2)
	equal(scenario.get_variable("played"), "fresh")


func test_a_handler_that_restores_drops_the_later_signals() -> void:
	run(1)
	var copy := scenario.snapshot()
	var speech := watch(scenario.agent_spoke)
	scenario.state_exited.connect(scenario.restore.bind(copy).unbind(3))
	scenario.tell(dog, "wake")
	run(2)
	equal([speech, scenario.get_agent(dog).state], [[], "Asleep"])


func test_a_save_game_goes_on_in_a_new_node() -> void:
	scenario.define("animate", keep)
	scenario.post("play", "bow")
	scenario.move_to(dog, Vector2i(5, 2))
	run(10)
	var other := GridwrightScenario.new()
	add_child(other)
	check(other.load_game(scenario.save_game()) and other.define("animate", keep))
	for i in 30:
		scenario.tick()
		other.tick()
		if i == 5:
			calls[0].finish("done")
			calls[1].finish("done")
	equal(other.get_hash(), scenario.get_hash())
	equal(other.get_variable("played"), "done")
	var bytes := scenario.save_game()
	check(not other.load_game(bytes.slice(0, bytes.size() - 9)))
	expect_error("Cannot load the save game")


func test_a_recording_is_on_disk_as_it_goes() -> void:
	check(scenario.start_recording(RECORDING))
	run(1)
	var size := FileAccess.get_size(RECORDING)
	check(size > 0 and scenario.bookmark("here"))
	check(FileAccess.get_size(RECORDING) > size)
	check(scenario.stop_recording())
	size = FileAccess.get_size(RECORDING)
	scenario.post("buy", "bone")
	run(100)
	equal(FileAccess.get_size(RECORDING), size)
	check(not scenario.start_recording("user://no/such/folder.gwrun"))
	expect_error("Cannot record to")


func test_mistakes_are_named() -> void:
	check(not scenario.open("res://missing.gridwright"))
	expect_error("Cannot read res://missing.gridwright")
	check(not scenario.open_text(""))
	expect_error("Cannot open the scenario")
	equal(scenario.find_agent("Rexx"), 0)
	expect_error("Rexx")
	check(not scenario.define("prize", keep))
	expect_error("prize")
	check(not scenario.set_door("hatch", GridwrightScenario.DoorState.OPEN))
	expect_error("hatch")
	check(not scenario.control(99, node_at(Vector2i.ZERO)))
	expect_error("no living agent 99")
	var failures := watch(scenario.script_failed)
	scenario.post("break", {})
	run(2)
	expect_error("script 'main'")
	equal(failures.size(), 1)
	var closed := GridwrightScenario.new()
	add_child(closed)
	equal(closed.get_agents(), [])
	expect_error("No scenario is open")
