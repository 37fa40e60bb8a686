#include "lib/draw/weld_faces.h"

#include <algorithm>
#include <numeric>

namespace n64opt::draw {
namespace {

using Index = std::uint32_t;
constexpr Index kNone = ~0U;
using Corners = std::array<Vertex, 3>;

// A corner's merit as the provoking vertex is the number of faces that it would serve, and these.
/// A place needs one vertex anyway, so the first shade there is free. That beats serving one more face, but
/// not two.
constexpr double kMeritOfFreePlace = 1.5;
/// It only breaks ties, towards the places that few other faces could use.
constexpr double kDemeritPerRival = 0.1;

/// Everything but what flat shading takes from the provoking vertex.
Vertex placeOf(Vertex vertex) {
    vertex.color = {0, 0, 0, vertex.color[3]};
    vertex.normal = {};
    return vertex;
}

bool hasOneShade(const Corners& corners) {
    const Vertex& first = corners[0];
    return std::ranges::all_of(corners, [&](const Vertex& corner) {
        return std::equal(first.color.begin(), first.color.begin() + 3, corner.color.begin()) &&
               first.normal == corner.normal;
    });
}

/// Picks the provoking vertex of each flat face, as a greedy set cover: one vertex serves all the faces
/// around it that have its shade.
class FlatFaceWelder {
public:
    /// `welded` has the vertices of the smooth faces so far.
    FlatFaceWelder(const std::vector<Corners>& corners, WeldedFaces& welded)
        : corners_(corners), welded_(welded) {
        // Number the places that flat faces have corners at, and the vertices that could provoke them.
        Numbering<Vertex> places;
        Numbering<Vertex> candidates;
        for (Index face = 0; face < corners.size(); ++face) {
            if (!welded.flat[face]) continue;
            const auto& [a, b, c] = corners[face];
            faces_.push_back(face);
            placesOf_.push_back({places(placeOf(a)), places(placeOf(b)), places(placeOf(c))});
            candidatesOf_.push_back({candidates(a), candidates(b), candidates(c)});
        }
        served_.resize(faces_.size());
        facesAtPlace_ = Groups(placesOf_, places.size());
        facesOfCandidate_ = Groups(candidatesOf_, candidates.size());
        for (Index place = 0; place < places.size(); ++place)
            unservedAtPlace_.push_back(static_cast<Index>(facesAtPlace_[place].size()));
        for (Index candidate = 0; candidate < candidates.size(); ++candidate)
            unservedOfCandidate_.push_back(static_cast<Index>(facesOfCandidate_[candidate].size()));

        // Smooth faces have put a vertex at some of those places already.
        vertexAtPlace_.assign(places.size(), kNone);
        for (Index vertex = 0; vertex < welded.vertices.size(); ++vertex) {
            if (const auto place = places.find(placeOf(welded.vertices.keys()[vertex])))
                vertexAtPlace_[*place] = vertex;
        }
    }

    void run() {
        serveFromExistingVertices();
        serveTheRest();
        for (Index face = 0; face < faces_.size(); ++face) writeTriangle(face);
    }

private:
    [[nodiscard]] const Vertex& cornerOf(Index face, std::size_t corner) const {
        return corners_[faces_[face]][corner];
    }
    [[nodiscard]] bool isFree(Index place) const { return vertexAtPlace_[place] == kNone; }

    /// Makes a vertex of this corner, which serves every face that has the same one.
    void adopt(Index face, std::size_t corner) {
        const Index vertex = welded_.vertices(cornerOf(face, corner));
        const Index place = placesOf_[face][corner];
        if (isFree(place)) vertexAtPlace_[place] = vertex;
        for (const Index other : facesOfCandidate_[candidatesOf_[face][corner]]) {
            if (served_[other]) continue;
            served_[other] = true;
            for (std::size_t i = 0; i < 3; ++i) {
                --unservedOfCandidate_[candidatesOf_[other][i]];
                --unservedAtPlace_[placesOf_[other][i]];
            }
        }
    }

