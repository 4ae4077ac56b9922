class_name GridwrightScenario
extends Node2D
## Runs a [code].gridwright[/code] scenario, and tells by signals what happens in it.
##
## An agent is an id, and 0 is none. Positions and headings are in global coordinates, and cells are the scenario's.
## A change takes effect at the start of the next tick. A method that fails pushes an error, and gives false, 0,
## null or nothing.

## A tick has run, and its other signals have been emitted.
signal ticked
signal logged(text: String)
## A script or a chart has failed. The error is pushed too.
signal script_failed(text: String)
signal message_posted(message: String, data: Variant)
## Such as [code]seen[/code], [code]heard.stone[/code] or [code]arrived[/code].
signal agent_event(agent: int, event: String, data: Variant)
## [param agent] is 0 for a chart that runs on its own.
signal state_entered(agent: int, chart: String, state: String)
signal state_exited(agent: int, chart: String, state: String)
## [param tag] is the one that [method spawn] was given, or 0.
signal agent_spawned(agent: int, type: String, at: Vector2, tag: int)
signal agent_removed(agent: int, type: String, at: Vector2)
signal agent_spoke(agent: int, text: String)
signal sound_made(sound: String, at: Vector2, agent: int)
signal door_changed(door: String, state: DoorState)
signal terrain_changed(cell: Vector2i, terrain: String)
signal object_removed(object: String)
signal ended(won: bool, message: String)
## The run has gone to a snapshot or a save game, so read again whatever you show of it.
signal restored

enum DoorState { OPEN, CLOSING, SHUT, LOCKED }
enum Result { PLAYING, WON, LOST }
# As gw_event_kind.
enum _Event {
	LOG, ERROR, MESSAGE, AGENT, ENTERED, EXITED, SPAWNED, REMOVED, SPEECH, SOUND, DOOR, TERRAIN, OBJECT_REMOVED,
	ACTION_CANCELLED, ENDED,
}

const _Values := preload("values.gd")

## Opened when the node is ready.
@export_file("*.gridwright") var file := ""
## Where to record a [code].gwrun[/code] file from the start, such as [code]user://last.gwrun[/code].
@export var record_to := ""
## Whether it ticks in each physics frame. Otherwise call [method tick].
@export var auto_tick := true
## The size of a cell. The map's top left corner is at this node.
@export var cell_size := Vector2(16, 16)
## The layers that the level was sent from. If there are any, the map lies on them, wherever this node is.
@export var layers: Array[TileMapLayer] = []

var _run: GridwrightNativeRun
var _step := 0.0
var _layer_origin := Vector2i.ZERO
var _functions: Dictionary[String, Callable] = {}
var _actions: Dictionary[int, GridwrightCall] = {}
var _must_resume_actions := false
var _links: Dictionary[int, _Link] = {}
var _ticking := false
var _jumps := 0 # How often the run has been replaced or restored.


# What ties an agent to a node.
class _Link:
	var node: Node2D
	var leads: bool
	var rotates: bool
	var last_position: Vector2


func _init() -> void:
	# Bodies move first, so that a tick sees where they are in this frame.
	process_physics_priority = 1


func _ready() -> void:
	if file and open(file) and record_to:
		start_recording(record_to)


func _physics_process(delta: float) -> void:
	if auto_tick and _run != null and delta > 0:
		tick(0.0 if is_equal_approx(delta, _step) else minf(delta, 1))


## Starts a new run, with no functions, nodes or recording. Its scripts start in the first tick.
func open(path: String) -> bool:
	var bytes: Variant = _Values.read_file(path)
	return bytes != null and _open(bytes, path)


## As [method open], with the text of a file.
func open_text(text: String) -> bool:
	return _open(text.to_utf8_buffer(), "the scenario")


func is_open() -> bool:
	return _run != null


