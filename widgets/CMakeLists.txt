find_package(QCustomPlotQt6 REQUIRED)
find_package(GIF 5.1 REQUIRED)

# The loops over pixels need the vectoriser.
set(pixel_sources map/view/art_underlay.cpp map/view/barrier_picture.cpp map/view/level_art.cpp
    map/view/map_picture.cpp map/view/sprites.cpp paths/race_layer.cpp)
add_library(gridwright_pixels OBJECT ${pixel_sources})
target_include_directories(gridwright_pixels PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(gridwright_pixels PRIVATE Gridwright::core Qt6::Widgets)
target_compile_options(gridwright_pixels PRIVATE ${full_optimisation})

gridwright_sources(widgets_sources .)
list(JOIN pixel_sources "|" pixel_pattern)
list(FILTER widgets_sources EXCLUDE REGEX "(${pixel_pattern})$")
add_library(gridwright_widgets STATIC ${widgets_sources} $<TARGET_OBJECTS:gridwright_pixels>)
target_include_directories(gridwright_widgets PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(gridwright_widgets PUBLIC Gridwright::io Qt6::Widgets Qt6::Svg Qt6::PrintSupport
    PRIVATE gridwright_experiments QCustomPlotQt6::QCustomPlotQt6 GIF::GIF)
target_compile_options(gridwright_widgets PRIVATE ${light_optimisation})
target_precompile_headers(gridwright_widgets PRIVATE ${window_headers})
set_target_properties(gridwright_widgets PROPERTIES AUTOMOC ON)

file(GLOB resource_files CONFIGURE_DEPENDS ../resources/icons/*.svg ../resources/scenarios/*.gridwright
    ../resources/scenarios/*/*)
qt_add_resources(gridwright_widgets resources PREFIX / BASE ../resources FILES ${resource_files})

gridwright_compile_by_folder(gridwright_widgets)
foreach(feature map paths schedule world)
    gridwright_compile_together(${feature} ${feature})
endforeach()
gridwright_compile_together(charts charts/editing charts/stepping)
gridwright_compile_together(map charts/view)
gridwright_compile_together(kit kit patterns)
