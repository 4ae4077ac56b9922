class_name GridwrightPathfinder
extends RefCounted
## Finds the cheapest paths on a grid. It can stand in for [AStarGrid2D].
##
## Members that [AStarGrid2D] has too behave as they do there, unless their comment says otherwise.
## Use one pathfinder on one thread at a time.

const MIN_WEIGHT := 0.01
const MAX_WEIGHT := 1000.0

# The values of gw_diagonal, in the order of AStarGrid2D.DiagonalMode, and the flags of gw_pathfinder_find.
const _DIAGONALS: Array[int] = [3, 0, 2, 1]
const _PARTIAL := 1
const _WAYPOINTS := 2

var region := Rect2i(): set = set_region, get = get_region
var offset := Vector2.ZERO: set = set_offset, get = get_offset
var cell_size := Vector2.ONE: set = set_cell_size, get = get_cell_size
var cell_shape := AStarGrid2D.CELL_SHAPE_SQUARE: set = set_cell_shape, get = get_cell_shape
var diagonal_mode := AStarGrid2D.DIAGONAL_MODE_ALWAYS: set = set_diagonal_mode, get = get_diagonal_mode
## Paths may leave out cells in the middle of straight runs. The search stays the same, so weights still count.
var jumping_enabled := false: set = set_jumping_enabled, get = is_jumping_enabled
## Has no effect: a step's length is always 1 or the square root of 2.
var default_compute_heuristic := AStarGrid2D.HEURISTIC_EUCLIDEAN:
	set = set_default_compute_heuristic, get = get_default_compute_heuristic
## Has no effect: the path is always a cheapest one.
var default_estimate_heuristic := AStarGrid2D.HEURISTIC_EUCLIDEAN:
	set = set_default_estimate_heuristic, get = get_default_estimate_heuristic

var _dirty := false
var _to_position := Transform2D.IDENTITY
var _weights := PackedFloat32Array()
var _costs := PackedFloat32Array() # A cell's weight, or 0 if it is solid.
var _native: GridwrightNativeGrid # The first search makes it, so filling a new grid only writes to the arrays.


## Makes a pathfinder whose ids are the cells of the layers, and whose positions are the cells' centres, local to the
## first layer. Gives null if the layers cannot be read.
static func from_layers(layers: Array[TileMapLayer], rules: GridwrightTileRules = null) -> GridwrightPathfinder:
	var tiles := GridwrightTiles.read(layers, rules)
	if tiles == null:
		return null
	var pathfinder := GridwrightPathfinder.new()
	var tile_set := layers[0].tile_set
	pathfinder.region = tiles.region
	pathfinder.cell_size = tile_set.tile_size
	pathfinder.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	if tile_set.tile_shape == TileSet.TILE_SHAPE_SQUARE:
		pathfinder.offset = pathfinder.cell_size / 2
	elif tile_set.tile_layout == TileSet.TILE_LAYOUT_DIAMOND_RIGHT:
		pathfinder.cell_shape = AStarGrid2D.CELL_SHAPE_ISOMETRIC_RIGHT
	else:
		pathfinder.cell_shape = AStarGrid2D.CELL_SHAPE_ISOMETRIC_DOWN
	pathfinder.update()
	pathfinder._weights = tiles.weights
	pathfinder._costs = tiles.costs
	return pathfinder


func get_id_path(from_id: Vector2i, to_id: Vector2i, allow_partial_path := false) -> Array[Vector2i]:
	if not _can_search(from_id, to_id):
		return []
	var cells: Variant = _native.find_cells(from_id, to_id, _flags(allow_partial_path))
	if cells == null:
		push_error("Cannot find a path: ", _native.error())
		return []
	return cells


func get_point_path(from_id: Vector2i, to_id: Vector2i, allow_partial_path := false) -> PackedVector2Array:
	if not _can_search(from_id, to_id):
		return PackedVector2Array()
	var cells: Variant = _native.find_points(from_id, to_id, _flags(allow_partial_path))
	if cells == null:
		push_error("Cannot find a path: ", _native.error())
		return PackedVector2Array()
	return _to_position * (cells as PackedVector2Array)


