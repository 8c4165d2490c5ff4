# Debian has OpenCV's CMake package only in libopencv-dev, which brings every module.
find_path(OPENCV_INCLUDE_DIR opencv2/dnn.hpp PATH_SUFFIXES opencv4 REQUIRED)
foreach(library opencv_core opencv_imgproc opencv_dnn turbojpeg)
  find_library(${library}_LIBRARY ${library} REQUIRED)
  list(APPEND vision_libraries "${${library}_LIBRARY}")
endforeach()
find_package(TIFF REQUIRED)
find_package(ZLIB REQUIRED)
find_package(pugixml REQUIRED)

add_executable(kopi_pages
  annotations.cpp cell_looks.cpp entries.cpp large_numbers.cpp
  cell_classifier.cpp grid_choice.cpp grid_finder.cpp lattice.cpp line_tracing.cpp main.cpp
  drawn_rules.cpp grid_reading.cpp markings.cpp
  page_analysis.cpp pdf_file.cpp picture.cpp picture_files.cpp text_layer.cpp upright.cpp)
kopi_embed(kopi_pages digit_model BASE "${PROJECT_SOURCE_DIR}"
           FILES "${PROJECT_SOURCE_DIR}/core/pages/model/digits.onnx")
target_include_directories(kopi_pages SYSTEM PRIVATE "${OPENCV_INCLUDE_DIR}")
target_link_libraries(kopi_pages PRIVATE kopi_page_reader kopi_text ${vision_libraries} TIFF::TIFF
                                         pugixml::pugixml ZLIB::ZLIB)
set_target_properties(kopi_pages PROPERTIES OUTPUT_NAME kopi-pages
                                            RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_compile_definitions(kopi_pages PRIVATE ZLIB_CONST)
kopi_warnings(kopi_pages)
if(KOPI_SANITIZE)
  target_compile_definitions(kopi_pages PRIVATE KOPI_SANITIZED)
  target_compile_options(kopi_pages PRIVATE $<$<CONFIG:None>:-O1>)
endif()
