@tool
class_name GridwrightLevelFile
extends RefCounted
## Writes [TileMapLayer]s as a Tiled map, which the Gridwright editor imports and then follows.
##
## The map has the walls and costs as terrains, the layers' art, and a marker for each [Marker2D] among their
## children. Its cell 0,0 is the top left one that the layers use.

# The symbols of the terrains besides floor and wall. The editor gives the user's own terrains small letters first.
const _SYMBOLS := "ZYXWVUTSRQPONMLKJIHGFEDCBA9876543210!$%()*+-/:?@[]^_{|}zyxwvutsrqponlkjihgfedcba"
# A terrain's tile has its cost in hundredths for an id, so it keeps that from one sending to the next.
const _FIRST_ART_ID := 200_000

var _layers: Array[TileMapLayer]
var _tiles: GridwrightTiles
var _folder: String
var _tile_size: Vector2i
var _symbols: Dictionary[int, String] = {100: ".", 0: "#"} # By cost in hundredths, which is 0 for a wall.
var _art_sets := PackedStringArray()
var _art_ids: Dictionary[Vector4i, int] = {}


## Writes a [code].tmx[/code] file, or pushes an error and gives false.
static func write(layers: Array[TileMapLayer], path: String, rules: GridwrightTileRules = null) -> bool:
	var level := GridwrightLevelFile.new()
	level._tiles = GridwrightTiles.read(layers, rules)
	if level._tiles == null:
		return false
	level._layers = layers
	level._folder = ProjectSettings.globalize_path(path).get_base_dir()
	level._tile_size = layers[0].tile_set.tile_size
	var earlier := FileAccess.get_file_as_string(path) if FileAccess.file_exists(path) else ""
	level._keep_symbols(earlier)
	var text := level._map()
	if text.is_empty():
		return false
	if text == earlier:
		return true # Or the editor would offer to re-import nothing.
	var output := FileAccess.open(path, FileAccess.WRITE)
	if output == null or not output.store_string(text):
		var error := output.get_error() if output else FileAccess.get_open_error()
		push_error("Cannot write %s: %s." % [path, error_string(error)])
		return false
	return true


# Re-importing takes a known symbol with a new name for a renamed terrain. So a symbol must never pass to another cost.
func _keep_symbols(earlier: String) -> void:
	var terrain := RegEx.create_from_string(r'<tile id="(\d+)" type="cost [\s\S]*?symbol" value="(.)"')
	for found in terrain.search_all(earlier):
		_symbols[int(found.get_string(1))] = found.get_string(2)


func _add_symbol(cost: int) -> bool:
	for symbol in _SYMBOLS:
		if _symbols.find_key(symbol) == null:
			_symbols[cost] = symbol
			return true
	push_error("A level holds %d costs, with those of earlier sendings. Use fewer, or delete its file."
			% (_SYMBOLS.length() + 1))
	return false


func _map() -> String:
	var cells := PackedInt64Array()
	for cost in _tiles.costs:
		var hundredths := roundi(cost * 100)
		if not _symbols.has(hundredths) and not _add_symbol(hundredths):
			return ""
		cells.append(hundredths + 1)
	var tile_layers := _tile_layer("Terrain", cells, false)
	if _layers[0].tile_set.tile_shape == TileSet.TILE_SHAPE_SQUARE:
		for i in _layers.size():
			# A layer's own name, such as Walls, would be taken for a rule.
			tile_layers += _tile_layer("Art %d" % (i + 1), _art_of(i), _layers[i].visible)
	return """<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="%d" height="%d" tilewidth="%d" tileheight="%d" infinite="0">
%s%s%s%s</map>
""" % [_tiles.region.size.x, _tiles.region.size.y, _tile_size.x, _tile_size.y, _terrain_set(),
			"".join(_art_sets), tile_layers, _markers()]


func _terrain_set() -> String:
	var tiles := _terrain(100, "floor", "f1efe9") + _terrain(0, "wall", "39404e")
	for cost: int in _symbols.keys().slice(2):
		var color := Color("c4c7cc") if cost < 100 else Color("d9c7ab").lerp(Color("7a5c38"), 1 - 100.0 / cost)
		tiles += _terrain(cost, "cost " + _number(cost), color.to_html(false))
	return """ <tileset firstgid="1" name="Terrains" tilewidth="%d" tileheight="%d" tilecount="%d" columns="0">
%s </tileset>
""" % [_tile_size.x, _tile_size.y, _symbols.size(), tiles]


