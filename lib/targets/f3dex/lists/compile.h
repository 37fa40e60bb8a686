// A model or a level as a `Program`.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lib/scene/host.h"
#include "lib/scene/level.h"
#include "lib/scene/model.h"
#include "lib/targets/f3dex/gbi/program.h"

namespace n64opt::f3dex {

/// From this command on, triangles are of the material with this name.
struct MaterialRange {
    gbi::Address from;
    std::string name;
};

/// One mesh of a program.
struct CompiledMesh {
    gbi::Address entry;  ///< Draws all of it.
    std::size_t triangles = 0;
    double maxPixels = 0;                       ///< Or 0, for any size.
    std::map<Layer, gbi::Address> layers = {};  ///< The list for each that it has.
    bool impostor = false;
};

struct RuntimeTables {
    gbi::Address table;
    gbi::Address calls;
};

struct CompiledLevel {
    RuntimeTables tables;
    std::size_t blocks = 0;              ///< With the sky's tiles.
    std::map<int, gbi::Address> movers;  ///< By `Part::mover`.
};

/// What a model with a rig has besides the lists of its rest pose.
struct CompiledPoses {
    gbi::Address rig;
    std::vector<CompiledMesh> lods;  ///< Without the impostor.
    std::optional<RuntimeTables> runtime;
};

struct Compiled {
    gbi::Program program;
    Host host;
    std::vector<CompiledMesh> lods;  ///< From the full mesh down. An impostor is the last.
    std::optional<RuntimeTables> runtime;
    std::optional<CompiledLevel> level;
    std::optional<CompiledPoses> posed;
    std::vector<MaterialRange> materials;
    std::size_t textureBytes = 0;
};

/// The mesh's textures must fit TMEM, and its positions and coordinates their 16 bits: passes see to that.
/// A mesh that moves gets only its posed lists.
[[nodiscard]] Compiled compile(const Mesh& mesh, const gbi::Microcode& microcode, const Host& host);
[[nodiscard]] Compiled compile(const Model& model, const gbi::Microcode& microcode, const Host& host);
[[nodiscard]] Compiled compile(const Level& level, const gbi::Microcode& microcode, const Host& host);

}  // namespace n64opt::f3dex
