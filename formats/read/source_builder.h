// What the readers of all model formats have in common.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "formats/read/images.h"
#include "lib/base/diagnostics.h"
#include "lib/scene/indexing.h"
#include "lib/scene/source.h"

namespace n64opt::formats {

/// An indexed mesh of one material, in its own space. A normal of no length stands for none.
struct Primitive {
    std::vector<Corner> vertices;
    std::vector<Indices> triangles;
    std::uint32_t material = 0;
    bool twoSided = false;
};

/// A bone that holds vertices, and the way from their space to its own.
struct SkinJoint {
    std::uint32_t bone;
    glm::dmat4 fromMesh;
};
struct SkinWeight {
    std::size_t vertex;
    std::size_t joint;
    double weight;
};

class SourceBuilder {
public:
    explicit SourceBuilder(const Path& path) : finder(path), images(finder) {}

    FileFinder finder;
    ImageFiles images;
    Diagnostics diagnostics;
    Source source;
    Rig rig;

    /// Throws if the file has too many nodes, or nests them too deep.
    void enterNode(int depth);
    /// Returns its number. Bone 0 is the root, which stands for the file's own axes.
    std::uint32_t addBone(Bone bone);
    void setRoot(const glm::dmat4& axes);
    /// At rest.
    [[nodiscard]] const glm::dmat4& placeOf(std::uint32_t bone) const { return places_[bone]; }

    /// Moves vertices to where their bones hold them at rest, and leaves each to the bone that pulls hardest.
    /// One that none holds goes with `fallback`.
    void skin(Primitive& primitive, std::span<const SkinJoint> joints, std::span<const SkinWeight> weights,
              const SkinJoint& fallback);

    /// `fill` gives the clip its tracks. If it throws, or they are unusable, the clip is left out with a
    /// warning.
    void addClip(std::string name, const std::function<void(Clip&)>& fill);
    void leaveOutMorphing() {
        diagnostics.warn("clips that move morph targets or materials are built without that");
    }
    /// Throws if the file has too many.
    void countKeys(std::size_t keys);

    /// Later primitives belong to it, and are moved by its placement. Their vertices that have no bone get
    /// `bone`.
    void beginPart(Part part, std::uint32_t bone);
    void add(const Primitive& primitive);

    /// Checks the source, and gives it the normals that it lacks.
    [[nodiscard]] Source finish();

private:
    std::size_t nodes_ = 0;
    std::size_t keys_ = 0;
    std::vector<glm::dmat4> places_{glm::dmat4(1)};
    std::uint32_t partBone_ = 0;
};

/// Throws if a mesh with this many triangles is too large to read.
void checkTriangleCount(std::size_t triangles);

}  // namespace n64opt::formats
