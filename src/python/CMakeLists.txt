find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
# pip puts pybind11 among the interpreter's packages.
find_package(pybind11 3.1 CONFIG REQUIRED HINTS ${Python_SITELIB})

pybind11_add_module(spinodal_python NO_EXTRAS lent.cpp module.cpp)
target_link_libraries(spinodal_python PRIVATE spinodal_commands)
spinodal_optimise_lightly(spinodal_python)

# With PYTHONPATH=build/python, the package runs from the build folder.
set(package ${PROJECT_BINARY_DIR}/python/spinodal)
set_target_properties(spinodal_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package})
file(GLOB files CONFIGURE_DEPENDS spinodal/*.py spinodal/*.pyi spinodal/py.typed)
foreach(file IN LISTS files)
  configure_file(${file} ${package} COPYONLY)
endforeach()

if(SKBUILD)
  install(TARGETS spinodal_python LIBRARY DESTINATION spinodal)
  install(TARGETS spinodal RUNTIME DESTINATION ${SKBUILD_SCRIPTS_DIR})
endif()

if(SPINODAL_TESTS)
  add_test(NAME python COMMAND Python::Interpreter -m pytest -q -p no:cacheprovider
           ${PROJECT_SOURCE_DIR}/tests/python)
  set_property(TEST python PROPERTY ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python)
endif()