## Runs a tick of up to a second, and emits its signals. With 0 it lasts the scenario's own step.
func tick(seconds := 0.0) -> bool:
	if not _has_run() or not _is_between_ticks():
		return false
	if _must_resume_actions:
		_resume_actions()
	_read_nodes()
	_ticking = true
	var ran: bool = _run.tick(seconds)
	_ticking = false
	if not _check(ran):
		return false
	_place_nodes(false)
	var jumps := _jumps
	for event: Array in _run.events():
		_emit(event)
		if _jumps != jumps: # A handler has left this tick behind.
			return true
	ticked.emit()
	return true


func get_tick() -> int:
	return _run.info()[0] if _has_run() else 0


## In seconds.
func get_time() -> float:
	return _run.info()[1] if _has_run() else 0.0


func get_map_size() -> Vector2i:
	return _run.info()[3] if _has_run() else Vector2i.ZERO


func get_result() -> Result:
	return _run.info()[4] if _has_run() else Result.PLAYING


## Sixteen hex digits, as the command line prints them. Equal runs have equal hashes on every platform.
func get_hash() -> String:
	return String.num_uint64(_run.hash(), 16).lpad(16, "0") if _has_run() else ""


## From the scenario's coordinates, in which a cell's centre is whole, to global ones.
func get_map_transform() -> Transform2D:
	if layers.is_empty() or not is_instance_valid(layers[0]):
		return global_transform * Transform2D(0, cell_size, 0, cell_size / 2)
	var origin := layers[0].map_to_local(_layer_origin)
	var right := layers[0].map_to_local(_layer_origin + Vector2i.RIGHT) - origin
	var down := layers[0].map_to_local(_layer_origin + Vector2i.DOWN) - origin
	return layers[0].global_transform * Transform2D(right, down, origin)


func cell_to_global(cell: Vector2i) -> Vector2:
	return get_map_transform() * Vector2(cell)


func global_to_cell(at: Vector2) -> Vector2i:
	return Vector2i((get_map_transform().affine_inverse() * at + Vector2(0.5, 0.5)).floor())


## All living agents.
func get_agents() -> Array[GridwrightAgent]:
	var agents: Array[GridwrightAgent] = []
	var to_world := get_map_transform()
	for row: Array in _run.agents() if _has_run() else []:
		agents.append(GridwrightAgent.new(row, to_world))
	return agents


## Gives null, with no error, if the agent is not alive.
func get_agent(agent: int) -> GridwrightAgent:
	var row: Variant = _run.agent(agent) if _has_run() else null
	return GridwrightAgent.new(row, get_map_transform()) if row != null else null


## The positions of all living agents, in the order of [method get_agents]. It is much faster for a crowd.
func get_positions() -> PackedVector2Array:
	return get_map_transform() * (_run.poses()[1] as PackedVector2Array) if _has_run() else PackedVector2Array()


## The living agent that the scenario places under this name.
func find_agent(agent_name: String) -> int:
	return _or(_run.find_agent(agent_name), 0) if _has_run() else 0


## Empty off the map.
func get_terrain(cell: Vector2i) -> String:
	return _run.terrain_at(cell)[0] if _has_run() else ""


## The cost of a cell's terrain, or 0 for a wall or off the map.
func get_cost(cell: Vector2i) -> float:
	return _run.terrain_at(cell)[1] if _has_run() else 0.0


func get_doors() -> Dictionary[String, DoorState]:
	var doors: Dictionary[String, DoorState] = {}
	for row: Array in _run.doors() if _has_run() else []:
		doors[row[0]] = row[1]
	return doors


func get_door_cells(door: String) -> Array[Vector2i]:
	for row: Array in _run.doors() if _has_run() else []:
		if row[0] == door:
			return row[2]
	push_error("There is no door '%s'." % door)
	return []


## The cells of the level's objects that no script has removed, by name.
func get_objects() -> Dictionary[String, Vector2i]:
	var objects: Dictionary[String, Vector2i] = {}
	for row: Array in _run.objects() if _has_run() else []:
		objects[row[0]] = row[1]
	return objects


## A variable of the agent's brain, or else of the named chart, or else of the scripts.
func get_variable(variable: String, agent := 0, chart := "") -> Variant:
	return _Values.from_json(_or(_run.variable(agent, chart, variable), "")) if _has_run() else null


