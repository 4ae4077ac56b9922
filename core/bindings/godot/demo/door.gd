extends StaticBody2D
## Stops the thief while the scenario's door is shut.

const BOX := Rect2(-16, -16, 32, 32)

var title: String
var state: GridwrightScenario.DoorState


func _init(door: String, at: Vector2) -> void:
	title = door
	position = at
	var box := RectangleShape2D.new()
	box.size = BOX.size
	shape_owner_add_shape(create_shape_owner(self), box)


func _draw() -> void:
	draw_rect(BOX.grow_individual(-6, 0, -6, 0), Color("39404e"))
	draw_rect(BOX.grow_individual(-8, -2, -8, -2), Color("8a93a5"))
	var lamp := Color("d5402b" if state == GridwrightScenario.DoorState.LOCKED else "2fb170")
	draw_circle(Vector2.ZERO, 5, lamp, true, -1, true)


func show_state(now: GridwrightScenario.DoorState) -> void:
	state = now
	visible = state in [GridwrightScenario.DoorState.SHUT, GridwrightScenario.DoorState.LOCKED]
	collision_layer = 1 if visible else 0
	queue_redraw()
