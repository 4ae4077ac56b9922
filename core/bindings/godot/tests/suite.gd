extends Node
## What a test can check. An error or a warning that it does not expect fails it too.

var errors: Errors
var faults := PackedStringArray()
var checks := 0


class Errors extends Logger:
	var _messages := PackedStringArray()

	func _log_error(_function: String, _file: String, _line: int, code: String, rationale: String, _notify: bool,
			_type: int, _backtraces: Array[ScriptBacktrace]) -> void:
		_messages.append(code + rationale)

	func take() -> PackedStringArray:
		var taken := _messages
		_messages = PackedStringArray()
		return taken


func check(condition: bool, what := "it is false") -> void:
	checks += 1
	if not condition:
		var frames := get_stack().filter(func(frame: Dictionary) -> bool: return frame.source.ends_with("_test.gd"))
		faults.append("line %d: %s" % [frames[0].line, what])


func equal(actual: Variant, expected: Variant) -> void:
	check(typeof(actual) == typeof(expected) and actual == expected,
			"%s is not %s" % [var_to_str(actual), var_to_str(expected)])


## Checks that exactly one error has come since the last look, and that it has this text.
func expect_error(text: String) -> void:
	var taken := errors.take()
	check(taken.size() == 1 and text in taken[0], "wanted an error with '%s', and got %s" % [text, taken])


## The list gets the arguments of each emission.
func watch(emitter: Signal) -> Array[Array]:
	var emissions: Array[Array] = []
	emitter.connect(func(...arguments: Array) -> void: emissions.append(arguments))
	return emissions
