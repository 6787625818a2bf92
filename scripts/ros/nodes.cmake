# Builds and installs the Go programs.

file(STRINGS go.mod needed REGEX "^go ")
string(REPLACE "go " "" needed "${needed}")
find_program(GO go PATHS /usr/local/go/bin)
if(GO)
  # In the module's folder, a Go from 1.21 on fetches the version that go.mod asks for.
  execute_process(COMMAND "${GO}" version WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" OUTPUT_VARIABLE found ERROR_QUIET)
  string(REGEX MATCH "[0-9]+\\.[0-9.]+" found "${found}")
endif()
if(NOT found OR found VERSION_LESS needed)
  unset(GO CACHE)
  message(FATAL_ERROR
    "cogvis needs Go ${needed} or later, and Ubuntu's default is older. Install it from https://go.dev/dl and put "
    "it first on the PATH. For the interfaces alone, pass --cmake-args -DCOGVIS_INTERFACES_ONLY=ON.")
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(PICTURES REQUIRED opencv4 libturbojpeg)

# Go knows what is up to date, so this always runs.
add_custom_target(programs ALL
  COMMAND scripts/ros/go.sh "${GO}" build -buildvcs=false -ldflags=-w -o "${PROJECT_BINARY_DIR}/go/" ./cmd/cogvis ./cmd/cogvis-node
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  VERBATIM)
install(PROGRAMS "${PROJECT_BINARY_DIR}/go/cogvis" DESTINATION bin)
install(PROGRAMS "${PROJECT_BINARY_DIR}/go/cogvis-node" DESTINATION lib/${PROJECT_NAME} RENAME composed)

# The program runs the node whose name it is called by.
foreach(node stereo attention gaze segmentation tracking vtu_learning vtu_detection visual_memory dialogue viewer simulator)
  install(CODE "file(CREATE_LINK composed \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/lib/${PROJECT_NAME}/${node}\" SYMBOLIC)")
endforeach()
