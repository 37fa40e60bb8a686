#include "lib/report/texture_stories.h"

#include <set>

#include "lib/scene/geometry.h"

namespace n64opt::report {

std::vector<TextureUse> textureUses(const Mesh& built) {
    std::map<const Texture*, glm::dvec2> areas;  // In the image, and in space.
    for (const Face& face : built.faces) {
        const glm::vec2 a = face.corners[1].uv - face.corners[0].uv;
        const glm::vec2 b = face.corners[2].uv - face.corners[0].uv;
        areas[built.materials[face.material].texture.get()] +=
            glm::dvec2(std::abs(a.x * b.y - a.y * b.x) / 2, areaOf(face));
    }
    std::vector<TextureUse> uses;
    for (const auto& texture : texturesOf(built)) {
        const glm::dvec2 area = areas[texture.get()];
        uses.push_back(
            {texture, std::ranges::find(built.materials, texture, &Material::texture)->layer != Layer::Opaque,
             area.y > 0 ? std::sqrt(area.x * texture->width() * texture->height() / area.y) : 0});
    }
    return uses;
}

std::vector<TextureStory> storiesOf(const Mesh& source, const Mesh& built) {
    // Passes replace images and textures, and keep materials' names.
    std::map<std::string, std::set<const Texture*>> texturesOfMaterial;
    for (const Material& material : built.materials)
        texturesOfMaterial[material.name].insert(material.texture.get());
    const std::vector<TextureUse> uses = textureUses(built);
    std::vector<TextureStory> stories;
    for (const Material& material : source.materials) {
        if (!material.image) continue;
        auto story = std::ranges::find(stories, material.image, &TextureStory::before);
        if (story == stories.end()) story = stories.insert(story, {material.image, {}});
        for (const TextureUse& use : uses) {
            if (texturesOfMaterial[material.name].contains(use.texture.get()) &&
                std::ranges::count(story->after, use.texture, &TextureUse::texture) == 0)
                story->after.push_back(use);
        }
    }
    std::ranges::stable_sort(stories, std::greater{}, [](const TextureStory& story) {
        return story.after.empty() ? 0 : story.after[0].texture->bytes();
    });
    return stories;
}

}  // namespace n64opt::report
