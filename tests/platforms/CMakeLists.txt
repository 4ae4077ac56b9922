# Programs that need no Qt, so that scripts/test-platforms can build them for any platform.
enable_language(C)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

add_executable(replay replay.cpp)
target_link_libraries(replay PRIVATE Gridwright::io)
target_compile_options(replay PRIVATE ${light_optimisation})

set(sample ${PROJECT_SOURCE_DIR}/docs/c-sample)
add_executable(c_sample ${sample}/main.c)
target_link_libraries(c_sample PRIVATE Gridwright::c)
set_target_properties(c_sample PROPERTIES C_STANDARD 99 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
# In place of the options for C++.
set_property(TARGET c_sample PROPERTY COMPILE_OPTIONS "$<$<C_COMPILER_ID:GNU,Clang>:-pedantic-errors;-Wall;-Wextra>")

if(NOT GRIDWRIGHT_TESTS)
    return()
endif()

add_test(NAME c_sample COMMAND c_sample ${sample}/sentry.gridwright ${CMAKE_CURRENT_BINARY_DIR}/sentry.gwrun)
string(JOIN "\n" expected "^a path of cost 8: 0,0 0,1 0,2 1,2 2,2 2,1 2,0" "the game plays ..salute.."
    "the sentry enters Saluting" "the sentry enters AtEase" "the loaded game is the same" "hash [0-9a-f]+\n$")
set_tests_properties(c_sample PROPERTIES LABELS core PASS_REGULAR_EXPRESSION "${expected}")

add_test(NAME c_exports COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-exports $<TARGET_FILE:gridwright_c>
    ${PROJECT_SOURCE_DIR}/core/bindings/c/include/gridwright/gridwright.h)
set_tests_properties(c_exports PROPERTIES LABELS core)