## The cost of the cheapest path, or [constant @GDScript.INF] if there is none. [AStarGrid2D] lacks this.
func get_path_cost(from_id: Vector2i, to_id: Vector2i) -> float:
	if not _can_search(from_id, to_id):
		return INF
	var cost: Variant = _native.find_cost(from_id, to_id)
	if cost == null:
		push_error("Cannot find a path: ", _native.error())
		return INF
	return cost


## Prepares now for many searches, as on a loading screen. Otherwise each search prepares a little, once that pays.
## An edit drops what was prepared. [AStarGrid2D] lacks this.
func prepare() -> void:
	if _is_updated() and _make_native() and not _native.prepare():
		push_error("Cannot prepare the grid: ", _native.error())


func update() -> void:
	if not _dirty:
		return
	_dirty = false
	_native = null
	_weights.resize(region.size.x * region.size.y)
	_weights.fill(1)
	_costs = _weights.duplicate()
	var half := cell_size / 2
	match cell_shape:
		AStarGrid2D.CELL_SHAPE_ISOMETRIC_RIGHT:
			_to_position = Transform2D(Vector2(half.x, -half.y), half, offset + half)
		AStarGrid2D.CELL_SHAPE_ISOMETRIC_DOWN:
			_to_position = Transform2D(half, Vector2(-half.x, half.y), offset + half)
		_:
			_to_position = Transform2D(Vector2(cell_size.x, 0), Vector2(0, cell_size.y), offset)


func clear() -> void:
	region = Rect2i()
	update()


func is_dirty() -> bool:
	return _dirty


func is_in_bounds(x: int, y: int) -> bool:
	return region.has_point(Vector2i(x, y))


func is_in_boundsv(id: Vector2i) -> bool:
	return region.has_point(id)


func set_point_solid(id: Vector2i, solid := true) -> void:
	var index := _index_of(id)
	if index >= 0:
		_set_cost(id, index, 0.0 if solid else _weights[index])


func is_point_solid(id: Vector2i) -> bool:
	var index := _index_of(id)
	return index >= 0 and _costs[index] == 0


## The weight is kept between [constant MIN_WEIGHT] and [constant MAX_WEIGHT], and searches round it to hundredths.
func set_point_weight_scale(id: Vector2i, weight_scale: float) -> void:
	var index := _index_of(id)
	if index < 0 or not _is_weight(weight_scale):
		return
	_weights[index] = clampf(weight_scale, MIN_WEIGHT, MAX_WEIGHT)
	if _costs[index] != 0:
		_set_cost(id, index, _weights[index])


func get_point_weight_scale(id: Vector2i) -> float:
	var index := _index_of(id)
	return _weights[index] if index >= 0 else 0.0


func fill_solid_region(area: Rect2i, solid := true) -> void:
	if not _is_updated():
		return
	area = _begin_fill(area)
	for y in range(area.position.y, area.end.y):
		var row := (y - region.position.y) * region.size.x - region.position.x
		for x in range(area.position.x, area.end.x):
			_set_cost(Vector2i(x, y), row + x, 0.0 if solid else _weights[row + x])


func fill_weight_scale_region(area: Rect2i, weight_scale: float) -> void:
	if not _is_updated() or not _is_weight(weight_scale):
		return
	area = _begin_fill(area)
	var weight := clampf(weight_scale, MIN_WEIGHT, MAX_WEIGHT)
	for y in range(area.position.y, area.end.y):
		var row := (y - region.position.y) * region.size.x - region.position.x
		for x in range(area.position.x, area.end.x):
			_weights[row + x] = weight
			if _costs[row + x] != 0:
				_set_cost(Vector2i(x, y), row + x, weight)


func get_point_position(id: Vector2i) -> Vector2:
	return _to_position * Vector2(id) if _index_of(id) >= 0 else Vector2.ZERO


