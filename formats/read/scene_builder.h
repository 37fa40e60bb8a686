// What the readers of all model formats have in common.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "formats/read/images.h"
#include "lib/base/diagnostics.h"
#include "lib/scene/indexing.h"
#include "lib/scene/scene.h"

namespace n64opt::formats {

/// An indexed mesh of one material, in its own space. A normal of no length stands for none.
struct Primitive {
    std::vector<Corner> vertices;
    std::vector<Indices> triangles;
    std::uint32_t material = 0;
    bool twoSided = false;
};

class SceneBuilder {
public:
    explicit SceneBuilder(const Path& path) : finder(path), images(finder) {}

    FileFinder finder;
    ImageFiles images;
    Diagnostics diagnostics;
    Scene scene;

    /// Throws if the file has too many nodes, or nests them too deep.
    void enterNode(int depth);
    /// Later primitives belong to it, and are moved by its placement.
    void beginPart(Part part);
    void add(const Primitive& primitive);

    /// Checks the scene, and gives it the normals that it lacks.
    [[nodiscard]] Scene finish();

private:
    std::size_t nodes_ = 0;
};

/// Moves a skinned vertex by the weighted sum of its joints' matrices.
void applySkin(Corner& vertex, const glm::dmat4& blended);

/// Throws if a mesh with this many triangles is too large to read.
void checkTriangleCount(std::size_t triangles);

}  // namespace n64opt::formats
