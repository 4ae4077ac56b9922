extends Node2D
## A ring that spreads from a sound.

const SECONDS := 0.8

var _age := 0.0


func _init(at: Vector2) -> void:
	position = at


func _process(delta: float) -> void:
	_age += delta / SECONDS
	queue_redraw()
	if _age >= 1:
		queue_free()


func _draw() -> void:
	draw_circle(Vector2.ZERO, 6 + 70 * _age, Color(0.35, 0.3, 0.8, 1 - _age), false, 3, true)
