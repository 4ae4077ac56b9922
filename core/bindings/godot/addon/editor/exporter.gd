@tool
extends EditorExportPlugin
# Godot exports only its own resources, so this adds the project's scenarios and charts.


func _get_name() -> String:
	return "Gridwright"


func _export_begin(_features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	_add_folder("res://")


func _add_folder(folder: String) -> void:
	if FileAccess.file_exists(folder.path_join(".gdignore")):
		return
	for file in DirAccess.get_files_at(folder):
		var path := folder.path_join(file)
		if file.get_extension().to_lower() in ["gridwright", "scxml"] and not _is_excluded(path):
			add_file(path, FileAccess.get_file_as_bytes(path), false)
	for child in DirAccess.get_directories_at(folder):
		if not child.begins_with("."):
			_add_folder(folder.path_join(child))


func _is_excluded(path: String) -> bool:
	for filter in get_export_preset().get_exclude_filter().split(",", false):
		if path.matchn(filter.strip_edges()) or path.trim_prefix("res://").matchn(filter.strip_edges()):
			return true
	return false
