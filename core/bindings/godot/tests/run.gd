extends SceneTree
## Runs each test_ method of the scripts that follow -- on the command line, and exits with 1 if any fails.

const Suite := preload("suite.gd")


func _initialize() -> void:
	var errors := Suite.Errors.new()
	OS.add_logger(errors)
	await process_frame
	var passed := 0
	var failed := 0
	for path in OS.get_cmdline_user_args():
		var script := load(path) as GDScript
		if script == null or not script.can_instantiate():
			failed += 1
			continue
		for method in script.get_script_method_list():
			if not method.name.begins_with("test_"):
				continue
			var suite: Suite = script.new()
			suite.errors = errors
			root.add_child(suite)
			await suite.call(method.name)
			var faults := suite.faults
			if suite.checks == 0:
				faults.append("it checked nothing")
			suite.free()
			faults.append_array(errors.take())
			for fault in faults.slice(0, 5):
				print("FAIL %s %s: %s" % [path.get_file(), method.name, fault])
			passed += int(faults.is_empty())
			failed += int(not faults.is_empty())
	OS.remove_logger(errors)
	print("%d passed, %d failed" % [passed, failed])
	quit(0 if passed > 0 and failed == 0 else 1)
