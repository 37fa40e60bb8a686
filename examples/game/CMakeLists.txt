# Converts art/ and compiles it with the game. Give CMake your SDK's toolchain file.
cmake_minimum_required(VERSION 3.22)
project(game LANGUAGES C)

find_package(n64opt REQUIRED)

file(GLOB art CONFIGURE_DEPENDS art/*.glb art/*.gltf art/*.fbx art/*.obj)
add_library(game STATIC src/draw.c)
target_link_libraries(game PRIVATE n64opt::runtime)
n64opt_add_assets(game ASSETS ${art} CONFIG n64opt.json)
