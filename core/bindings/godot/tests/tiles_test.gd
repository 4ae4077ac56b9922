extends "suite.gd"

# The tiles, by their columns in the atlas.
const SYMBOLS := ".#Sm"
const CORNER := Vector2i(-3, -2)

var tile_set := TileSet.new()


func _init() -> void:
	tile_set.add_physics_layer()
	for i in 2:
		tile_set.add_custom_data_layer()
		tile_set.set_custom_data_layer_name(i, ["solid", "cost"][i])
		tile_set.set_custom_data_layer_type(i, [TYPE_BOOL, TYPE_FLOAT][i])
	var atlas := TileSetAtlasSource.new()
	atlas.texture = preload("res://heist/bank.png")
	tile_set.add_source(atlas, 0)
	for x in SYMBOLS.length():
		atlas.create_tile(Vector2i(x, 0))
	atlas.get_tile_data(Vector2i(1, 0), 0).add_collision_polygon(0)
	atlas.get_tile_data(Vector2i(2, 0), 0).set_custom_data("solid", true)
	atlas.get_tile_data(Vector2i(3, 0), 0).set_custom_data("cost", 2.5)


func layer_of(...rows: Array) -> TileMapLayer:
	var layer := TileMapLayer.new()
	layer.tile_set = tile_set
	for y in rows.size():
		for x: int in rows[y].length():
			if rows[y][x] != " ":
				layer.set_cell(CORNER + Vector2i(x, y), 0, Vector2i(SYMBOLS.find(rows[y][x]), 0))
	add_child(layer)
	return layer


func test_walls_come_from_collisions_and_custom_data() -> void:
	var layer := layer_of(".#S m")
	equal(GridwrightTiles.read([layer]).costs, PackedFloat32Array([1, 0, 0, 1, 2.5]))
	var rules := GridwrightTileRules.new()
	rules.collision_mask = 2
	rules.empty_is_wall = true
	equal(GridwrightTiles.read([layer], rules).costs, PackedFloat32Array([1, 1, 0, 0, 2.5]))
	rules.walkable_data = "solid"
	rules.wall_data = ""
	layer.set_meta("gridwright_rules", rules)
	equal(GridwrightTiles.read([layer]).costs, PackedFloat32Array([0, 0, 1, 0, 0]))


func test_layers_add_up() -> void:
	var pathfinder := GridwrightPathfinder.from_layers([layer_of("mm#", "..."), layer_of(".#..")])
	equal(pathfinder.region, Rect2i(CORNER, Vector2i(4, 2)))
	equal(pathfinder.get_path_cost(CORNER + Vector2i(3, 0), CORNER), 6.5)
	pathfinder.set_point_solid(CORNER + Vector2i.RIGHT, false)
	equal(pathfinder.get_path_cost(CORNER, CORNER + Vector2i.RIGHT), 2.5)


func test_points_are_the_centres_of_the_tiles() -> void:
	var layer := layer_of("...", "...")
	tile_set.tile_size = Vector2i(32, 16)
	for layout: TileSet.TileLayout in [TileSet.TILE_LAYOUT_STACKED, TileSet.TILE_LAYOUT_DIAMOND_RIGHT,
			TileSet.TILE_LAYOUT_DIAMOND_DOWN]:
		tile_set.tile_shape = TileSet.TILE_SHAPE_ISOMETRIC if layout else TileSet.TILE_SHAPE_SQUARE
		tile_set.tile_layout = layout
		var pathfinder := GridwrightPathfinder.from_layers([layer])
		for cell in layer.get_used_cells():
			equal(pathfinder.get_point_position(cell), layer.map_to_local(cell))


func test_layers_that_make_no_grid_are_refused() -> void:
	equal(GridwrightPathfinder.from_layers([]), null)
	expect_error("is missing")
	equal(GridwrightPathfinder.from_layers([layer_of()]), null)
	expect_error("has no tiles")
	tile_set.tile_shape = TileSet.TILE_SHAPE_HEXAGON
	check(not GridwrightLevelFile.write([layer_of(".")], "user://refused.tmx"))
	expect_error("must be square")


func test_a_scenario_lies_on_its_layers() -> void:
	var layer := layer_of("..", "..")
	layer.transform = Transform2D(0, Vector2(2, 2), 0, Vector2(100, 50))
	var scenario := GridwrightScenario.new()
	scenario.layers = [layer]
	add_child(scenario)
	scenario.open("res://heist.gridwright")
	expect_error("The layers have (2, 2) cells, and the scenario has (30, 18)")
	var centre := layer.to_global(layer.map_to_local(CORNER + Vector2i(2, 15)))
	equal(scenario.get_agent(scenario.find_agent("thief")).position, centre)
	equal(scenario.global_to_cell(centre - Vector2(15, 15)), Vector2i(2, 15))


## scripts/test-godot has the command line read this file.
func test_a_level_is_written() -> void:
	var walls := layer_of("#####", "#   #", "#S  #", "#####")
	walls.name = "Walls"
	for title: String in ["Start", "R&D"]:
		var marker := Marker2D.new()
		marker.name = title
		marker.position = walls.map_to_local(CORNER + Vector2i(1 if title == "Start" else 3, 1))
		walls.add_child(marker)
	check(GridwrightLevelFile.write([layer_of(".....", "..m..", "..m..", "....."), walls], "res://sent.tmx"))
	var text := FileAccess.get_file_as_string("res://sent.tmx")
	check("1,101,251,101,1,\n1,1,251,101,1," in text)
	check('source="heist/bank.png"' in text and 'name="R&amp;D" type="" x="56.0" y="24.0"' in text)
	check(not GridwrightLevelFile.write([walls], "res://no/such/folder.tmx"))
	expect_error("Cannot write res://no/such/folder.tmx")


func test_a_cost_keeps_its_symbol_from_one_sending_to_the_next() -> void:
	var layer := layer_of("m")
	for cost: float in [4, 0.5, 4]:
		layer.get_cell_tile_data(CORNER).set_custom_data("cost", cost)
		check(GridwrightLevelFile.write([layer], "res://sent-again.tmx"))
	var values := RegEx.create_from_string(r'(cost|symbol)" value="(.*)"').search_all(
			FileAccess.get_file_as_string("res://sent-again.tmx"))
	equal(values.slice(4).map(func(found: RegExMatch) -> String: return found.get_string(2)), ["4", "Z", "0.5", "Y"])
