class_name GridwrightCall
extends RefCounted
## A call of one of the game's functions, from a script or a chart. See [method GridwrightScenario.define].

## The action's result is no longer wanted: its caller has gone, or the run was restored, loaded or opened anew.
signal cancelled

const _Values := preload("values.gd")

var function: String
var arguments: Array
## The agent whose code calls, or 0.
var agent: int
## Whether the action was already under way in a save game or a snapshot that the run has just gone to.
var resumed := false

var _action: int
var _fault := ""
var _finisher: Callable # Valid while the action is under way.


func _init(row: Array) -> void:
	function = row[0]
	arguments = _Values.from_json(row[1])
	agent = row[2]
	_action = row[3]


## Ends an action, with this result. It does nothing once the action has ended or been cancelled.
func finish(result: Variant = null) -> void:
	if _action == 0:
		push_error("%s is not declared as an action, so return its result." % function)
	elif _finisher.is_valid():
		_finisher.call(_action, _Values.to_json(result))
		_finisher = Callable()


## Makes the call throw an Error in the script. Use it before your function returns or awaits.
func fail(message: String) -> void:
	_fault = message if message else "it failed"


func _cancel() -> void:
	_finisher = Callable()
	cancelled.emit()
