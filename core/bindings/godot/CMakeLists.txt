# The addon's native library. scripts/package-godot puts it together with the scripts in addon/.
find_program(GRIDWRIGHT_GODOT_PROGRAM NAMES godot godot4 NO_CMAKE_FIND_ROOT_PATH REQUIRED
    DOC "Godot 4.5 or later, which writes the header of its interface")

set(interface_folder ${CMAKE_CURRENT_BINARY_DIR}/interface)
file(MAKE_DIRECTORY ${interface_folder})
add_custom_command(OUTPUT ${interface_folder}/gdextension_interface.h
    COMMAND ${GRIDWRIGHT_GODOT_PROGRAM} --headless --quiet --dump-gdextension-interface
    WORKING_DIRECTORY ${interface_folder})

gridwright_sources(godot_sources native)
add_library(gridwright_godot MODULE ${godot_sources} ${interface_folder}/gdextension_interface.h)
target_include_directories(gridwright_godot SYSTEM PRIVATE ${interface_folder})
target_link_libraries(gridwright_godot PRIVATE gridwright_c_static)
set_target_properties(gridwright_godot PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
gridwright_compile_by_folder(gridwright_godot)
target_link_options(gridwright_godot PRIVATE $<$<CONFIG:Release>:-s>)
if(WIN32)
    set_target_properties(gridwright_godot PROPERTIES PREFIX "")
elseif(LINUX)
    # A player's C++ runtime may be older than ours, and Godot has one of its own.
    file(CONFIGURE OUTPUT exports.map CONTENT "{ global: gridwrightGodotInit; local: *; };\n")
    target_link_options(gridwright_godot PRIVATE -static-libstdc++ -static-libgcc LINKER:--no-undefined
        LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/exports.map)
endif()

configure_file(plugin.cfg.in plugin.cfg @ONLY)
