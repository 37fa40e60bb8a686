#include "lib/draw/vertex_records.h"

#include <algorithm>
#include <cmath>

#include "lib/scene/geometry.h"

namespace n64opt::codegen {
namespace {

using Index = std::uint32_t;
constexpr Index kNone = ~0U;
using FaceRecords = std::array<Record, 3>;

std::int16_t toShort(float value) {
    return static_cast<std::int16_t>(std::clamp(std::floor(value + 0.5F), -32768.0F, 32766.0F));
}

Record recordOf(const Corner& corner, const Material& material, const Grid& grid) {
    Record record{.vertex = {},
                  .shading = static_cast<std::uint16_t>(material.shading),
                  .bone = static_cast<std::uint16_t>(corner.bone)};
    gbi::Vertex& vertex = record.vertex;
    const glm::vec3 steps = gridSteps(corner.position, grid);
    for (int axis = 0; axis < 3; ++axis)
        vertex.position[axis] = static_cast<std::int16_t>(std::clamp(steps[axis], -32768.0F, 32767.0F));
    if (material.texture)
        vertex.texCoords = {toShort(texCoordOf(material, corner.uv, 0)),
                            toShort(texCoordOf(material, corner.uv, 1))};
    vertex.shade = roundColor(corner.color * 255.0F);
    if (material.layer == Layer::Opaque) vertex.shade[3] = 255;
    if (material.shading == Shading::Lit)
        std::ranges::copy(gbi::packDirection(corner.normal), vertex.shade.begin());
    if (material.shading == Shading::LitAndColored) vertex.packedNormal = gbi::packNormal565(corner.normal);
    return record;
}

/// Everything but what flat shading takes from the first corner.
Record withoutShade(Record record) {
    record.vertex.shade = {0, 0, 0, record.vertex.shade[3]};
    record.vertex.packedNormal = 0;
    return record;
}

bool hasOneShade(const FaceRecords& corners) {
    return std::ranges::all_of(corners, [&](const Record& corner) {
        const gbi::Vertex& first = corners[0].vertex;
        return std::equal(first.shade.begin(), first.shade.begin() + 3, corner.vertex.shade.begin()) &&
               first.packedNormal == corner.vertex.packedNormal;
    });
}

/// Picks, for each flat face, the corner that carries its shade. A place needs one vertex anyway, so the
/// first shade there is free; and one vertex serves all the faces around it that have the same shade.
void bindFlatFaces(const std::vector<FaceRecords>& corners, RecordedFaces& result) {
    Numbering<Record> places;
    Numbering<Record> candidates;
    std::vector<Indices> placesOf;
    std::vector<Indices> candidatesOf;
    std::vector<Index> flatFaces;
    for (Index face = 0; face < corners.size(); ++face) {
        if (!result.flat[face]) continue;
        flatFaces.push_back(face);
        const auto& [a, b, c] = corners[face];
        placesOf.push_back({places(withoutShade(a)), places(withoutShade(b)), places(withoutShade(c))});
        candidatesOf.push_back({candidates(a), candidates(b), candidates(c)});
    }
    std::vector<Index> firstAtPlace(places.size(), kNone);
    for (Index record = 0; record < result.records.size(); ++record) {
        if (const auto place = places.find(withoutShade(result.records.keys()[record])))
            firstAtPlace[*place] = record;
    }

    const Groups facesOfCandidate(candidatesOf, candidates.size());
    std::vector<Index> wantingCandidate(candidates.size());
    std::vector<Index> wantingPlace(places.size());
    std::vector<bool> served(flatFaces.size());
    for (Index i = 0; i < flatFaces.size() * 3; ++i) {
        ++wantingCandidate[candidatesOf[i / 3][i % 3]];
        ++wantingPlace[placesOf[i / 3][i % 3]];
    }
    const auto adopt = [&](Index face, std::size_t corner) {
        const Index record = result.records(corners[flatFaces[face]][corner]);
        if (firstAtPlace[placesOf[face][corner]] == kNone) firstAtPlace[placesOf[face][corner]] = record;
        for (const Index other : facesOfCandidate[candidatesOf[face][corner]]) {
            if (served[other]) continue;
            served[other] = true;
            for (std::size_t i = 0; i < 3; ++i) {
                --wantingCandidate[candidatesOf[other][i]];
                --wantingPlace[placesOf[other][i]];
            }
        }
    };
    for (Index i = 0; i < flatFaces.size() * 3; ++i) {
        if (!served[i / 3] && result.records.find(corners[flatFaces[i / 3]][i % 3])) adopt(i / 3, i % 3);
    }
    const auto sharedAt = [&](Index face, Index place) {
        return wantingCandidate[candidatesOf[face][std::ranges::find(placesOf[face], place) -
                                                   placesOf[face].begin()]];
    };
    // The faces around a place that has just been taken go next, while they still have a free one.
    const Groups facesOfPlace(placesOf, places.size());
    std::vector<Index> pending(flatFaces.size());
    std::iota(pending.rbegin(), pending.rend(), 0U);
    while (!pending.empty()) {
        const Index face = pending.back();
        pending.pop_back();
        if (served[face]) continue;
        const auto merit = [&](std::size_t corner) {
            const Index place = placesOf[face][corner];
            return (firstAtPlace[place] == kNone ? 1.5 : 0) + wantingCandidate[candidatesOf[face][corner]] -
                   0.1 * wantingPlace[place];
        };
        const std::size_t corner = std::ranges::max({0UL, 1UL, 2UL}, {}, merit);
        if (const Index place = placesOf[face][corner]; firstAtPlace[place] == kNone) {
            for (const Index other : facesOfPlace[place]) pending.push_back(other);
            std::stable_sort(pending.end() - std::ssize(facesOfPlace[place]), pending.end(),
                             [&](Index a, Index b) { return sharedAt(a, place) < sharedAt(b, place); });
        }
        adopt(face, corner);
    }

    for (Index face = 0; face < flatFaces.size(); ++face) {
        Indices& triangle = result.triangles[flatFaces[face]];
        std::size_t carrier = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            const Record& own = corners[flatFaces[face]][i];
            Index& shared = firstAtPlace[placesOf[face][i]];
            if (shared == kNone) shared = result.records(own);
            const std::optional<Index> exact = result.records.find(own);
            triangle[i] = exact.value_or(shared);
            if (exact) carrier = i;
        }
        std::rotate(triangle.begin(), triangle.begin() + static_cast<std::ptrdiff_t>(carrier),
                    triangle.end());
    }
}

}  // namespace