func _terrain(cost: int, title: String, color: String) -> String:
	return """  <tile id="%d" type="%s"><properties>
   <property name="collides" type="bool" value="%s"/>
   <property name="gridwright.cost" value="%s"/>
   <property name="gridwright.symbol" value="%s"/>
   <property name="gridwright.colour" value="#%s"/>
  </properties></tile>
""" % [cost, title, cost == 0, _number(cost) if cost else "blocked", _symbols[cost], color]


func _number(hundredths: int) -> String:
	return String.num(hundredths / 100.0, 2).trim_suffix(".0")


func _tile_layer(title: String, ids: PackedInt64Array, visible: bool) -> String:
	var size := _tiles.region.size
	var rows := PackedStringArray()
	for y in size.y:
		rows.append(",".join(PackedStringArray(Array(ids.slice(y * size.x, (y + 1) * size.x)))))
	return ' <layer name="%s" width="%d" height="%d" visible="%d"><data encoding="csv">\n%s\n</data></layer>\n' % [
			title, size.x, size.y, int(visible), ",\n".join(rows)]


func _art_of(position: int) -> PackedInt64Array:
	var layer := _layers[position]
	var ids := PackedInt64Array()
	ids.resize(_tiles.region.get_area())
	for cell in layer.get_used_cells():
		var source := layer.get_cell_source_id(cell)
		var tile := layer.get_cell_tile_data(cell) if layer.tile_set.has_source(source) else null
		if tile == null:
			continue
		var coords := layer.get_cell_atlas_coords(cell)
		var key := Vector4i(position, source, coords.x, coords.y)
		if not _art_ids.has(key):
			_art_ids[key] = _add_art(layer.tile_set.get_source(source), coords, tile.texture_origin)
		if _art_ids[key] == 0:
			continue
		var at := cell - _tiles.region.position
		ids[at.y * _tiles.region.size.x + at.x] = (_art_ids[key]
				| int(tile.flip_h != layer.is_cell_flipped_h(cell)) << 31
				| int(tile.flip_v != layer.is_cell_flipped_v(cell)) << 30
				| int(tile.transpose != layer.is_cell_transposed(cell)) << 29)
	return ids


# Gives the tile's id, or 0 if its texture is no picture file. Each has a set of its own, which holds its offset.
func _add_art(source: TileSetAtlasSource, coords: Vector2i, origin: Vector2i) -> int:
	var picture := source.texture.resource_path if source.texture else ""
	if picture.get_extension().to_lower() not in ["png", "jpg", "jpeg", "bmp"]:
		return 0
	var part := source.get_tile_texture_region(coords)
	# Godot centres a picture on its cell, and Tiled puts it in the bottom left corner.
	var shift := Vector2i(Vector2(_tile_size - part.size) * Vector2(0.5, -0.5)) - origin
	var id := _FIRST_ART_ID + _art_sets.size()
	_art_sets.append(""" <tileset firstgid="%d" name="Art %d" tilewidth="%d" tileheight="%d" tilecount="1" columns="0">
  <tileoffset x="%d" y="%d"/>
  <tile id="0" x="%d" y="%d" width="%d" height="%d"><image source="%s" width="%d" height="%d"/></tile>
 </tileset>
""" % [id, _art_sets.size() + 1, part.size.x, part.size.y, shift.x, shift.y, part.position.x, part.position.y,
			part.size.x, part.size.y, _relative(picture).xml_escape(true), source.texture.get_width(),
			source.texture.get_height()])
	return id


func _relative(path: String) -> String:
	var from := _folder.split("/", false)
	var to := ProjectSettings.globalize_path(path).split("/", false)
	var shared := 0
	while shared < mini(from.size(), to.size()) and from[shared] == to[shared]:
		shared += 1
	if shared == 0:
		return ProjectSettings.globalize_path(path)
	return "../".repeat(from.size() - shared) + "/".join(to.slice(shared))


func _markers() -> String:
	var objects := ""
	var ids: Dictionary[int, bool] = {0: true}
	for layer in _layers:
		for child in layer.get_children():
			var marker := child as Marker2D
			if marker == null:
				continue
			# Re-importing knows an object by its id, so that comes from the name and not from the order.
			var id := String(marker.name).hash() & 0x3FFFFFFF
			while ids.has(id):
				id += 1
			ids[id] = true
			var cell := layer.local_to_map(marker.position) - _tiles.region.position
			var at := (Vector2(cell) + Vector2(0.5, 0.5)) * Vector2(_tile_size)
			var type := str(marker.get_meta("gridwright_class", ""))
			objects += '  <object id="%d" name="%s" type="%s" x="%s" y="%s" rotation="%d"><point/></object>\n' % [
					id, String(marker.name).xml_escape(true), type.xml_escape(true), at.x, at.y,
					roundi(marker.rotation_degrees)]
	return ' <objectgroup name="Objects">\n%s </objectgroup>\n' % objects