func set_variable(variable: String, value: Variant, agent := 0, chart := "") -> bool:
	return _has_run() and _check(_run.set_variable(agent, chart, variable, _Values.to_json(value)))


## With the agent's modifiers.
func get_stat(agent: int, stat: String) -> float:
	return _or(_run.stat(agent, stat), 0.0) if _has_run() else 0.0


func set_stat(agent: int, stat: String, value: float) -> bool:
	return _has_run() and _check(_run.set_stat(agent, stat, value))


## The game moves this agent: before each tick it goes to where the node is. It faces along the node's x axis or, if
## [param rotates] is false, the way that the node last moved.
func control(agent: int, node: Node2D, rotates := true) -> bool:
	return _link(agent, node, true, rotates)


## The scenario moves this node: after each tick it goes to where the agent is.
func attach(agent: int, node: Node2D, rotates := true) -> bool:
	return _link(agent, node, false, rotates)


## Undoes [method control], [method attach] and [method set_pose].
func release(agent: int) -> bool:
	_links.erase(agent)
	return _has_run() and _check(_run.release(agent))


## The game moves this agent from now on. With no heading it keeps the one that it has.
func set_pose(agent: int, at: Vector2, heading := Vector2.ZERO) -> bool:
	var to_map := get_map_transform().affine_inverse()
	return _has_run() and _check(_run.set_pose(agent, to_map * at, to_map.basis_xform(heading)))


## Has the agent walk there, in place of its orders.
func move_to(agent: int, cell: Vector2i) -> bool:
	return _has_run() and _check(_run.move_to(agent, cell))


## The keys left, right, up and down steer the player agents. Any other is their event [code]key.NAME[/code].
func set_key(key: String, down: bool) -> bool:
	return _has_run() and _check(_run.key(key, int(down)))


## As a script's [code]post()[/code].
func post(message: String, data: Variant = null) -> bool:
	return _has_run() and _check(_run.post(message, _Values.to_json(data)))


func tell(agent: int, event: String, data: Variant = null) -> bool:
	return _has_run() and _check(_run.tell(agent, "", event, _Values.to_json(data)))


## Sends an event to a chart that runs on its own.
func tell_chart(chart: String, event: String, data: Variant = null) -> bool:
	return _has_run() and _check(_run.tell(0, chart, event, _Values.to_json(data)))


func make_sound(sound: String, at: Vector2, maker := 0) -> bool:
	return _has_run() and _check(_run.sound(sound, get_map_transform().affine_inverse() * at, maker))


func set_terrain(cell: Vector2i, terrain: String) -> bool:
	return _has_run() and _check(_run.set_terrain(cell, terrain))


func set_door(door: String, state: DoorState) -> bool:
	return _has_run() and _check(_run.set_door(door, state))


## [signal agent_spawned] gives the new agent, with your [param tag].
func spawn(type: String, cell: Vector2i, tag := 0) -> bool:
	return _has_run() and _check(_run.spawn(type, cell, tag))


func remove(agent: int) -> bool:
	return _has_run() and _check(_run.remove(agent))


## Provides a game function that the scenario declares. [param callable] takes a [GridwrightCall] and returns the
## result. If the function is an action, it may await, and calls [method GridwrightCall.finish] instead.
## An empty [Callable] brings the stand-in back.
func define(function: String, callable: Callable) -> bool:
	if not _has_run():
		return false
	if callable.is_null():
		_functions.erase(function)
		return _check(_run.undefine(function))
	if callable.get_argument_count() < 1:
		push_error("The Callable for %s must take a GridwrightCall." % function)
		return false
	if not _check(_run.define(function, _answer)):
		return false
	_functions[function] = callable
	return true


## A copy of the run, for [method restore].
func snapshot() -> RefCounted:
	var copy := GridwrightNativeRun.new()
	return copy if _has_run() and _check(copy.copy_of(_run.id())) else null


## Goes to a [method snapshot], which can be used again. The functions and the recording go on. Controlled and
## attached nodes go to their agents.
func restore(copy: RefCounted) -> bool:
	if copy is not GridwrightNativeRun:
		push_error("restore() takes what GridwrightScenario.snapshot() gave.")
		return false
	if not _has_run() or not _is_between_ticks() or not _check(_run.restore((copy as GridwrightNativeRun).id())):
		return false
	_after_restore()
	return true


