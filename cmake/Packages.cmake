# For builds that pip starts. find_package stops at the first library that it misses; this names them all
# beforehand. It only warns, since a library may come from elsewhere.
find_program(dpkg_query dpkg-query NO_CACHE)
if(NOT dpkg_query)
  return()
endif()
file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/../tools/packages.txt missing_packages REGEX "^[a-z]")
list(TRANSFORM missing_packages REPLACE "[ \t#].*" "")
list(FILTER missing_packages INCLUDE REGEX "-dev$|^pkg-?conf")
execute_process(COMMAND ${dpkg_query} --show "--showformat=\${db:Status-Status}=\${Package};" ${missing_packages}
  OUTPUT_VARIABLE installed_packages ERROR_QUIET)
list(TRANSFORM installed_packages REPLACE "^installed=" "")
list(REMOVE_ITEM missing_packages "" ${installed_packages})
if(missing_packages)
  list(JOIN missing_packages " " missing_packages)
  message(WARNING "Packages that danwa is built with are missing. Install them with\n"
    "  sudo apt-get install ${missing_packages}")
endif()
