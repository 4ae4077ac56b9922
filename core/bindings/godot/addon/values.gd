extends RefCounted
# Godot's values to and from the JSON and the files that the library takes.


## A Vector2 or Vector2i becomes {x, y}, which scripts take for a place.
static func to_json(value: Variant) -> String:
	return "" if value == null else JSON.stringify(_plain(value), "", false, true)


static func from_json(json: Variant) -> Variant:
	return JSON.parse_string(json) if json else null


## Gives null after an error.
static func read_file(path: String) -> Variant:
	var bytes := FileAccess.get_file_as_bytes(path)
	if FileAccess.get_open_error() == OK:
		return bytes
	push_error("Cannot read %s: %s." % [path, error_string(FileAccess.get_open_error())])
	return null


static func _plain(value: Variant, depth := 0) -> Variant:
	if depth > 64:
		push_error("A value for Gridwright is nested too deeply, or holds itself.")
		return null
	if value is Vector2 or value is Vector2i:
		return {"x": value.x, "y": value.y}
	if value is Array or value is PackedVector2Array:
		var items := []
		for item: Variant in value:
			items.append(_plain(item, depth + 1))
		return items
	if value is Dictionary:
		var members := {}
		for key: Variant in value:
			members[key] = _plain(value[key], depth + 1)
		return members
	return value
