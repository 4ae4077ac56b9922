extends "suite.gd"
## Godot's own AStarGrid2D is the oracle.

const REGION := Rect2i(-7, 3, 24, 19)

var random := RandomNumberGenerator.new()
var ours := GridwrightPathfinder.new()
var theirs := AStarGrid2D.new()


func _init() -> void:
	random.seed = 1
	set_both("region", REGION)
	both("update")


func both(method: String, ...arguments: Array) -> void:
	equal(ours.callv(method, arguments), theirs.callv(method, arguments))


func set_both(property: String, value: Variant) -> void:
	ours.set(property, value)
	theirs.set(property, value)


func any_cell() -> Vector2i:
	return REGION.position + Vector2i(random.randi() % REGION.size.x, random.randi() % REGION.size.y)


func scatter(walls: int, weights: int) -> void:
	for i in walls:
		both("set_point_solid", any_cell(), random.randf() < 0.8)
	for i in weights:
		both("set_point_weight_scale", any_cell(), 1 + random.randi() % 20 / 4.0)


## Gives INF if the oracle does not allow one of the steps.
func cost_of(path: Array[Vector2i]) -> float:
	var cost := 0.0
	for i in range(1, path.size()):
		var step := path[i] - path[i - 1]
		var walls := int(theirs.is_point_solid(path[i] - Vector2i(step.x, 0))) + int(
				theirs.is_point_solid(path[i] - Vector2i(0, step.y)))
		var most_walls: int = [2, -1, 1, 0][theirs.diagonal_mode]
		if theirs.is_point_solid(path[i]) or step.length() > 1.5 or (step.length() > 1 and walls > most_walls):
			return INF
		cost += step.length() * theirs.get_point_weight_scale(path[i])
	return cost


func compare_paths(count: int) -> void:
	for i in count:
		var from := any_cell()
		var to := any_cell()
		var path := ours.get_id_path(from, to)
		var wanted := theirs.get_id_path(from, to)
		var query := "%s to %s in mode %d" % [from, to, ours.diagonal_mode]
		check(path.is_empty() == wanted.is_empty(), query)
		if wanted.is_empty():
			equal(ours.get_path_cost(from, to), INF)
			var partial := ours.get_id_path(from, to, true)
			wanted = theirs.get_id_path(from, to, true)
			check(partial.is_empty() == wanted.is_empty(), "partial, " + query)
			if not wanted.is_empty() and not partial.is_empty():
				check(partial[0] == from and is_finite(cost_of(partial)), "partial, " + query)
				equal(partial[-1].distance_squared_to(to), wanted[-1].distance_squared_to(to))
		elif not path.is_empty():
			check(path[0] == from and path[-1] == to and absf(cost_of(path) - cost_of(wanted)) < 0.001, query)
			check(absf(ours.get_path_cost(from, to) - cost_of(wanted)) < 0.001, query)


func test_paths_cost_the_same_on_random_maps() -> void:
	for mode in AStarGrid2D.DIAGONAL_MODE_MAX:
		for map in 20:
			both("clear")
			set_both("region", REGION)
			set_both("diagonal_mode", mode)
			both("update")
			scatter(map * 20, 200 * (map % 2))
			if map % 4 == 0:
				ours.prepare()
			compare_paths(40)


func test_searches_follow_edits() -> void:
	for i in 200:
		scatter(3, 2 if i > 100 else 0)
		var area := Rect2i(any_cell() - Vector2i(2, 2), Vector2i(random.randi() % 6, random.randi() % 6))
		if i % 3 == 0:
			both("fill_solid_region", area, i % 2 == 0)
		if i % 5 == 0 and i > 100:
			both("fill_weight_scale_region", area, 2.5)
		if i % 7 == 0:
			set_both("diagonal_mode", i % 4)
		compare_paths(5)
	both("get_point_data_in_region", REGION.grow(2))


func test_it_has_the_members_of_astargrid2d() -> void:
	for method in ClassDB.class_get_method_list("AStarGrid2D", true):
		check(ours.has_method(method.name) or method.name in ["set_size", "get_size"] or method.name.begins_with("_"),
				method.name)
	var fresh := GridwrightPathfinder.new()
	for property in ClassDB.class_get_property_list("AStarGrid2D", true):
		if property.name != "size":
			equal(fresh.get(property.name), AStarGrid2D.new().get(property.name))


func test_positions_are_the_same_in_each_cell_shape() -> void:
	set_both("cell_size", Vector2(32, 16))
	set_both("offset", Vector2(5, -3))
	for shape in AStarGrid2D.CELL_SHAPE_MAX:
		set_both("cell_shape", shape)
		both("is_dirty")
		both("update")
		both("get_point_position", Vector2i(-2, 9))
		both("get_point_path", Vector2i(-5, 4), Vector2i(0, 9))


func test_update_clears_the_points_only_after_a_change() -> void:
	var cell := any_cell()
	both("set_point_solid", cell)
	set_both("region", REGION)
	both("update")
	both("is_point_solid", cell)
	both("get_id_path", cell, cell)
	set_both("offset", Vector2.ONE)
	both("update")
	both("is_point_solid", cell)
	both("get_id_path", cell, cell)


func test_jumping_leaves_out_straight_runs() -> void:
	ours.jumping_enabled = true
	ours.prepare()
	equal(ours.get_id_path(Vector2i(-7, 5), Vector2i(16, 5)), [Vector2i(-7, 5), Vector2i(16, 5)])
	ours.set_point_weight_scale(Vector2i(4, 5), 9)
	check(ours.get_id_path(Vector2i(-7, 5), Vector2i(16, 5)).any(func(cell: Vector2i) -> bool: return cell.y != 5))


func test_weights_under_one_give_the_cheapest_path() -> void:
	ours.fill_weight_scale_region(Rect2i(0, 8, 13, 1), 0.1)
	check(ours.get_id_path(Vector2i(0, 5), Vector2i(12, 5)).has(Vector2i(6, 8)))
	ours.set_point_weight_scale(Vector2i(0, 5), INF)
	equal(ours.get_point_weight_scale(Vector2i(0, 5)), GridwrightPathfinder.MAX_WEIGHT)


func test_a_cell_can_take_any_number_of_weights_in_turn() -> void:
	ours.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_NEVER
	for weight in range(1, 300):
		ours.set_point_weight_scale(Vector2i(1, 5), weight)
		equal(ours.get_path_cost(Vector2i(0, 5), Vector2i(1, 5)), float(weight))


func test_mistakes_are_named() -> void:
	equal(ours.get_id_path(Vector2i(0, 0), Vector2i(0, 5)), [])
	expect_error("(0, 0) is outside the region")
	ours.set_point_weight_scale(Vector2i(0, 5), NAN)
	expect_error("must be 0 or more")
	for i in 400:
		ours.set_point_weight_scale(any_cell(), 1 + i)
	equal(ours.get_point_path(Vector2i(0, 5), Vector2i(1, 5)), PackedVector2Array())
	expect_error("different costs")
	ours.region = Rect2i(0, 0, 2, 2)
	ours.set_point_solid(Vector2i.ZERO)
	expect_error("Call update()")
