#pragma once

#include "lib/scene/scene.h"

namespace n64opt::passes {

/// The coarsest grid on which a mesh shows no rounding at `pixels` across: whole game units if they will do,
/// since any other grid costs a matrix. Throws if no grid can hold it.
[[nodiscard]] Grid chooseGrid(const Mesh& mesh, double pixels);

/// A grid of this precision, or the finest below it that holds the box. Throws if that has fewer steps across
/// the box than `pixels`.
[[nodiscard]] Grid fitGrid(const Box& box, double precision, double pixels);

/// Moves each corner to the nearest point of the mesh's grid, so that later passes see what the console will.
void snapToGrid(Mesh& mesh);

}  // namespace n64opt::passes
