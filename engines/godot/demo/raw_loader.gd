extends ResourceFormatLoader
## Loads models, pictures and sounds that the editor has not imported, so that the project runs
## straight from a bake.

const TYPES := {"glb": "PackedScene", "png": "Texture2D", "wav": "AudioStream"}


func _get_recognized_extensions() -> PackedStringArray:
	return PackedStringArray(TYPES.keys())


func _handles_type(type: StringName) -> bool:
	return String(type) in TYPES.values()


func _get_resource_type(path: String) -> String:
	return TYPES.get(path.get_extension(), "")


func _load(path: String, _original: String, _use_threads: bool, _cache_mode: int) -> Variant:
	var bytes := FileAccess.get_file_as_bytes(path)
	match path.get_extension():
		"wav":
			return AudioStreamWAV.load_from_buffer(bytes)
		"png":
			var image := Image.new()
			image.load_png_from_buffer(bytes)
			image.generate_mipmaps()
			return ImageTexture.create_from_image(image)
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	if document.append_from_buffer(bytes, "", state) != OK:
		return ERR_FILE_CORRUPT
	var root := document.generate_scene(state)
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	return scene
