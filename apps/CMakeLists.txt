find_package(CLI11 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

add_library(danwa_cli STATIC)
danwa_sources(danwa_cli cli/*.cpp server/*.cpp)
target_include_directories(danwa_cli PUBLIC .)
target_link_libraries(danwa_cli PUBLIC danwa_core PRIVATE CLI11::CLI11 PkgConfig::httplib)

add_executable(danwa main/danwa.cpp)
target_link_libraries(danwa PRIVATE danwa_cli)
include(server/Embed.cmake OPTIONAL)

if(DANWA_TORCH)
  add_executable(danwa-torch main/danwa_torch.cpp)
  target_link_libraries(danwa-torch PRIVATE danwa_cli danwa_train)
  set_target_properties(danwa-torch PROPERTIES INSTALL_RPATH ${DANWA_TORCH}/lib)
endif()
