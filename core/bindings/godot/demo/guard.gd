extends "figure.gd"
## A figure with a cone of sight. The cone is only a picture: the scenario decides what the guard sees.

const RAYS := 40
const WALLS := 1

var _reach: float
var _angle: float
var _cone := Polygon2D.new()


func _init(reach: float, angle: float) -> void:
	super()
	process_physics_priority = 2 # After the scenario has moved it.
	_reach = reach
	_angle = angle
	_cone.z_index = -1
	add_child(_cone)


func _physics_process(_delta: float) -> void:
	var space := get_world_2d().direct_space_state
	var points := PackedVector2Array([Vector2.ZERO])
	for ray in RAYS + 1:
		var end := to_global(Vector2.from_angle(_angle * (float(ray) / RAYS - 0.5)) * _reach)
		var hit := space.intersect_ray(PhysicsRayQueryParameters2D.create(global_position, end, WALLS))
		points.append(to_local(hit.get("position", end)))
	_cone.polygon = points
	_cone.color = Color(0.9, 0.15, 0.1, 0.35) if state == "Chase" else Color(1, 0.72, 0.1, 0.35)
