@tool
class_name GridwrightTileRules
extends Resource
## Says which tiles are walls, and what the others cost.
##
## Where no rules are given, those in the first layer's metadata [code]gridwright_rules[/code] apply, or else these
## defaults.

## A tile is a wall if it has a collision polygon on one of these physics layers.
@export_flags_2d_physics var collision_mask := 0xFFFFFFFF
## A tile is a wall if its custom data of this name is true.
@export var wall_data := "solid"
## A tile is a wall if its custom data of this name is false.
@export var walkable_data := "walkable"
## The custom data that holds a tile's cost. A tile with 0 leaves the cost to the layers under it, or else costs 1.
@export var cost_data := "cost"
## Whether a cell with no tile in any layer is a wall.
@export var empty_is_wall := false


func is_wall(tile: TileData, tile_set: TileSet) -> bool:
	for layer in tile_set.get_physics_layers_count():
		var counts := tile_set.get_physics_layer_collision_layer(layer) & collision_mask != 0
		if counts and tile.get_collision_polygons_count(layer) > 0:
			return true
	if tile.has_custom_data(wall_data) and tile.get_custom_data(wall_data):
		return true
	return tile.has_custom_data(walkable_data) and not tile.get_custom_data(walkable_data)


## Gives 0 if the tile has no cost of its own.
func get_cost(tile: TileData) -> float:
	var cost: Variant = tile.get_custom_data(cost_data) if tile.has_custom_data(cost_data) else 0
	if (cost is int or cost is float) and cost > 0:
		return clampf(cost, GridwrightPathfinder.MIN_WEIGHT, GridwrightPathfinder.MAX_WEIGHT)
	return 0
