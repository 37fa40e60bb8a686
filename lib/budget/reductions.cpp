#include "lib/budget/reductions.h"

#include "lib/image/edit.h"
#include "lib/passes/texture/format_choice.h"
#include "lib/pipeline/mesh_passes.h"
#include "lib/scene/geometry.h"

namespace n64opt::budget {

namespace {

std::vector<Mesh*> meshesOf(Content& content) {
    return std::visit([](auto& scene) { return scene.meshes(); }, content);
}

}  // namespace

void setAntialiasing(Content& content, Antialiasing mode) {
    for (Mesh* mesh : meshesOf(content)) mesh->plan.antialiasing = mode;
}

std::shared_ptr<const Texture> remade(const Mesh& mesh, const std::shared_ptr<const Texture>& texture,
                                      glm::ivec2 size, std::span<const TextureFormat> formats) {
    const Material& material = *std::ranges::find(mesh.materials, texture, &Material::texture);
    const Image source = resized(material.image ? material.image->image : texture->mips.front(), size.x,
                                 size.y, material.wraps);
    const passes::UsedImage image(source, material, {});
    std::vector<passes::ChosenTexture> candidates;
    for (const TextureFormat format : formats)
        candidates.push_back(passes::chooseTexture(image, {format, texture->mips.size() > 1, true}));
    Texture chosen = passes::smallestOfTheBest(std::move(candidates)).texture;
    chosen.name = texture->name;
    return std::make_shared<Texture>(std::move(chosen));
}

void replaceTextures(Content& content, const Replacements& replacements) {
    for (Mesh* mesh : meshesOf(content)) {
        for (Material& material : mesh->materials) {
            if (const auto found = replacements.find(material.texture); found != replacements.end())
                material.texture = found->second;
        }
    }
}

// Any error will do, so the tolerance is the whole picture.
Coarsener::Coarsener(const pipeline::Asset& asset, const pipeline::Settings& settings)
    : reference_(*asset.target, *asset.model(), 1),
      search_(reference_, pipeline::lodPolisher(*asset.model(), settings, *asset.target)) {}

bool Coarsener::coarsen(Model& model, std::size_t lod, std::size_t triangles) {
    std::optional<Mesh> coarser =
        search_.bestWith(triangles, lod == 0 ? judge::kQuotedPixels : model.lods[lod - 1].maxPixels);
    if (!coarser) return false;
    Mesh& mesh = model.meshAt(lod);
    coarser->plan.antialiasing = mesh.plan.antialiasing;
    coarser->plan.cullVolume = mesh.plan.cullVolume;
    mesh = std::move(*coarser);
    while (lod < model.lods.size() && model.lods[lod].mesh.faces.size() >= mesh.faces.size())
        model.lods.erase(model.lods.begin() + static_cast<std::ptrdiff_t>(lod));
    return true;
}

}  // namespace n64opt::budget
