#include "lib/scene/validate.h"

#include <algorithm>
#include <limits>

#include <fmt/core.h>
#include <glm/gtx/component_wise.hpp>

#include "lib/scene/geometry.h"
#include "lib/scene/grid.h"

namespace n64opt {
namespace {

using Fault = std::optional<std::string>;

Fault faultInCorner(const Corner& corner, const Mesh& mesh, bool legal) {
    if (!isFinite(corner.position) || !isFinite(corner.normal) || !isFinite(corner.uv) ||
        !isFinite(corner.color))
        return "a number that is not finite";
    if (mesh.poses && corner.bone >= mesh.poses->moves.front().size()) return "a matrix that the rig lacks";
    if (!legal) return std::nullopt;
    const glm::vec3 steps = gridSteps(corner.position, mesh.grid);
    using Limits = std::numeric_limits<std::int16_t>;
    if (glm::compMin(steps) < Limits::min() || glm::compMax(steps) > Limits::max())
        return "a corner beyond its grid";
    return std::nullopt;
}

Fault faultInFace(const Face& face, const Mesh& mesh, bool legal) {
    if (face.material >= mesh.materials.size()) return "a material that the mesh lacks";
    if (face.part >= mesh.parts.size()) return "a part that the mesh lacks";
    const Material& material = mesh.materials[face.material];
    if (legal && material.image && !material.texture) return "an image with no texture";
    for (const Corner& corner : face.corners) {
        if (Fault fault = faultInCorner(corner, mesh, legal)) return fault;
    }
    return std::nullopt;
}

Fault faultInTexture(const Texture& texture) {
    if (texture.mips.empty()) return "has no texels";
    const FormatTraits traits = traitsOf(texture.format);
    if (texture.bytes() > traits.tmemBytes()) return "does not fit TMEM";
    if (std::ssize(texture.palette) > traits.paletteSize) return "has more colours than its format";
    return std::nullopt;
}

/// Each face that stays in place is drawn by one block. A mask repeats the faces of its window.
Fault faultInBlocks(const Level& level) {
    if (!std::ranges::is_sorted(level.blocks, {}, &Block::kind)) return "the blocks are not in order of kind";
    std::vector<int> owners(level.mesh.faces.size());
    for (const Block& block : level.blocks) {
        if (block.faces.empty()) return "a block has no faces";
        for (const std::uint32_t face : block.faces) {
            if (face >= owners.size()) return "a block has a face that the mesh lacks";
            if (block.kind != BlockKind::Mask) ++owners[face];
        }
    }
    for (std::size_t face = 0; face < owners.size(); ++face) {
        const bool moves = level.mesh.parts[level.mesh.faces[face].part].mover != 0;
        if (owners[face] != (moves ? 0 : 1))
            return fmt::format("face {} is in {} blocks", face, owners[face]);
    }
    return std::nullopt;
}

Fault faultInCells(const Level& level) {
    if (level.visible.sets.size() != level.visible.tree.cellCount)
        return "the cells and their PVS differ in number";
    for (std::size_t cell = 0; cell < level.painted.size(); ++cell) {
        for (const std::uint32_t block : level.painted[cell]) {
            if (block >= level.blocks.size() || !level.visible.sets[cell].has(block))
                return fmt::format("cell {} paints a block that it cannot see", cell);
        }
    }
    return std::nullopt;
}

}  // namespace

Fault faultIn(const Mesh& mesh, bool legal) {
    for (std::size_t face = 0; face < mesh.faces.size(); ++face) {
        if (const Fault fault = faultInFace(mesh.faces[face], mesh, legal))
            return fmt::format("face {} has {}", face, *fault);
    }
    for (const Material& material : mesh.materials) {
        if (!material.texture) continue;
        if (const Fault fault = faultInTexture(*material.texture))
            return fmt::format("the texture of \"{}\" {}", material.name, *fault);
    }
    return std::nullopt;
}

Fault faultIn(const Model& model) {
    if (model.mesh.faces.empty()) return "the model has no faces";
    if (!std::ranges::is_sorted(model.lods, std::greater{}, &Lod::maxPixels))
        return "the LODs are not in order of size";
    const std::size_t count = 1 + model.lods.size() + (model.impostor ? 1 : 0);
    for (std::size_t lod = 0; lod < count; ++lod) {
        if (const Fault fault = faultIn(model.meshAt(lod), true))
            return fmt::format("in LOD {}, {}", lod, *fault);
    }
    return std::nullopt;
}

Fault faultIn(const Level& level, bool legal) {
    if (Fault fault = faultIn(level.mesh, legal)) return fault;
    if (const Fault fault = faultIn(level.sky, legal)) return "in the sky, " + *fault;
    if (level.blocks.empty()) return std::nullopt;
    if (Fault fault = faultInBlocks(level)) return fault;
    return faultInCells(level);
}

}  // namespace n64opt
