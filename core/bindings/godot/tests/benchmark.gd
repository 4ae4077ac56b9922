extends SceneTree
## Times get_id_path against AStarGrid2D's, and checks that the paths cost the same. After -- on the command line it
## takes Moving AI .map files, each with its .map.scen beside it. With none, it generates a cave.

const QUERIES := 200
const ROUNDS := 5

var _size: Vector2i
var _walls: Array[Vector2i] = []
var _queries: Array[Vector4i] = []
var _agree := true


func _init() -> void:
	print("Microseconds a query, as the median of %d rounds of up to %d queries." % [ROUNDS, QUERIES])
	print("| Map | Costs | Gridwright, new | Prepared | AStarGrid2D | With the octile estimate | With jumping |")
	var paths := OS.get_cmdline_user_args()
	if paths.is_empty():
		_generate()
		_compare("cave")
	for path in paths:
		if not _read(path.trim_suffix(".scen")):
			quit(2)
			return
		_compare(path.get_file().get_slice(".", 0))
	quit(0 if _agree else 1)


func _read(path: String) -> bool:
	var rows := FileAccess.get_file_as_string(path).replace("\r", "").split("\n", false).slice(4)
	var lines := FileAccess.get_file_as_string(path + ".scen").split("\n", false).slice(1)
	if rows.is_empty() or lines.is_empty():
		printerr("Cannot read %s and %s.scen." % [path, path])
		return false
	_size = Vector2i(rows[0].length(), rows.size())
	_walls.clear()
	for y in _size.y:
		for x in _size.x:
			if rows[y][x] in "@OTW":
				_walls.append(Vector2i(x, y))
	# The file is sorted by length, so this takes queries of all lengths.
	_queries.clear()
	for i in range(0, lines.size(), ceili(float(lines.size()) / QUERIES)):
		var words := lines[i].replace("\t", " ").split(" ", false)
		if words.size() == 9:
			_queries.append(Vector4i(int(words[4]), int(words[5]), int(words[6]), int(words[7])))
	return true


func _generate() -> void:
	_size = Vector2i(512, 512)
	var noise := FastNoiseLite.new()
	noise.frequency = 0.025
	var open: Array[Vector2i] = []
	for y in _size.y:
		for x in _size.x:
			(_walls if noise.get_noise_2d(x, y) > 0.08 else open).append(Vector2i(x, y))
	var grid := _filled(GridwrightPathfinder.new(), false) as GridwrightPathfinder
	seed(1)
	while _queries.size() < QUERIES:
		var from: Vector2i = open.pick_random()
		var to: Vector2i = open.pick_random()
		if is_finite(grid.get_path_cost(from, to)):
			_queries.append(Vector4i(from.x, from.y, to.x, to.y))


# Both classes take the same calls.
func _filled(grid: RefCounted, weighted: bool) -> RefCounted:
	grid.region = Rect2i(Vector2i.ZERO, _size)
	grid.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	grid.update()
	for wall in _walls:
		grid.set_point_solid(wall)
	if weighted:
		var random := RandomNumberGenerator.new()
		random.seed = 1
		for y in range(0, _size.y, 8):
			for x in range(0, _size.x, 8):
				grid.fill_weight_scale_region(Rect2i(x, y, 8, 8), [1, 1, 2, 4][random.randi() % 4])
	return grid


func _compare(title: String) -> void:
	for weighted: bool in [false, true]:
		var ours := _filled(GridwrightPathfinder.new(), weighted) as GridwrightPathfinder
		var plain := _filled(AStarGrid2D.new(), weighted) as AStarGrid2D
		var octile := _filled(AStarGrid2D.new(), weighted) as AStarGrid2D
		octile.default_estimate_heuristic = AStarGrid2D.HEURISTIC_OCTILE
		var grids: Array[RefCounted] = [null, ours, plain, octile]
		ours.prepare()
		if not weighted: # Jumping ignores weights.
			grids.append(_filled(AStarGrid2D.new(), weighted))
			grids[-1].jumping_enabled = true
		# They take turns, so that other work on the machine slows them alike.
		var times := grids.map(func(_grid: RefCounted) -> Array: return [])
		for turn in ROUNDS * grids.size():
			var which := turn % grids.size()
			if which == 0:
				grids[0] = _filled(GridwrightPathfinder.new(), weighted) # Its time includes making the map.
			times[which].append(_time(grids[which]))
		var time := _median(times[1])
		var row := "| %s | %s | %.0f | %.1f |" % [title, "1, 2, 4" if weighted else "1", _median(times[0]), time]
		for theirs: Array in times.slice(2):
			row += " %.0f (%.1fx) |" % [_median(theirs), _median(theirs) / time]
		print(row)
		_check_costs(ours, octile)


func _time(grid: RefCounted) -> float:
	var start := _microseconds()
	for query in _queries:
		grid.get_id_path(Vector2i(query.x, query.y), Vector2i(query.z, query.w))
	return (_microseconds() - start) / _queries.size()


# On Linux this clock stops while the thread waits for a core.
func _microseconds() -> float:
	var statistics := FileAccess.open("/proc/thread-self/schedstat", FileAccess.READ)
	return Time.get_ticks_usec() - (float(statistics.get_line().get_slice(" ", 1)) / 1000 if statistics else 0.0)


func _median(times: Array) -> float:
	var sorted := times.duplicate()
	sorted.sort()
	return sorted[sorted.size() >> 1]


func _check_costs(ours: GridwrightPathfinder, theirs: AStarGrid2D) -> void:
	for query in _queries:
		var from := Vector2i(query.x, query.y)
		var to := Vector2i(query.z, query.w)
		var cost := _cost_of(ours.get_id_path(from, to), theirs)
		var wanted := _cost_of(theirs.get_id_path(from, to), theirs)
		# AStarGrid2D adds in single precision.
		if absf(cost - wanted) > wanted * 1e-4:
			printerr("From %s to %s costs %f, and %f with AStarGrid2D." % [from, to, cost, wanted])
			_agree = false


func _cost_of(path: Array[Vector2i], grid: AStarGrid2D) -> float:
	var cost := 0.0
	for i in range(1, path.size()):
		cost += path[i].distance_to(path[i - 1]) * grid.get_point_weight_scale(path[i])
	return cost
