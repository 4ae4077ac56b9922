extends Node2D
## Plays the heist scenario. Godot moves the thief, and the scenario has the guards, the key, the door and the rules.

const Bank := preload("bank.gd")
const Door := preload("door.gd")
const Figure := preload("figure.gd")
const Guard := preload("guard.gd")
const Loot := preload("loot.gd")
const Ripple := preload("ripple.gd")
const Thief := preload("thief.gd")

const SAVE_FILE := "user://heist.save"
const TICKS_BETWEEN_SNAPSHOTS := 120

@onready var scenario: GridwrightScenario = $Scenario
@onready var bank: Bank = $Bank
@onready var thief: Thief = $Thief

var _thief_id: int
var _figures: Dictionary[int, Figure] = {}
var _doors: Dictionary[String, Door] = {}
var _loot: Dictionary[String, Loot] = {}
var _snapshots: Array[RefCounted] = []
var _pathfinder: GridwrightPathfinder


func _ready() -> void:
	_pathfinder = GridwrightPathfinder.from_layers(bank.layers)
	_thief_id = scenario.find_agent("thief")
	_add_things()
	_add_agents()
	_show_level()
	scenario.ticked.connect(_on_ticked)
	scenario.restored.connect(_on_restored)
	scenario.state_entered.connect(_on_state_entered)
	scenario.agent_spoke.connect(func(agent: int, text: String) -> void: _figures[agent].say(text))
	scenario.sound_made.connect(_on_sound_made)
	scenario.door_changed.connect(_show_level.unbind(2))
	scenario.object_removed.connect(_show_level.unbind(1))
	scenario.ended.connect(_on_ended)
	thief.bumped.connect(_on_bumped)
	print("Recording to ", ProjectSettings.globalize_path(scenario.record_to))


func _unhandled_input(event: InputEvent) -> void:
	var click := make_input_local(event) as InputEventMouseButton
	if click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		_walk_to(scenario.global_to_cell(click.position))
	var key := event as InputEventKey
	if key == null or key.echo:
		return
	if key.keycode == KEY_SPACE:
		scenario.set_key("space", key.pressed)
	elif key.pressed:
		match key.keycode:
			KEY_BACKSPACE: _rewind()
			KEY_F5: _save()
			KEY_F9: _load()
			KEY_B: _bookmark("Bookmark")
			KEY_R: get_tree().reload_current_scene()


func _add_things() -> void:
	for title: String in scenario.get_doors():
		_doors[title] = Door.new(title, scenario.cell_to_global(scenario.get_door_cells(title)[0]))
		$Things.add_child(_doors[title])
	var objects := scenario.get_objects()
	for title: String in objects:
		_loot[title] = Loot.new(title, scenario.cell_to_global(objects[title]))
		$Things.add_child(_loot[title])


func _add_agents() -> void:
	# The cones are drawn as wide and as long as the scenario makes them.
	var types: Array = JSON.parse_string(FileAccess.get_file_as_string(scenario.file)).world.types
	var senses: Dictionary = types.filter(func(type: Dictionary) -> bool: return type.name == "guard")[0].senses
	for agent in scenario.get_agents():
		var figure: Figure = $Thief/Figure
		if agent.id == _thief_id:
			thief.global_position = agent.position
			thief.speed = scenario.get_stat(agent.id, "speed") * scenario.cell_size.x
			scenario.control(agent.id, thief)
		else:
			figure = Guard.new(senses.radius * scenario.cell_size.x, deg_to_rad(senses.angle))
			$Things.add_child(figure)
			scenario.attach(agent.id, figure)
		figure.color = agent.color
		_figures[agent.id] = figure


func _show_level() -> void:
	var doors := scenario.get_doors()
	for title: String in doors:
		_doors[title].show_state(doors[title])
		for cell in scenario.get_door_cells(title):
			_pathfinder.set_point_solid(cell, doors[title] == GridwrightScenario.DoorState.LOCKED)
	var objects := scenario.get_objects()
	for title: String in _loot:
		_loot[title].visible = objects.has(title)
	if objects.has("key"):
		$Hud/Goal.text = "Fetch the key from the office"
	elif objects.has("gold"):
		$Hud/Goal.text = "Take the gold from the vault, and keep off the red alarm"
	else:
		$Hud/Goal.text = "Get back to the corner where you came in"


func _walk_to(cell: Vector2i) -> void:
	if _pathfinder.is_in_boundsv(cell):
		var path := _pathfinder.get_point_path(scenario.global_to_cell(thief.global_position), cell, true)
		thief.path = bank.global_transform * path.slice(1)


func _rewind() -> void:
	# The latest snapshot may be only a moment old, so this goes to the one before.
	if _snapshots.size() > 1:
		_snapshots.pop_back()
	if not _snapshots.is_empty():
		scenario.restore(_snapshots.back())


func _save() -> void:
	var bytes := scenario.save_game()
	var file: FileAccess = null if bytes.is_empty() else FileAccess.open(SAVE_FILE, FileAccess.WRITE)
	$Hud/Status.text = "Saved" if file and file.store_buffer(bytes) else "Cannot save"


func _load() -> void:
	if FileAccess.file_exists(SAVE_FILE) and scenario.load_game(FileAccess.get_file_as_bytes(SAVE_FILE)):
		_snapshots.assign([scenario.snapshot()])
	else:
		$Hud/Status.text = "There is no game to load"


func _bookmark(title: String) -> void:
	if scenario.bookmark(title):
		$Hud/Status.text = "Bookmark at tick %d" % scenario.get_tick()


func _on_ticked() -> void:
	if scenario.get_tick() % TICKS_BETWEEN_SNAPSHOTS == 1 and scenario.auto_tick:
		_snapshots.append(scenario.snapshot())
		_snapshots = _snapshots.slice(-30)


func _on_restored() -> void:
	_show_level()
	for agent in scenario.get_agents():
		_figures[agent.id].state = agent.state
		_figures[agent.id].say("")
	thief.path.clear()
	_set_playing(scenario.get_result() == GridwrightScenario.Result.PLAYING)
	$Hud/Status.text = "Back at %.1f s" % scenario.get_time()


func _on_state_entered(agent: int, _chart: String, state: String) -> void:
	_figures[agent].state = state
	if state == "Chase":
		_bookmark("A guard sees the thief")


func _on_sound_made(_sound: String, at: Vector2, _agent: int) -> void:
	$Things.add_child(Ripple.new(at))


# The thief is the game's, so the game also opens doors for him.
func _on_bumped(body: Object) -> void:
	var door := body as Door
	if door and door.state == GridwrightScenario.DoorState.SHUT:
		scenario.set_door(door.title, GridwrightScenario.DoorState.OPEN)


func _on_ended(_won: bool, message: String) -> void:
	_set_playing(false)
	$Hud/Result.text = message + "\nBackspace rewinds, and R restarts"


func _set_playing(playing: bool) -> void:
	scenario.auto_tick = playing
	thief.set_physics_process(playing)
	$Hud/Result.text = "" if playing else "The game is over"
