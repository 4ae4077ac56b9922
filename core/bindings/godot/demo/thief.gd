extends CharacterBody2D
## The player: an ordinary body, which knows nothing of Gridwright.

signal bumped(body: Object)

var speed: float
## The points to walk through, until an arrow key is pressed.
var path := PackedVector2Array()


func _physics_process(delta: float) -> void:
	var direction := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	if direction:
		path.clear()
	while not path.is_empty() and global_position.distance_to(path[0]) < speed * delta:
		path.remove_at(0)
	if not path.is_empty():
		direction = global_position.direction_to(path[0])
	if direction:
		rotation = rotate_toward(rotation, direction.angle(), 20 * delta)
	velocity = direction * speed
	move_and_slide()
	for i in get_slide_collision_count():
		bumped.emit(get_slide_collision(i).get_collider())
