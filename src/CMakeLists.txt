find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc data)
pkg_check_modules(libraries REQUIRED IMPORTED_TARGET libhwy libxxhash libcmark-gfm gumbo libcurl libcrypto)

# Everything that runs a model or reads a file, without LibTorch.
add_library(danwa_core STATIC)
danwa_sources(danwa_core *.cpp EXCEPT "^(nn/torch|train)/")
target_include_directories(danwa_core PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(danwa_core PUBLIC DANWA_VERSION="${PROJECT_VERSION}")
target_link_libraries(danwa_core PUBLIC
  Threads::Threads fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml ICU::uc ICU::data
  cmark-gfm-extensions PkgConfig::libraries ${CMAKE_DL_LIBS})
