// The passes on one mesh: a model's, an artist's LOD, or that of a level which is not a map.
#pragma once

#include "lib/passes/lod/lod_search.h"
#include "lib/pipeline/mesh_work.h"

namespace n64opt::pipeline {

/// They settle the look that later passes must keep, and make the mesh legal.
[[nodiscard]] std::span<const Pass<MeshWork>> lookPasses();
/// They make it cheaper.
[[nodiscard]] std::span<const Pass<MeshWork>> meshPasses();
/// Those that simplifying a mesh gives new work to.
[[nodiscard]] std::span<const Pass<MeshWork>> generatedLodPasses();

/// Runs the first two tables.
void buildMesh(MeshWork work, const PassContext& context);

/// Runs the last, for a search among a model's LODs. The settings and the target must outlive it.
[[nodiscard]] passes::LodPolisher lodPolisher(const Model& model, const Settings& settings,
                                              const targets::Target& target);

}  // namespace n64opt::pipeline
