class_name GridwrightAgent
extends RefCounted
## One agent of a [GridwrightScenario], as it was when it was read.

var id: int
var type: String
## The first active atomic state of its chart, or empty.
var state: String
## In global coordinates.
var position: Vector2
## A unit vector, in global coordinates.
var heading: Vector2
var team: int
var health: float
var color: Color


func _init(row: Array, to_world: Transform2D) -> void:
	id = row[0]
	type = row[1]
	state = row[2]
	position = to_world * (row[3] as Vector2)
	heading = to_world.basis_xform(row[4]).normalized()
	team = row[5]
	health = row[6]
	color = Color.hex(row[7] << 8 | 0xFF)