## The whole run, with its scenario. Empty after an error.
func save_game() -> PackedByteArray:
	return _or(_run.save(), PackedByteArray()) if _has_run() else PackedByteArray()


## As [method restore], from what [method save_game] gave. No scenario need be open.
func load_game(bytes: PackedByteArray) -> bool:
	var loaded := GridwrightNativeRun.new()
	if not loaded.load(bytes):
		push_error("Cannot load the save game: ", loaded.error())
		return false
	if _run != null:
		return restore(loaded)
	_replace_run(loaded)
	_after_restore()
	return true


## Records from now on into a [code].gwrun[/code] file. It is flushed as it goes, so a crash loses nothing.
func start_recording(path: String) -> bool:
	# An earlier recording may be of the same file, so it ends before that is emptied.
	if not stop_recording():
		return false
	var output := FileAccess.open(path, FileAccess.WRITE)
	if output == null:
		push_error("Cannot record to %s: %s." % [path, error_string(FileAccess.get_open_error())])
		return false
	return _check(_run.record(_writer_to(output)))


func stop_recording() -> bool:
	return _has_run() and _check(_run.stop_recording())


## Names the latest tick in the recording.
func bookmark(title: String) -> bool:
	return _has_run() and _check(_run.bookmark(title))


# The file closes when the run lets go of this Callable.
static func _writer_to(output: FileAccess) -> Callable:
	return func(bytes: PackedByteArray) -> void:
		if not output.is_open():
			return
		if output.store_buffer(bytes):
			output.flush()
		else:
			push_error("Cannot write to %s, so the recording ends here." % output.get_path())
			output.close()


func _open(bytes: PackedByteArray, title: String) -> bool:
	if not _is_between_ticks():
		return false
	var run := GridwrightNativeRun.new()
	if not run.create(bytes):
		push_error("Cannot open %s: %s" % [title, run.error()])
		return false
	_replace_run(run)
	return true


func _replace_run(run: GridwrightNativeRun) -> void:
	_run = run
	_functions.clear()
	_links.clear()
	if not layers.is_empty() and GridwrightTiles.check(layers):
		var region := GridwrightTiles.region_of(layers)
		_layer_origin = region.position
		if region.size != get_map_size():
			push_warning("The layers have %s cells, and the scenario has %s. Send them to Gridwright and re-import."
					% [region.size, get_map_size()])
	_after_jump()


func _after_jump() -> void:
	_jumps += 1
	_step = _run.info()[2]
	var actions := _actions.values()
	_actions.clear()
	for action: GridwrightCall in actions:
		action._cancel()


func _after_restore() -> void:
	_after_jump()
	_must_resume_actions = true # This waits for the next tick, so that the game can define its functions first.
	_place_nodes(true)
	restored.emit()


func _link(agent: int, node: Node2D, leads: bool, rotates: bool) -> bool:
	if node == null or get_agent(agent) == null:
		push_error("The node is null." if node == null else "There is no living agent %d." % agent)
		return false
	if not leads and _links.has(agent) and _links[agent].leads:
		release(agent)
	var link := _Link.new()
	link.node = node
	link.leads = leads
	link.rotates = rotates
	link.last_position = node.global_position
	_links[agent] = link
	if not leads:
		var state := get_agent(agent)
		_place(link, state.position, state.heading)
	return true


func _read_nodes() -> void:
	var to_map := get_map_transform().affine_inverse()
	for agent: int in _links.keys():
		var link := _links[agent]
		if not is_instance_valid(link.node):
			_links.erase(agent)
			if link.leads:
				_run.release(agent)
		elif link.leads:
			var at := link.node.global_position
			var heading := link.node.global_transform.x if link.rotates else at - link.last_position
			heading = to_map.basis_xform(heading).normalized()
			link.last_position = at
			# The link outlasts a dead agent, whom a rollback may bring back.
			if not _run.set_pose(agent, to_map * at, heading) and get_agent(agent) != null:
				_check(false)


