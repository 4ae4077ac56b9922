cmake_minimum_required(VERSION 3.25)
project(Gridwright VERSION 0.2.0 DESCRIPTION "A workbench for game logic" LANGUAGES CXX)

option(GRIDWRIGHT_APPS "Build the editor and the command line, which need Qt" ${PROJECT_IS_TOP_LEVEL})
option(GRIDWRIGHT_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(GRIDWRIGHT_LEVELS "Build the readers of Tiled and LDtk levels, which need pugixml and zstd" ON)
option(GRIDWRIGHT_PYTHON "Build the Python module" OFF)
option(GRIDWRIGHT_GODOT "Build the library of the Godot addon" OFF)
option(GRIDWRIGHT_BENCHMARKS "Build the benchmarks, which need the peer libraries" OFF)
option(GRIDWRIGHT_FUZZ "Link the fuzzer with libFuzzer, which needs Clang" OFF)

if(NOT GRIDWRIGHT_LEVELS AND (GRIDWRIGHT_APPS OR GRIDWRIGHT_TESTS))
    message(FATAL_ERROR "The programs and the tests read levels. Turn off GRIDWRIGHT_APPS and GRIDWRIGHT_TESTS too.")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

set(gcc_or_clang $<CXX_COMPILER_ID:GNU,Clang,AppleClang>)
# Fused multiply-add rounds differently, so a run would depend on the processor and the build type.
set(strict_rounding $<${gcc_or_clang}:-ffp-contract=off>)
add_compile_options(${strict_rounding} "$<${gcc_or_clang}:-Wall;-Wextra;-Wshadow;-Wno-missing-field-initializers>"
    $<$<CXX_COMPILER_ID:MSVC>:/utf-8>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # GCC takes the files of a unit for headers, in which an anonymous namespace would be a mistake.
    add_compile_options(-Wno-subobject-linkage)
    # By default it spends a tenth of its time on collecting its own garbage.
    add_compile_options(--param=ggc-min-heapsize=700000)
endif()

find_program(CCACHE ccache)
if(CCACHE AND PROJECT_IS_TOP_LEVEL)
    # These settings let ccache serve precompiled headers, and share objects between checkouts.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
        CCACHE_NOHASHDIR=1 CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
endif()

# Collects the sources in and under the given folders: a folder is a module, so no list repeats it.
function(gridwright_sources result)
    list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE sources)
    list(TRANSFORM ARGN APPEND /*.h OUTPUT_VARIABLE headers)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${sources} ${headers})
    set(${result} ${files} PARENT_SCOPE)
endfunction()

# Compiles each folder of the targets as one unit, so that its headers are read and its templates compiled once.
# CMake leaves out a file that has compile options of its own.
function(gridwright_compile_by_folder)
    set_target_properties(${ARGN} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    foreach(target ${ARGN})
        get_target_property(sources ${target} SOURCES)
        list(FILTER sources INCLUDE REGEX "\\.cpp$")
        list(FILTER sources EXCLUDE REGEX "/qrc_[^/]*$")
        foreach(source ${sources})
            cmake_path(ABSOLUTE_PATH source)
            cmake_path(GET source PARENT_PATH folder)
            cmake_path(RELATIVE_PATH folder)
            string(MAKE_C_IDENTIFIER ${folder} name)
            set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${name})
        endforeach()
    endforeach()
endfunction()

# Makes one unit of several small folders. Keep it under half a minute to compile, as an edit rebuilds all of it.
function(gridwright_compile_together name)
    gridwright_sources(sources ${ARGN})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${name})
endfunction()

# For loops that need the vectoriser. Elsewhere -O3 only costs build time.
set(full_optimisation $<$<AND:$<CONFIG:Release>,${gcc_or_clang}>:-O3>)
# For code that mostly calls libraries. -O1 without three of GCC's slower passes compiles about a third sooner than -O2.
set(light_optimisation $<$<AND:$<CONFIG:Release>,${gcc_or_clang}>:-O1>)
foreach(pass inline-functions-called-once tree-pta ipa-modref)
    list(APPEND light_optimisation $<$<CXX_COMPILER_ID:GNU>:-fno-${pass}>)
endforeach()

add_subdirectory(core)

if(GRIDWRIGHT_APPS)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Svg PrintSupport)
    # To precompile. All of <QtWidgets> would take twice as long, and slow each unit that reads it.
    set(window_headers <QApplication> <QBoxLayout> <QComboBox> <QDialog> <QDockWidget> <QFileInfo> <QFormLayout>
        <QHeaderView> <QLabel> <QLineEdit> <QMainWindow> <QMenu> <QMouseEvent> <QPainter> <QPlainTextEdit> <QPushButton>
        <QSpinBox> <QTableView> <QTimer> <QToolBar> <QToolButton> <QUndoStack> <charconv> <cmath> <deque> <future> <ranges>
        <set> <span>)
    add_subdirectory(widgets)
    add_subdirectory(app)
endif()

if(PROJECT_IS_TOP_LEVEL)
    add_subdirectory(resources/packaging)
endif()

if(GRIDWRIGHT_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(tests/platforms)
elseif(PROJECT_IS_TOP_LEVEL)
    add_subdirectory(tests/platforms EXCLUDE_FROM_ALL)
endif()
