// Pictures and figures of a model, for its artist. Times are simulated milliseconds.
#pragma once

#include "lib/pipeline/asset.h"
#include "lib/pipeline/settings.h"

namespace n64opt::report {

/// Behind a model: neither light nor dark, and of no strong colour.
inline constexpr Rgba kBackdrop{132, 140, 156, 255};

struct LodPortrait {
    bool impostor = false;
    std::size_t triangles = 0;
    double fromMetres = 0;
    double pixels = 0;  ///< Across, at that distance.
    Image enlarged;
    Image wireframe;
    Image actual;  ///< At that size.
};

struct CostAtDistance {
    double metres;
    double pixels;
    double rsp;
    double rdp;
    double fullMesh;  ///< What the slower processor would take with no LODs.
};

/// Of a material or a part.
struct PieceCost {
    std::string name;
    std::size_t triangles = 0;
    double rsp = 0;
    double rdp = 0;
};

struct ModelPortrait {
    Image thumbnail;
    /// A turn of each, in as many steps.
    std::vector<Image> source;
    std::vector<Image> console;
    std::size_t sourceTriangles = 0;
    double metresAcross = 0;
    std::vector<LodPortrait> lods;
    std::vector<CostAtDistance> curve;
    std::vector<PieceCost> materials;  ///< Of the full mesh at the quoted size, costliest first.
    std::vector<PieceCost> parts;      ///< The largest, each drawn alone.
    Image overdraw;
};

[[nodiscard]] ModelPortrait portraitOf(const pipeline::Asset& asset, const Mesh& source,
                                       const pipeline::Settings& settings);

}  // namespace n64opt::report