func get_point_data_in_region(area: Rect2i) -> Array[Dictionary]:
	var points: Array[Dictionary] = []
	area = area.intersection(region) if _is_updated() else Rect2i()
	for y in range(area.position.y, area.end.y):
		for x in range(area.position.x, area.end.x):
			var id := Vector2i(x, y)
			points.append({"id": id, "position": get_point_position(id), "solid": is_point_solid(id),
					"weight_scale": get_point_weight_scale(id)})
	return points


func set_region(value: Rect2i) -> void:
	if value.size.x < 0 or value.size.y < 0:
		push_error("The region %s has a negative size." % value)
		return
	_dirty = _dirty or value != region
	region = value


func get_region() -> Rect2i:
	return region


func set_offset(value: Vector2) -> void:
	_dirty = _dirty or not value.is_equal_approx(offset)
	offset = value


func get_offset() -> Vector2:
	return offset


func set_cell_size(value: Vector2) -> void:
	_dirty = _dirty or not value.is_equal_approx(cell_size)
	cell_size = value


func get_cell_size() -> Vector2:
	return cell_size


func set_cell_shape(value: AStarGrid2D.CellShape) -> void:
	_dirty = _dirty or value != cell_shape
	cell_shape = value


func get_cell_shape() -> AStarGrid2D.CellShape:
	return cell_shape


func set_diagonal_mode(value: AStarGrid2D.DiagonalMode) -> void:
	if value < 0 or value >= AStarGrid2D.DIAGONAL_MODE_MAX:
		push_error("%d is not a diagonal mode." % value)
	elif value != diagonal_mode:
		diagonal_mode = value
		_native = null


func get_diagonal_mode() -> AStarGrid2D.DiagonalMode:
	return diagonal_mode


func set_jumping_enabled(value: bool) -> void:
	jumping_enabled = value


func is_jumping_enabled() -> bool:
	return jumping_enabled


func set_default_compute_heuristic(value: AStarGrid2D.Heuristic) -> void:
	default_compute_heuristic = value


func get_default_compute_heuristic() -> AStarGrid2D.Heuristic:
	return default_compute_heuristic


func set_default_estimate_heuristic(value: AStarGrid2D.Heuristic) -> void:
	default_estimate_heuristic = value


func get_default_estimate_heuristic() -> AStarGrid2D.Heuristic:
	return default_estimate_heuristic


func _flags(allow_partial_path: bool) -> int:
	return (_PARTIAL if allow_partial_path else 0) | (_WAYPOINTS if jumping_enabled else 0)


func _is_updated() -> bool:
	if _dirty:
		push_error("The grid has changed. Call update() first.")
	return not _dirty


func _is_weight(weight: float) -> bool:
	if weight >= 0:
		return true
	push_error("A weight scale must be 0 or more, and not %s." % weight)
	return false


# Gives -1 after an error.
func _index_of(id: Vector2i) -> int:
	if not _dirty and region.has_point(id):
		return (id.y - region.position.y) * region.size.x + id.x - region.position.x
	if _is_updated():
		push_error("The point %s is outside the region %s." % [id, region])
	return -1


func _can_search(from_id: Vector2i, to_id: Vector2i) -> bool:
	var start := _index_of(from_id)
	return start >= 0 and _index_of(to_id) >= 0 and _costs[start] != 0 and (_native != null or _make_native())


func _make_native() -> bool:
	if _native != null:
		return true
	var native := GridwrightNativeGrid.new()
	if not native.create(region.position, region.size.x, _costs, _DIAGONALS[diagonal_mode]):
		push_error("Cannot search this grid: ", native.error())
		return false
	_native = native
	return true


func _begin_fill(area: Rect2i) -> Rect2i:
	area = area.intersection(region)
	# Past this share, making the map anew is faster than editing it cell by cell.
	if area.size.x * area.size.y * 64 > _costs.size():
		_native = null
	return area


func _set_cost(id: Vector2i, index: int, cost: float) -> void:
	if _costs[index] == cost:
		return
	_costs[index] = cost
	# The map may be full of costs that no cell has any more. A new one starts without them.
	if _native != null and not _native.set_cost(id, Vector2i.ONE, cost):
		_native = null
