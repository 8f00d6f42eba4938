# The modules of D3 that reports need to lay out a community and to zoom, each after those it uses.
# They come from the system: Debian's node-d3-force and node-d3-zoom, or conda-forge's d3.
function(spinodal_find_d3 variable)
  find_path(SPINODAL_D3_FOLDER d3-zoom/dist/d3-zoom.min.js REQUIRED
    HINTS ENV CONDA_PREFIX
    PATH_SUFFIXES share/nodejs lib/node_modules/d3/node_modules
    DOC "The folder that holds d3-force, d3-zoom and the modules that they use")
  set(modules dispatch timer quadtree collection force
    selection color ease interpolate transition drag zoom)
  list(TRANSFORM modules REPLACE "(.+)" "${SPINODAL_D3_FOLDER}/d3-\\1/dist/d3-\\1.min.js")
  set(${variable} ${modules} PARENT_SCOPE)
endfunction()

# Sets `variable` to the text of the files that follow it.
function(spinodal_read_files variable)
  foreach(path IN LISTS ARGN)
    file(READ ${path} text)
    string(APPEND all "${text}\n")
  endforeach()
  set(${variable} "${all}" PARENT_SCOPE)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
endfunction()

# Joins D3 and the files of src/report/page/ into one string literal, which src/report/page.cpp
# includes.
function(spinodal_embed_report_page target)
  set(folder ${PROJECT_SOURCE_DIR}/src/report/page)
  # The scripts of parts/ define what the pages use, and main.js runs once every page is known.
  file(GLOB parts CONFIGURE_DEPENDS ${folder}/parts/*.js)
  file(GLOB pages CONFIGURE_DEPENDS ${folder}/*.js)
  list(REMOVE_ITEM pages ${folder}/main.js)
  spinodal_find_d3(modules)
  spinodal_read_files(library ${modules})
  spinodal_read_files(script ${parts} ${pages} ${folder}/main.js)
  spinodal_read_files(style ${folder}/style.css)
  spinodal_read_files(page ${folder}/page.html)
  string(CONFIGURE "${page}" page @ONLY)
  file(CONFIGURE OUTPUT generated/report_page.inc CONTENT [[R"page(@page@)page"]] @ONLY)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
endfunction()
