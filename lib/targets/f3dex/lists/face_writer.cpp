#include "lib/targets/f3dex/lists/face_writer.h"

#include <algorithm>
#include <map>

#include "lib/draw/draw_list.h"
#include "lib/scene/geometry.h"

namespace n64opt::codegen {
namespace {

using namespace gbi;

U32 colorOf(const Face& face) {
    return toRgba32(roundColor(face.corners[0].color * 255.0F));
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

}  // namespace

FaceWriter::FaceWriter(const Mesh& mesh, const Microcode& microcode, const Host& host, TextureTable& textures,
                       Address vertexSymbol)
    : mesh_(mesh), microcode_(microcode), plan_(mesh.plan), vertexSymbol_(vertexSymbol) {
    // A new colour would overwrite the fog that a vertex was given when it was loaded.
    if (host.fog) plan_.modifyVertices = false;
    std::vector<Paint> paints(mesh.materials.size());
    for (const Face& face : mesh.faces) {
        Paint& paint = paints[face.material];
        const auto& [a, b, c] = face.corners;
        paint.tinted = paint.tinted || (colorOf(face) | 0xFFU) != ~0U;
        paint.fades =
            paint.fades || std::abs(a.color.a - b.color.a) + std::abs(a.color.a - c.color.a) > 0.01F;
    }
    // White faces can go with coloured ones at no cost, unless a texture makes that take two cycles.
    const bool anyTinted = std::ranges::any_of(paints, &Paint::tinted);
    std::map<decltype(sortKey({})), std::uint32_t> order;
    for (std::size_t i = 0; i < mesh.materials.size(); ++i) {
        const Material& material = mesh.materials[i];
        if (!material.texture) paints[i].tinted = anyTinted;
        states_.push_back(stateOf(material, paints[i], mesh.plan.antialiasing, host, textures));
        // Translucent faces blend in the order given.
        if (material.layer != Layer::Translucent) order.try_emplace(sortKey(states_.back()));
    }
    std::uint32_t rank = 0;
    for (auto& entry : order) entry.second = rank++;
    ranks_.resize(states_.size());
    for (const Face& face : mesh.faces) {
        const auto [entry, added] = order.try_emplace(sortKey(states_[face.material]), rank);
        rank += added ? 1 : 0;
        ranks_[face.material] = entry->second;
    }
}

RenderState FaceWriter::firstStateOf(std::span<const std::uint32_t> faces) const {
    const std::uint32_t first =
        std::ranges::min(faces, {}, [&](std::uint32_t face) { return ranks_[mesh_.faces[face].material]; });
    RenderState state = states_[mesh_.faces[first].material];
    state.primitiveColor.reset();
    return state;
}

void FaceWriter::write(ListWriter& list, std::vector<std::uint32_t> faces) {
    const auto rankOf = [&](std::uint32_t face) { return ranks_[mesh_.faces[face].material]; };
    std::ranges::stable_sort(faces, {}, rankOf);
    const RecordedFaces recorded = recordFaces(mesh_, faces);

    std::vector<Stage> stages;
    std::vector<DrawnFace> drawn;
    for (std::uint32_t i = 0; i < faces.size(); ++i) {
        const Face& face = mesh_.faces[faces[i]];
        const RenderState& state = states_[face.material];
        if (i == 0 || rankOf(faces[i]) != rankOf(faces[i - 1])) {
            const bool ordered =
                !mesh_.plan.scheduleVertices || mesh_.materials[face.material].layer == Layer::Translucent;
            stages.push_back(
                {0, ordered, i > 0 && ((drawn.back().geometry ^ state.geometry) & kLoadTimeBits) != 0});
        }
        stages.back().end = i + 1;
        const U32 without =
            (face.twoSided ? geometry::kCullBack : 0) | (recorded.flat[i] ? geometry::kSmooth : 0);
        drawn.push_back(
            {&state.pipeline, state.geometry & ~without,
             state.primitiveColor ? std::optional(colorOf(face) | *state.primitiveColor) : std::nullopt,
             face.material, static_cast<std::uint32_t>(stages.size() - 1)});
    }
    writeBatches({recorded, drawn, stages, plan_, microcode_.vertexSlots}, list, vertices, vertexSymbol_);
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

}  // namespace n64opt::codegen
