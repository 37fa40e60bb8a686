#include "lib/scene/model.h"

#include <algorithm>

#include "lib/scene/camera.h"

namespace n64opt {
namespace {

/// Serves a model whether or not it is const.
auto& meshOf(auto& model, std::size_t lod) {
    if (lod == 0) return model.mesh;
    return model.isImpostor(lod) ? model.impostor->mesh : model.lods[lod - 1].mesh;
}

}  // namespace

double distanceFor(double pixels, const Box& bounds, const GameCamera& camera) {
    return bounds.diagonal() * focalLengthOf(camera.fieldOfView) / pixels;
}

const Mesh& Model::meshAt(std::size_t lod) const {
    return meshOf(*this, lod);
}

Mesh& Model::meshAt(std::size_t lod) {
    return meshOf(*this, lod);
}

std::size_t Model::lodAt(double pixels) const {
    return std::ranges::count_if(lods, [&](const Lod& lod) { return lod.maxPixels >= pixels; });
}

std::vector<Mesh*> Model::meshes() {
    std::vector<Mesh*> all{&mesh};
    for (Lod& lod : lods) all.push_back(&lod.mesh);
    if (impostor) all.push_back(&impostor->mesh);
    return all;
}

}  // namespace n64opt
