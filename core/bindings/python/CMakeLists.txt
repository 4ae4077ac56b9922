# The stable ABI of 3.11, so that one wheel serves every later Python. It needs no header of NumPy's.
find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
file(GLOB native_sources CONFIGURE_DEPENDS native/*.cpp native/*.h)
add_library(gridwright_python MODULE ${native_sources})
target_compile_definitions(gridwright_python PRIVATE Py_LIMITED_API=0x030B0000)
target_link_libraries(gridwright_python PRIVATE gridwright_c_static Python3::Module Threads::Threads)
set_target_properties(gridwright_python PROPERTIES OUTPUT_NAME _native PREFIX "" SUFFIX .abi3.so UNITY_BUILD ON
    CXX_VISIBILITY_PRESET hidden)

# This component is the unpacked wheel, for scripts/package-python. A plain install leaves it out.
string(TOLOWER ${CMAKE_SYSTEM_NAME}_${CMAKE_SYSTEM_PROCESSOR} platform)
configure_file(METADATA.in METADATA @ONLY)
file(CONFIGURE OUTPUT WHEEL
    CONTENT "Wheel-Version: 1.0\nGenerator: cmake\nRoot-Is-Purelib: false\nTag: cp311-abi3-${platform}\n")
set(in_wheel COMPONENT python EXCLUDE_FROM_ALL)
install(TARGETS gridwright_python DESTINATION gridwright ${in_wheel})
install(DIRECTORY gridwright DESTINATION . ${in_wheel} PATTERN __pycache__ EXCLUDE)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/METADATA ${CMAKE_CURRENT_BINARY_DIR}/WHEEL ${PROJECT_SOURCE_DIR}/core/LICENSE
    DESTINATION gridwright-${PROJECT_VERSION}.dist-info ${in_wheel})

if(GRIDWRIGHT_BENCHMARKS)
    add_library(python_peer MODULE bench/peer.cpp)
    target_link_libraries(python_peer PRIVATE Gridwright::io)
endif()
