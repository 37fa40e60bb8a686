#include "lib/budget/concessions.h"

#include "lib/passes/texture/format_choice.h"
#include "lib/image/edit.h"
#include "lib/scene/geometry.h"

namespace n64opt::pipeline {

std::vector<Mesh*> meshesOf(Scene& scene) {
    std::vector<Mesh*> meshes{&scene.mesh};
    for (Lod& lod : scene.lods) meshes.push_back(&lod.mesh);
    if (scene.impostor) meshes.push_back(&scene.impostor->mesh);
    if (scene.level) meshes.push_back(&scene.level->sky);
    return meshes;
}

std::size_t levelAt(const Scene& scene, double pixels) {
    return std::ranges::count_if(scene.lods, [&](const Lod& lod) { return lod.maxPixels >= pixels; });
}

void setAntialiasing(Scene& scene, Antialiasing mode) {
    for (Mesh* mesh : meshesOf(scene)) mesh->plan.antialiasing = mode;
}

std::shared_ptr<const Texture> remade(const Mesh& mesh, const std::shared_ptr<const Texture>& texture,
                                      glm::ivec2 size, std::span<const TextureFormat> formats) {
    const Material& material = *std::ranges::find(mesh.materials, texture, &Material::texture);
    const Image source = passes::resized(material.image ? material.image->image : texture->levels.front(),
                                         size.x, size.y, material.wraps);
    const passes::UsedImage image(source, material, {});
    std::vector<passes::ChosenTexture> candidates;
    for (const TextureFormat format : formats)
        candidates.push_back(passes::chooseTexture(image, {format, texture->levels.size() > 1, true}));
    Texture chosen = passes::smallestOfTheBest(std::move(candidates)).texture;
    chosen.name = texture->name;
    return std::make_shared<Texture>(std::move(chosen));
}

void replaceTextures(Scene& scene, const Replacements& replacements) {
    for (Mesh* mesh : meshesOf(scene)) {
        for (Material& material : mesh->materials) {
            if (const auto found = replacements.find(material.texture); found != replacements.end())
                material.texture = found->second;
        }
    }
}

Coarsener::Coarsener(const Asset& asset)
    : full_(withCopiesExpanded(asset.scene.mesh)),
      tracer_(full_),
      specimen_(asset.scene.mesh, *asset.compiled.program.microcode, asset.scene.bounds),
      original_{tracer_, specimen_.subject(), 1},
      search_(original_) {}

bool Coarsener::coarsen(Scene& scene, std::size_t level, std::size_t triangles) {
    std::optional<Mesh> coarser =
        search_.bestWith(triangles, level == 0 ? kQuotedPixels : scene.lods[level - 1].maxPixels);
    if (!coarser) return false;
    Mesh& mesh = *meshesOf(scene)[level];
    coarser->plan.antialiasing = mesh.plan.antialiasing;
    coarser->plan.cullVolume = mesh.plan.cullVolume;
    mesh = std::move(*coarser);
    while (level < scene.lods.size() && scene.lods[level].mesh.faces.size() >= mesh.faces.size())
        scene.lods.erase(scene.lods.begin() + static_cast<std::ptrdiff_t>(level));
    return true;
}

}  // namespace n64opt::pipeline
