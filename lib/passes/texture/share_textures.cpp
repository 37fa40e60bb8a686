#include "lib/passes/texture/share_textures.h"

#include <algorithm>
#include <map>

#include "lib/scene/indexing.h"

namespace n64opt::passes {

bool shareImages(Mesh& mesh) {
    std::multimap<std::size_t, std::shared_ptr<const SourceImage>> byHash;
    std::map<const SourceImage*, std::shared_ptr<const SourceImage>> firstLike;
    bool changed = false;
    for (Material& material : mesh.materials) {
        if (!material.image || material.image->swapped) continue;
        const SourceImage& own = *material.image;
        std::shared_ptr<const SourceImage>& first = firstLike[&own];
        if (!first) {
            const std::size_t hash =
                hashBytes(own.image.pixels.data(), own.image.pixels.size() * sizeof(Rgba));
            const auto [from, to] = byHash.equal_range(hash);
            const auto same = std::find_if(from, to, [&](const auto& entry) {
                return entry.second->image == own.image && entry.second->format == own.format;
            });
            first = same != to ? same->second : byHash.emplace(hash, material.image)->second;
        }
        if (first == material.image) continue;
        material.image = first;
        material.texture.reset();
        changed = true;
    }
    return changed;
}

bool sharePalettes(Mesh& mesh) {
    struct Shared {
        TextureFormat format;
        Numbering<Rgba> colors;
        std::vector<std::shared_ptr<const Texture>> textures;
    };
    std::vector<Shared> palettes;
    Numbering<const Texture*> seen;
    for (const Material& material : mesh.materials) {
        const Texture* texture = material.texture.get();
        if (texture == nullptr || texture->palette.empty() || texture->swapped || seen.find(texture))
            continue;
        seen(texture);
        auto shared = std::ranges::find_if(palettes, [&](const Shared& other) {
            const auto more = std::ranges::count_if(texture->palette,
                                                    [&](Rgba color) { return !other.colors.find(color); });
            return other.format == texture->format &&
                   static_cast<int>(other.colors.size() + more) <= traitsOf(other.format).paletteSize;
        });
        if (shared == palettes.end()) shared = palettes.insert(shared, {texture->format, {}, {}});
        for (const Rgba& color : texture->palette) shared->colors(color);
        shared->textures.push_back(material.texture);
    }
    std::erase_if(palettes, [](const Shared& shared) { return shared.textures.size() < 2; });
    for (const Shared& shared : palettes) {
        for (const std::shared_ptr<const Texture>& old : shared.textures) {
            const auto texture = std::make_shared<Texture>(*old);
            texture->palette = shared.colors.keys();
            for (Material& material : mesh.materials) {
                if (material.texture == old) material.texture = texture;
            }
        }
    }
    return !palettes.empty();
}

}  // namespace n64opt::passes
