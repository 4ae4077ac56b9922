add_subdirectory(c)

if(GRIDWRIGHT_PYTHON)
    add_subdirectory(python)
endif()
if(GRIDWRIGHT_GODOT)
    add_subdirectory(godot)
endif()
