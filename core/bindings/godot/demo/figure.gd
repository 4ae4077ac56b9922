extends Node2D
## Someone seen from above, and what they say.

const INK := Color("1c2029")
const SKIN := Color("f0c9a0")

var color: Color
var state := ""

var _speech := ""
var _speech_left := 0.0
var _stride := 0.0
var _last_position: Vector2


func _init() -> void:
	z_index = 1


func _process(delta: float) -> void:
	_speech_left -= delta
	_stride += global_position.distance_to(_last_position) / 7
	_last_position = global_position
	queue_redraw()


func _draw() -> void:
	for side: int in [-1, 1]:
		_disc(Vector2(2 + side * sin(_stride) * 5, side * 11), 3, SKIN)
	draw_set_transform(Vector2.ZERO, 0, Vector2(0.65, 1))
	_disc(Vector2.ZERO, 12, color)
	draw_set_transform(Vector2.ZERO)
	_disc(Vector2(3, 0), 5.5, SKIN)
	_disc(Vector2.ZERO, 6, color.darkened(0.45))
	draw_set_transform(Vector2.ZERO, -global_rotation) # Text stays upright.
	if state:
		_label(state, 29, 12, Color.WHITE, Color(INK, 0.75))
	if _speech and _speech_left > 0:
		_label(_speech, -22, 15, INK, Color.WHITE)


func say(text: String) -> void:
	_speech = text
	_speech_left = 2


func _disc(at: Vector2, radius: float, fill: Color) -> void:
	draw_circle(at, radius + 1, INK, true, -1, true)
	draw_circle(at, radius - 0.5, fill, true, -1, true)


func _label(text: String, y: float, font_size: int, ink: Color, paper: Color) -> void:
	var font := ThemeDB.fallback_font
	var width := font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size).x
	var box := StyleBoxFlat.new()
	box.bg_color = paper
	box.set_corner_radius_all(4)
	draw_style_box(box, Rect2(-width / 2 - 5, y - font_size - 1, width + 10, font_size + 6))
	draw_string(font, Vector2(-width / 2, y), text, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size, ink)
