@tool
class_name GridwrightTiles
extends RefCounted
## The walls and costs that some [TileMapLayer]s have together.

enum _Kind { EMPTY, FLOOR, WALL }

## The cells that the layers use. The arrays have a number for each, row by row.
var region: Rect2i
var weights := PackedFloat32Array()
## A cell's weight, or 0 for a wall.
var costs := PackedFloat32Array()


## A wall in any layer counts, and the cost of the last layer that has one. Gives null after an error.
static func read(layers: Array[TileMapLayer], rules: GridwrightTileRules = null) -> GridwrightTiles:
	if not check(layers):
		return null
	if rules == null and layers[0].has_meta("gridwright_rules"):
		rules = layers[0].get_meta("gridwright_rules") as GridwrightTileRules
	if rules == null:
		rules = GridwrightTileRules.new()
	var tiles := GridwrightTiles.new()
	tiles.region = region_of(layers)
	tiles._fill(layers, rules)
	return tiles


## Whether the layers make one grid of squares or diamonds. If not, it pushes an error.
static func check(layers: Array[TileMapLayer]) -> bool:
	var fault := _fault_of(layers)
	if fault:
		push_error("Cannot read the tiles: ", fault)
	return fault.is_empty()


static func region_of(layers: Array[TileMapLayer]) -> Rect2i:
	var all := Rect2i()
	for layer in layers:
		var used := layer.get_used_rect()
		if used.has_area():
			all = all.merge(used) if all.has_area() else used
	return all


static func _fault_of(layers: Array[TileMapLayer]) -> String:
	if layers.is_empty() or layers.has(null):
		return "a TileMapLayer is missing."
	for layer in layers:
		var tile_set := layer.tile_set
		if tile_set == null:
			return "%s has no TileSet." % layer.name
		var diamonds := tile_set.tile_shape == TileSet.TILE_SHAPE_ISOMETRIC and tile_set.tile_layout in [
				TileSet.TILE_LAYOUT_DIAMOND_RIGHT, TileSet.TILE_LAYOUT_DIAMOND_DOWN]
		if tile_set.tile_shape != TileSet.TILE_SHAPE_SQUARE and not diamonds:
			return "the tiles of %s must be square, or isometric with a diamond layout." % layer.name
		if layer.map_to_local(Vector2i(1, 2)) != layers[0].map_to_local(Vector2i(1, 2)):
			return "%s and %s have different grids." % [layers[0].name, layer.name]
	return "" if region_of(layers).has_area() else "%s has no tiles." % layers[0].name


func _fill(layers: Array[TileMapLayer], rules: GridwrightTileRules) -> void:
	var kinds := PackedByteArray()
	kinds.resize(region.get_area())
	weights.resize(region.get_area())
	weights.fill(1)
	for layer in layers:
		# All the cells that show one tile share its TileData, so the rules look at each tile once.
		var wall_of: Dictionary[TileData, bool] = {null: false}
		var cost_of: Dictionary[TileData, float] = {null: 0.0}
		for cell in layer.get_used_cells():
			var source := layer.get_cell_source_id(cell)
			var tile := layer.get_cell_tile_data(cell) if layer.tile_set.has_source(source) else null
			if not wall_of.has(tile):
				wall_of[tile] = rules.is_wall(tile, layer.tile_set)
				cost_of[tile] = rules.get_cost(tile)
			var index := (cell.y - region.position.y) * region.size.x + cell.x - region.position.x
			kinds[index] = maxi(kinds[index], _Kind.WALL if wall_of[tile] else _Kind.FLOOR)
			if cost_of[tile] > 0:
				weights[index] = cost_of[tile]
	costs = weights.duplicate()
	for index in kinds.size():
		if kinds[index] == _Kind.WALL or (kinds[index] == _Kind.EMPTY and rules.empty_is_wall):
			costs[index] = 0
