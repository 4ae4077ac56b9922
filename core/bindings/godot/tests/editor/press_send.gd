@tool
extends EditorPlugin
## Sends a layer twice, with a stand-in for the Gridwright editor that notes which file it is given.


func _ready() -> void:
	await get_tree().create_timer(1).timeout
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	var program := ProjectSettings.globalize_path("res://note-file")
	EditorInterface.get_editor_settings().set_setting("gridwright/editor_program", program)
	EditorInterface.open_scene_from_path("res://tests/editor/room.tscn")
	var layer := EditorInterface.get_edited_scene_root() as TileMapLayer
	EditorInterface.get_selection().add_node(layer)
	await get_tree().create_timer(0.5).timeout
	for x in 2:
		layer.set_cell(Vector2i(x, 0), 0, Vector2i.ZERO)
		for button: Button in EditorInterface.get_base_control().find_children("", "Button", true, false):
			if button.text == "Send to Gridwright" and button.visible:
				button.pressed.emit()
		await get_tree().create_timer(1).timeout
		if x == 0:
			FileAccess.open("res://gridwright_levels/tests/editor/room.gridwright", FileAccess.WRITE).store_line("mine")
	get_tree().quit()
