@tool
extends EditorPlugin
# Adds Send to Gridwright to the 2D editor's toolbar and to Project > Tools.

const Exporter := preload("exporter.gd")

const TITLE := "Send to Gridwright"
const PROGRAM_SETTING := "gridwright/editor_program"
const LEVEL_FOLDER := "res://gridwright_levels"

var _button := Button.new()
var _exporter := Exporter.new()
var _editors: Dictionary[String, int] = {} # The process that was started for each level.


func _enter_tree() -> void:
	var settings := EditorInterface.get_editor_settings()
	if not settings.has_setting(PROGRAM_SETTING):
		settings.set_setting(PROGRAM_SETTING, "")
	settings.set_initial_value(PROGRAM_SETTING, "", false)
	settings.add_property_info({"name": PROGRAM_SETTING, "type": TYPE_STRING, "hint": PROPERTY_HINT_GLOBAL_FILE})
	_button.text = TITLE
	_button.tooltip_text = "Write the selected layers as a level for the Gridwright editor."
	_button.flat = true
	_button.pressed.connect(send)
	add_control_to_container(CONTAINER_CANVAS_EDITOR_MENU, _button)
	add_tool_menu_item(TITLE, send)
	add_export_plugin(_exporter)
	EditorInterface.get_selection().selection_changed.connect(_show_button)
	_show_button()


func _exit_tree() -> void:
	EditorInterface.get_selection().selection_changed.disconnect(_show_button)
	remove_export_plugin(_exporter)
	remove_tool_menu_item(TITLE)
	remove_control_from_container(CONTAINER_CANVAS_EDITOR_MENU, _button)
	_button.queue_free()


# Writes only the level. The scenario that holds the user's logic is another file, and re-imports it.
func send() -> void:
	var layers := _selected_layers()
	var scene := EditorInterface.get_edited_scene_root()
	if layers.is_empty():
		_tell("Select one or more TileMapLayers to send.", EditorToaster.SEVERITY_WARNING)
		return
	if scene.scene_file_path.is_empty():
		_tell("Save the scene first, since the level takes its name.", EditorToaster.SEVERITY_WARNING)
		return
	var level := LEVEL_FOLDER.path_join(scene.scene_file_path.trim_prefix("res://").get_basename() + ".tmx")
	DirAccess.make_dir_recursive_absolute(level.get_base_dir())
	if not GridwrightLevelFile.write(layers, level):
		_tell("The layers were not sent. See the Output panel.", EditorToaster.SEVERITY_ERROR)
		return
	_open_editor(level)


func _open_editor(level: String) -> void:
	var program: String = EditorInterface.get_editor_settings().get_setting(PROGRAM_SETTING)
	if program.is_empty():
		_tell("Wrote %s. Open it in Gridwright, or set Editor Settings > Gridwright > Editor Program." % level)
		return
	if _editors.has(level) and OS.is_process_running(_editors[level]):
		_tell("Wrote %s. Gridwright offers to re-import what has changed." % level)
		return
	var scenario := level.get_basename() + ".gridwright"
	var opened := ProjectSettings.globalize_path(scenario if FileAccess.file_exists(scenario) else level)
	var process := OS.create_process(program, [opened]) if FileAccess.file_exists(program) else -1
	if process < 0:
		_tell("Wrote %s, but cannot start %s." % [level, program], EditorToaster.SEVERITY_ERROR)
		return
	_editors[level] = process
	_tell("Wrote %s, and started Gridwright." % level)


# In the order in which they are drawn.
func _selected_layers() -> Array[TileMapLayer]:
	var layers: Array[TileMapLayer] = []
	for node in EditorInterface.get_selection().get_selected_nodes():
		if node is TileMapLayer:
			layers.append(node)
	layers.sort_custom(func(a: Node, b: Node) -> bool: return b.is_greater_than(a))
	return layers


func _show_button() -> void:
	_button.visible = not _selected_layers().is_empty()


func _tell(message: String, severity := EditorToaster.SEVERITY_INFO) -> void:
	print(message)
	EditorInterface.get_editor_toaster().push_toast(message, severity)
