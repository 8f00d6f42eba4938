find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
# pip puts pybind11 among the interpreter's packages.
find_package(pybind11 3.1 CONFIG REQUIRED HINTS ${Python_SITELIB})

pybind11_add_module(spinodal_python NO_EXTRAS adjacency.cpp lent.cpp module.cpp results.cpp)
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
configure_file(_spinodal_backend/__init__.py ${package}/../_spinodal_backend/__init__.py COPYONLY)

# The functions' signatures and docstrings come from the options that the built module declares.
add_custom_command(OUTPUT ${package}/_commands.py
  COMMAND Python::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/write_commands.py ${package}
  DEPENDS spinodal_python write_commands.py ${package}/_fields.py ${package}/_spelling.py)
add_custom_target(spinodal_package ALL DEPENDS ${package}/_commands.py)

# networkx finds its backends among the entry points of installed packages, so the build folder
# declares those of pyproject.toml.
file(READ ${PROJECT_SOURCE_DIR}/pyproject.toml project_file)
string(REGEX MATCHALL "\\[project.entry-points.[^[]*" entry_points "${project_file}")
string(REGEX REPLACE "project.entry-points.|[\";]" "" entry_points "${entry_points}")
file(WRITE ${package}.dist-info/entry_points.txt "${entry_points}")
file(WRITE ${package}.dist-info/METADATA "Name: spinodal\nVersion: ${PROJECT_VERSION}\n")

if(SKBUILD)
  install(FILES ${package}/_commands.py DESTINATION spinodal)
  install(TARGETS spinodal_python LIBRARY DESTINATION spinodal)
  install(TARGETS spinodal RUNTIME DESTINATION ${SKBUILD_SCRIPTS_DIR})
endif()

if(SPINODAL_TESTS)
  add_test(NAME python COMMAND Python::Interpreter -m pytest -q -p no:cacheprovider
           ${PROJECT_SOURCE_DIR}/tests/python)
  set_property(TEST python PROPERTY ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python
               NUMBA_DISABLE_JIT=1 OMP_NUM_THREADS=1)
endif()
