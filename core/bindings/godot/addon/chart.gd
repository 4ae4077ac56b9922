class_name GridwrightChart
extends Node
## Runs one statechart, with a clock of its own.
##
## A method that fails pushes an error, and gives false or null.

signal state_entered(state: String)
signal state_exited(state: String)
signal logged(text: String)
## The chart's code has failed. The error is pushed too.
signal script_failed(text: String)
## The chart has reached a final state at its top.
signal finished

# As gw_chart_event_kind.
enum _Event { ENTERED, EXITED, LOG, ERROR, FINISHED }

const _Values := preload("values.gd")

## Opened when the node is ready.
@export_file("*.scxml", "*.gridwright") var file := ""
## Which chart of a [code].gridwright[/code] file, if that has several.
@export var chart_name := ""
@export var random_seed := 0
## Whether its time passes in each physics frame. Otherwise call [method advance].
@export var auto_advance := true

var _chart: GridwrightNativeChart
var _unsent: Array[Array] = []
var _emitting := false


func _ready() -> void:
	if file:
		open(file, chart_name)


func _physics_process(delta: float) -> void:
	if auto_advance and _chart != null:
		advance(delta)


## Enters the initial states. Their signals wait for the end of the frame or the chart's next step, so that you can
## connect first.
func open(path: String, chart := "") -> bool:
	var bytes: Variant = _Values.read_file(path)
	if bytes == null:
		return false
	var opened := GridwrightNativeChart.new()
	if path.get_extension().to_lower() == "gridwright":
		return _start(opened, opened.from_scenario(bytes, chart, random_seed), path)
	return _start(opened, opened.from_scxml(bytes, random_seed), path)


## As [method open], with the text of an SCXML file.
func open_text(scxml: String) -> bool:
	var opened := GridwrightNativeChart.new()
	return _start(opened, opened.from_scxml(scxml.to_utf8_buffer(), random_seed), "the chart")


## Runs until the chart is idle. Signals keep their order if a handler sends too.
func send(event: String, data: Variant = null) -> bool:
	return _has_chart() and _after_step(_chart.send(event, _Values.to_json(data)))


## Lets time pass, so that delayed events arrive.
func advance(seconds: float) -> bool:
	return _has_chart() and _after_step(_chart.advance(seconds))


## The active states, in document order.
func get_states() -> PackedStringArray:
	return PackedStringArray(_chart.states()) if _has_chart() else PackedStringArray()


func is_active(state: String) -> bool:
	return get_states().has(state)


func get_variable(variable: String) -> Variant:
	if not _has_chart():
		return null
	var json: Variant = _chart.variable(variable)
	return _Values.from_json(json) if _check(json != null) else null


## Runs until the chart is idle, since the value may open a guard.
func set_variable(variable: String, value: Variant) -> bool:
	return _has_chart() and _after_step(_chart.set_variable(variable, _Values.to_json(value)))


## A copy of the running chart, for [method restore].
func snapshot() -> RefCounted:
	var copy := GridwrightNativeChart.new()
	return copy if _has_chart() and _check(copy.copy_of(_chart.id())) else null


## Goes to a [method snapshot], which can be used again. It emits no signals.
func restore(copy: RefCounted) -> bool:
	if copy is not GridwrightNativeChart:
		push_error("restore() takes what GridwrightChart.snapshot() gave.")
		return false
	var restored := GridwrightNativeChart.new()
	if not restored.copy_of((copy as GridwrightNativeChart).id()):
		push_error("Cannot restore the chart: ", restored.error())
		return false
	_chart = restored
	_unsent.clear()
	return true


func _start(opened: GridwrightNativeChart, succeeded: bool, title: String) -> bool:
	if not succeeded:
		push_error("Cannot open %s: %s" % [title, opened.error()])
		return false
	_chart = opened
	_unsent.assign(_chart.events())
	_emit_all.call_deferred()
	return true


func _after_step(succeeded: bool) -> bool:
	if _check(succeeded):
		_unsent.append_array(_chart.events())
		_emit_all()
	return succeeded


func _emit_all() -> void:
	if _emitting:
		return
	_emitting = true
	while not _unsent.is_empty():
		var event: Array = _unsent.pop_front()
		var text: String = event[1]
		match event[0]:
			_Event.ENTERED:
				state_entered.emit(text)
			_Event.EXITED:
				state_exited.emit(text)
			_Event.LOG:
				logged.emit(text)
			_Event.ERROR:
				push_error(text)
				script_failed.emit(text)
			_Event.FINISHED:
				finished.emit()
	_emitting = false


func _has_chart() -> bool:
	if _chart == null:
		push_error("No chart is open. Set the node's file, or call open().")
	return _chart != null


func _check(succeeded: bool) -> bool:
	if not succeeded:
		push_error("Gridwright: ", _chart.error())
	return succeeded
