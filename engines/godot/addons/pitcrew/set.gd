extends StaticBody3D
## A baked set, with the middle of its floor at this node.

const Shapes := preload("shapes.gd")

@export var file: JSON
## From bumper to bumper, in metres, if the set is one that resizes. Zero leaves it as it was built.
@export var width := 0.0

## From the middle to the nearest bumper.
var half_width: float


func _ready() -> void:
	var site: Dictionary = file.data
	var size: float = width / 2 / site.half_width if site.resizes and width > 0 else 1.0
	half_width = site.half_width * size
	for block: Dictionary in site.blocks:
		add_child(Shapes.collider(block, size))
	var model: Node3D = $Model
	model.scale = Vector3.ONE * size
	model.position = Shapes.vector(site.offset) * size
	for lamp: Light3D in model.find_children("*", "Light3D", true, false):
		lamp.light_energy *= size * size
