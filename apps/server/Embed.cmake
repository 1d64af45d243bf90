# Builds the viewer and the OpenAPI file into the program, as the table that server/assets.h declares.
file(GLOB assets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/viewer/*)
list(APPEND assets ${CMAKE_CURRENT_LIST_DIR}/openapi.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${assets})
set(entries "")
foreach(asset IN LISTS assets)
  get_filename_component(name ${asset} NAME)
  file(READ ${asset} bytes HEX)
  string(REGEX REPLACE ".." "\\\\x\\0" bytes "${bytes}")
  string(APPEND entries "      Asset{\"${name}\", \"${bytes}\"sv},\n")
endforeach()
file(CONFIGURE OUTPUT assets.cpp @ONLY CONTENT [[
#include "server/assets.h"

#include <array>

std::span<const danwa::server::Asset> danwa::server::assets() {
  using namespace std::string_view_literals;
  static constexpr std::array table = {
@entries@  };
  return table;
}
]])
target_sources(danwa_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/assets.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/assets.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
