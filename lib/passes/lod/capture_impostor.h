#pragma once

#include <optional>

#include "lib/rays/tracer.h"
#include "lib/scene/model.h"

namespace n64opt::passes {

struct CaptureOptions {
    ViewGrid views;
    double pixels = 0;  ///< The largest size that it is for.
    double texelsPerPixel = 1;
    /// With cells, the polygon is a grid, so many to the diagonal, that follows the surface in depth and
    /// normal.
    float cellsAcross = 0;
};

/// Pictures of a mesh's colours, each on a polygon that faces its direction and is trimmed to the outline.
/// The polygon's corners have the normals of the surface near them, so the game's lights still shade it.
/// Gives nothing if the pictures would be empty or outgrow TMEM.
[[nodiscard]] std::optional<Impostor> captureImpostor(const rays::Tracer& full, const Box& bounds,
                                                      const CaptureOptions& options);

}  // namespace n64opt::passes
