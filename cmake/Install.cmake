# What `cmake --install` and CPack deliver. A wheel has its own rules, in src/python.
if(CMAKE_BUILD_TYPE MATCHES "^Sanitize")
  return()
endif()
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(manual ${PROJECT_BINARY_DIR}/spinodal.1)
set(completion ${PROJECT_BINARY_DIR}/spinodal.bash)
add_custom_command(OUTPUT ${manual} ${completion} DEPENDS spinodal
  COMMAND spinodal --man > ${manual}
  COMMAND spinodal --completion > ${completion})
add_custom_target(spinodal_manual ALL DEPENDS ${manual} ${completion})

install(TARGETS spinodal)
install(FILES ${manual} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${completion} DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
        RENAME spinodal)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs data examples TYPE DOC)
install(DIRECTORY include/spinodal TYPE INCLUDE)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/spinodal)
set_target_properties(spinodal_solver PROPERTIES EXPORT_NAME spinodal)
set_target_properties(spinodal_io PROPERTIES EXPORT_NAME io)
set_target_properties(spinodal_bounds PROPERTIES EXPORT_NAME bounds)
foreach(library spinodal_solver spinodal_io spinodal_bounds)
  install(TARGETS ${library} EXPORT ${library} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT ${library} NAMESPACE spinodal:: DESTINATION ${package_folder})
endforeach()
write_basic_package_version_file(spinodalConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/spinodalConfig.cmake cmake/RequireCompiler.cmake
              ${PROJECT_BINARY_DIR}/spinodalConfigVersion.cmake
        DESTINATION ${package_folder})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "<maintainers@users.noreply.spinodal.example>"
      CACHE STRING "The Maintainer field of the .deb")
  set(CPACK_PACKAGE_DESCRIPTION
      "A command-line tool and C++ library that finds communities in weighted,\nsigned, directed and bipartite graphs.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_VERBATIM_VARIABLES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # Only those who link the libraries need these.
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libhwy-dev, libtbb-dev")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS
      "coinor-libclp-dev, libboost-graph-dev, libboost-iostreams-dev, libexpat1-dev, libutf8proc-dev, libzstd-dev, pkg-config, zlib1g-dev")
  include(CPack)
endif()
