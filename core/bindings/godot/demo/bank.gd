extends Node2D
## Makes TileMapLayers of the Tiled level that the scenario was made from. A game would have its own.

const LEVEL := "res://heist/bank.tmx"
const PICTURE := preload("res://heist/bank.png")
const TILE := Vector2i(16, 16)
const COLUMNS := 6

var layers: Array[TileMapLayer] = []

var _tile_set := TileSet.new()
var _atlas := TileSetAtlasSource.new()


func _ready() -> void:
	_tile_set.tile_size = TILE
	_tile_set.add_physics_layer()
	_tile_set.add_source(_atlas, 0)
	_atlas.texture = PICTURE
	for id in COLUMNS * _atlas.get_atlas_grid_size().y:
		_atlas.create_tile(_coords_of(id))

	var xml := XMLParser.new()
	xml.open(LEVEL)
	var tile := 0
	while xml.read() == OK:
		if xml.get_node_type() != XMLParser.NODE_ELEMENT:
			continue
		if xml.get_node_name() == "tile":
			tile = int(xml.get_named_attribute_value("id"))
		elif xml.get_named_attribute_value_safe("name") == "collides":
			_make_solid(tile)
		elif xml.get_node_name() == "data":
			xml.read()
			_add_layer(xml.get_node_data().strip_edges().split("\n"))


func _coords_of(id: int) -> Vector2i:
	@warning_ignore("integer_division")
	return Vector2i(id % COLUMNS, id / COLUMNS)


func _make_solid(id: int) -> void:
	var tile := _atlas.get_tile_data(_coords_of(id), 0)
	tile.add_collision_polygon(0)
	tile.set_collision_polygon_points(0, 0, [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)])


func _add_layer(rows: PackedStringArray) -> void:
	var layer := TileMapLayer.new()
	layer.tile_set = _tile_set
	for y in rows.size():
		var ids := rows[y].strip_edges().split(",", false)
		for x in ids.size():
			if ids[x] != "0":
				layer.set_cell(Vector2i(x, y), 0, _coords_of(int(ids[x]) - 1))
	add_child(layer)
	layers.append(layer)
