#include "lib/targets/f3dex/lists/face_writer.h"

#include <algorithm>
#include <map>

#include "lib/scene/geometry.h"
#include "lib/scene/grid.h"
#include "lib/targets/f3dex/lists/traits.h"

namespace n64opt::f3dex {
namespace {

using namespace gbi;

/// Less than three steps of 255 is taken for rounding.
constexpr float kLeastFade = 0.01F;

std::vector<Paint> paintsOf(const Mesh& mesh) {
    std::vector<Paint> paints(mesh.materials.size());
    for (const Face& face : mesh.faces) {
        Paint& paint = paints[face.material];
        const auto& [a, b, c] = face.corners;
        paint.tinted = paint.tinted || (draw::colorOf(face) | 0xFFU) != ~0U;
        paint.fades =
            paint.fades || std::abs(a.color.a - b.color.a) + std::abs(a.color.a - c.color.a) > kLeastFade;
    }
    // White faces can go with coloured ones at no cost, unless a texture makes that take two cycles.
    const bool anyTinted = std::ranges::any_of(paints, &Paint::tinted);
    for (std::size_t i = 0; i < paints.size(); ++i) {
        if (!mesh.materials[i].texture) paints[i].tinted = anyTinted;
    }
    return paints;
}

/// Neighbours in this order share as much state as they can: lighting, then palettes, then textures.
/// Untextured materials come last, being nearest to the state that a list ends in.
auto sortKey(const RenderState& state) {
    const PipelineState& p = state.pipeline;
    const bool textured = p.texture != nullptr;
    return std::tuple(state.geometry, !textured, p.high,
                      textured && p.texture->palette ? p.texture->palette->image.address.symbol : 0,
                      textured ? p.texture->texels[0].image.address.symbol : 0,
                      textured ? p.texture->sizes[0].corners.right : 0, p.wraps, p.low,
                      packCombiner(p.combiner));
}

std::vector<std::uint32_t> ranksOf(const Mesh& mesh, std::span<const RenderState> states) {
    // States that need no blending come first, in the order of their keys.
    std::map<decltype(sortKey({})), std::uint32_t> order;
    for (std::size_t i = 0; i < states.size(); ++i) {
        if (mesh.materials[i].layer != Layer::Translucent) order.try_emplace(sortKey(states[i]));
    }
    std::uint32_t next = 0;
    for (auto& entry : order) entry.second = next++;

    // Translucent faces blend in the order given, so their states follow as the faces come to them.
    std::vector<std::uint32_t> ranks(states.size());
    for (const Face& face : mesh.faces) {
        const auto [entry, added] = order.try_emplace(sortKey(states[face.material]), next);
        if (added) ++next;
        ranks[face.material] = entry->second;
    }
    return ranks;
}

}  // namespace

FaceWriter::FaceWriter(const Mesh& mesh, const Microcode& microcode, const Host& host, TextureTable& textures,
                       Address vertexSymbol)
    : mesh_(mesh), target_(traitsFor(microcode, host)), vertexSymbol_(vertexSymbol) {
    const std::vector<Paint> paints = paintsOf(mesh);
    for (std::size_t i = 0; i < paints.size(); ++i)
        states_.push_back(stateOf(mesh.materials[i], paints[i], mesh.plan.antialiasing, host, textures));
    const std::vector<std::uint32_t> ranks = ranksOf(mesh, states_);
    for (std::size_t i = 0; i < states_.size(); ++i)
        materials_.push_back({.rank = ranks[i],
                              .loadState = states_[i].geometry & kLoadTimeBits,
                              .faceColorMask = states_[i].primitiveColor});
}

RenderState FaceWriter::firstStateOf(std::span<const std::uint32_t> faces) const {
    const std::uint32_t first = std::ranges::min(
        faces, {}, [&](std::uint32_t face) { return materials_[mesh_.faces[face].material].rank; });
    RenderState state = states_[mesh_.faces[first].material];
    state.primitiveColor.reset();
    return state;
}

void FaceWriter::write(ListWriter& list, std::vector<std::uint32_t> faces) {
    encode(draw::drawListOf(mesh_, std::move(faces), materials_, target_), states_, list, vertices,
           vertexSymbol_);
}

void FaceWriter::writeCull(StateWriter& state, U32 geometry, std::span<const std::uint32_t> faces,
                           bool withCopies) {
    Box box = withCopies ? boundsOf(mesh_) : Box{};
    for (const std::uint32_t face : faces) {
        for (const Corner& corner : mesh_.faces[face].corners) box.add(corner.position);
    }
    state.useGeometry(geometry & ~kLoadTimeBits);
    state.commands.emplace_back(
        LoadVertices{vertexSymbol_.plus(static_cast<U32>(vertices.size()) * Vertex::kBytes), 8, 0});
    for (unsigned i = 0; i < 8; ++i) {
        const glm::vec3 steps = gridSteps(cornerOf(box, i), mesh_.grid);
        vertices.emplace_back().position = {static_cast<std::int16_t>(steps.x),
                                            static_cast<std::int16_t>(steps.y),
                                            static_cast<std::int16_t>(steps.z)};
    }
    state.useGeometry(geometry);
    state.commands.emplace_back(CullList{0, 7});
}

}  // namespace n64opt::f3dex