func _place_nodes(after_jump: bool) -> void:
	if _links.is_empty():
		return
	var poses: Array = _run.poses()
	var ids: PackedInt64Array = poses[0]
	var positions: PackedVector2Array = poses[1]
	var headings: PackedVector2Array = poses[2]
	var to_world := get_map_transform()
	for i in ids.size():
		var link: _Link = _links.get(ids[i])
		if link != null and is_instance_valid(link.node) and (after_jump or not link.leads):
			_place(link, to_world * positions[i], to_world.basis_xform(headings[i]))
			if after_jump:
				link.node.reset_physics_interpolation()


func _place(link: _Link, at: Vector2, heading: Vector2) -> void:
	link.node.global_position = at
	link.last_position = link.node.global_position
	if link.rotates:
		link.node.global_rotation = heading.angle()


# The library calls this for every game function. It gives whether the call succeeded, and the answer or the cause.
func _answer(row: Array) -> Array:
	var request := GridwrightCall.new(row)
	var callable := _functions[request.function]
	if not callable.is_valid():
		return [false, "the object that provided it has been freed"]
	var result: Variant = null
	if request._action == 0:
		result = callable.call(request)
	else:
		_start_action(request)
	if request._fault:
		_actions.erase(request._action)
		request._finisher = Callable()
		return [false, request._fault]
	return [true, _Values.to_json(result)]


func _start_action(request: GridwrightCall) -> void:
	_actions[request._action] = request
	request._finisher = _finish_action
	_functions[request.function].call(request)


func _finish_action(action: int, json: String) -> void:
	_actions.erase(action)
	_check(_run.finish_action(action, json))


func _resume_actions() -> void:
	_must_resume_actions = false
	for row: Array in _run.actions():
		var request := GridwrightCall.new(row)
		request.resumed = true
		if _functions.has(request.function) and _functions[request.function].is_valid():
			_start_action(request)
		else:
			push_error("The action %s was under way, and will never finish: define it first." % request.function)


func _emit(event: Array) -> void:
	var agent: int = event[1]
	var title: String = event[2]
	var text: String = event[3]
	var at: Vector2 = event[4]
	var number: int = event[5]
	match event[0]:
		_Event.AGENT:
			agent_event.emit(agent, title, _Values.from_json(text))
		_Event.ENTERED:
			state_entered.emit(agent, text, title)
		_Event.EXITED:
			state_exited.emit(agent, text, title)
		_Event.LOG:
			logged.emit(text)
		_Event.ERROR:
			push_error(text)
			script_failed.emit(text)
		_Event.MESSAGE:
			message_posted.emit(title, _Values.from_json(text))
		_Event.SPAWNED:
			agent_spawned.emit(agent, title, get_map_transform() * at, number)
		_Event.REMOVED:
			agent_removed.emit(agent, title, get_map_transform() * at)
		_Event.SPEECH:
			agent_spoke.emit(agent, text)
		_Event.SOUND:
			sound_made.emit(title, get_map_transform() * at, agent)
		_Event.DOOR:
			door_changed.emit(title, DoorState[text.to_upper()])
		_Event.TERRAIN:
			terrain_changed.emit(Vector2i(at.round()), title)
		_Event.OBJECT_REMOVED:
			object_removed.emit(title)
		_Event.ACTION_CANCELLED:
			var action: GridwrightCall = _actions.get(number)
			if _actions.erase(number):
				action._cancel()
		_Event.ENDED:
			ended.emit(title == "won", text)


func _has_run() -> bool:
	if _run == null:
		push_error("No scenario is open. Set the node's file, or call open().")
	return _run != null


func _is_between_ticks() -> bool:
	if _ticking:
		push_error("A game function cannot tick, open, load or restore its own run. Use call_deferred().")
	return not _ticking


func _check(succeeded: bool) -> bool:
	if not succeeded:
		push_error("Gridwright: ", _run.error())
	return succeeded


func _or(value: Variant, otherwise: Variant) -> Variant:
	return value if _check(value != null) else otherwise
