extends Node2D
## The key or the gold.

const GOLD := Color("f5c211")
const EDGE := Color("6b4e00")

var _is_key: bool


func _init(title: String, at: Vector2) -> void:
	_is_key = title == "key"
	position = at


func _draw() -> void:
	if _is_key:
		_draw_key(EDGE, 6)
		_draw_key(GOLD, 3)
		return
	for corner: Vector2 in [Vector2(-14, 1), Vector2(0, 1), Vector2(-7, -8)]:
		draw_rect(Rect2(corner, Vector2(14, 9)), GOLD)
		draw_rect(Rect2(corner, Vector2(14, 9)), EDGE, false, 2)


func _draw_key(ink: Color, width: float) -> void:
	draw_circle(Vector2(-7, 0), 5, ink, false, width - 1, true)
	draw_multiline([Vector2(-2, 0), Vector2(13, 0), Vector2(11, 0), Vector2(11, 7), Vector2(5, 0), Vector2(5, 6)],
			ink, width)