    void serveFromExistingVertices() {
        for (Index face = 0; face < faces_.size(); ++face) {
            for (std::size_t corner = 0; corner < 3; ++corner) {
                if (!served_[face] && welded_.vertices.find(cornerOf(face, corner))) adopt(face, corner);
            }
        }
    }

    [[nodiscard]] std::size_t bestCornerOf(Index face) const {
        const auto merit = [&](std::size_t corner) {
            const Index place = placesOf_[face][corner];
            return (isFree(place) ? kMeritOfFreePlace : 0) +
                   unservedOfCandidate_[candidatesOf_[face][corner]] -
                   kDemeritPerRival * unservedAtPlace_[place];
        };
        return std::ranges::max(std::array<std::size_t, 3>{0, 1, 2}, {}, merit);
    }

    /// How many faces this one's corner at a place would serve.
    [[nodiscard]] Index wouldServe(Index face, Index place) const {
        const auto corner = std::ranges::find(placesOf_[face], place) - placesOf_[face].begin();
        return unservedOfCandidate_[candidatesOf_[face][corner]];
    }

    void serveTheRest() {
        std::vector<Index> stack(faces_.size());
        std::iota(stack.rbegin(), stack.rend(), 0U);
        while (!stack.empty()) {
            const Index face = stack.back();
            stack.pop_back();
            if (served_[face]) continue;
            const std::size_t corner = bestCornerOf(face);
            // The faces around a place that is being taken go next, while they still have a free one.
            if (const Index place = placesOf_[face][corner]; isFree(place)) {
                const std::span<const Index> around = facesAtPlace_[place];
                const auto added = stack.insert(stack.end(), around.begin(), around.end());
                std::ranges::stable_sort(added, stack.end(), {},
                                         [&](Index other) { return wouldServe(other, place); });
            }
            adopt(face, corner);
        }
    }

    /// A corner with no vertex of its own shares whichever is at its place.
    void writeTriangle(Index face) {
        Indices& triangle = welded_.triangles[faces_[face]];
        std::ptrdiff_t provoking = 0;
        for (std::ptrdiff_t corner = 0; corner < 3; ++corner) {
            const Index place = placesOf_[face][corner];
            if (isFree(place)) vertexAtPlace_[place] = welded_.vertices(cornerOf(face, corner));
            const std::optional<Index> own = welded_.vertices.find(cornerOf(face, corner));
            triangle[corner] = own.value_or(vertexAtPlace_[place]);
            if (own) provoking = corner;
        }
        std::ranges::rotate(triangle, triangle.begin() + provoking);
    }

    const std::vector<Corners>& corners_;
    WeldedFaces& welded_;

    // By flat face.
    std::vector<Index> faces_;  ///< Its place among all the faces.
    std::vector<Indices> placesOf_;
    std::vector<Indices> candidatesOf_;
    std::vector<bool> served_;
    // By place.
    Groups facesAtPlace_;
    std::vector<Index> unservedAtPlace_;
    std::vector<Index> vertexAtPlace_;
    // By candidate.
    Groups facesOfCandidate_;
    std::vector<Index> unservedOfCandidate_;
};

}  // namespace

WeldedFaces weldFaces(const Mesh& mesh, std::span<const std::uint32_t> faces) {
    WeldedFaces welded;
    welded.triangles.resize(faces.size());
    welded.flat.resize(faces.size());
    std::vector<Corners> corners(faces.size());
    for (std::size_t i = 0; i < faces.size(); ++i) {
        const Face& face = mesh.faces[faces[i]];
        for (std::size_t k = 0; k < 3; ++k)
            corners[i][k] = vertexOf(face.corners[k], mesh.materials[face.material], mesh.grid);
        welded.flat[i] = mesh.plan.flatShading && hasOneShade(corners[i]);
        if (welded.flat[i]) continue;
        for (std::size_t k = 0; k < 3; ++k) welded.triangles[i][k] = welded.vertices(corners[i][k]);
    }
    if (mesh.plan.flatShading) FlatFaceWelder(corners, welded).run();
    return welded;
}

}  // namespace n64opt::draw