float texCoordOf(const Material& material, glm::vec2 uv, int axis) {
    const Texture& texture = *material.texture;
    // The filter puts a texel's own colour at its top left corner, and the source has it at the centre.
    const float offset = material.nearest || texture.levels.size() > 1 ? 0 : 0.5F;
    return (uv[axis] * static_cast<float>(axis == 0 ? texture.width() : texture.height()) - offset) *
           gbi::kTexelSteps;
}

RecordedFaces recordFaces(const Mesh& mesh, std::span<const std::uint32_t> faces) {
    RecordedFaces result;
    result.triangles.resize(faces.size());
    result.flat.resize(faces.size());
    std::vector<FaceRecords> corners(faces.size());
    for (std::size_t i = 0; i < faces.size(); ++i) {
        const Face& face = mesh.faces[faces[i]];
        for (std::size_t k = 0; k < 3; ++k)
            corners[i][k] = recordOf(face.corners[k], mesh.materials[face.material], mesh.grid);
        result.flat[i] = mesh.plan.flatShading && hasOneShade(corners[i]);
        if (result.flat[i]) continue;
        for (std::size_t k = 0; k < 3; ++k) result.triangles[i][k] = result.records(corners[i][k]);
    }
    if (mesh.plan.flatShading) bindFlatFaces(corners, result);
    return result;
}

}  // namespace n64opt::codegen
