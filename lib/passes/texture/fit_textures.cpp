#include "lib/passes/texture/fit_textures.h"

#include <algorithm>
#include <bit>

#include "lib/base/parallel.h"
#include "lib/passes/texture/format_choice.h"
#include "lib/passes/texture/image_users.h"

namespace n64opt::passes {
namespace {

/// An axis that is never repeated can be clamped, which frees its size from powers of two. A seamless texture
/// that is mapped exactly once per face blends its two edges, so it is left alone if it can repeat as it is.
Wraps neededWraps(const Material& material, const UvBox& used) {
    constexpr float kSlack = 1e-3F;
    Wraps wraps = material.wraps;
    const glm::ivec2 size(material.image->image.width, material.image->image.height);
    for (int axis = 0; axis < 2; ++axis) {
        const float halfTexel = 0.5F / static_cast<float>(size[axis]);
        const bool blendsEdges = used.low[axis] < halfTexel && used.high[axis] > 1 - halfTexel &&
                                 std::has_single_bit(static_cast<unsigned>(size[axis])) && size[axis] <= 128;
        if (used.low[axis] >= -kSlack && used.high[axis] <= 1 + kSlack && !blendsEdges)
            wraps[axis] = Wrap::Clamp;
    }
    return wraps;
}

}  // namespace

void fitTextures(Mesh& mesh, const TextureOptions& options) {
    const std::vector<ImageUsers> images = usersOfImages(mesh);
    parallelFor(images.size(), [&](std::size_t turn) {
        const ImageUsers& users = images[turn];
        Material shared = mesh.materials[users.materials.front()];
        if (std::ranges::all_of(users.materials,
                                [&](std::uint32_t i) { return mesh.materials[i].texture != nullptr; }))
            return;
        const SourceImage& source = *shared.image;
        shared.wraps = neededWraps(shared, users.uvBounds);

        // Mip-maps take the combiner cycle that a lit face's own colour would need.
        const bool tintedAndLit = std::ranges::any_of(users.faces, [&](const Face* face) {
            return mesh.materials[face->material].shading == Shading::Lit &&
                   glm::vec3(face->corners[0].color) != glm::vec3(1);
        });
        // What the game puts in a texture's place may have any colours, and detail anywhere.
        const UsedImage image(source.image, shared, source.swapped ? std::vector<Face*>{} : users.faces);
        const std::optional<TextureFormat> format =
            source.swapped ? source.format.value_or(TextureFormat::Rgba16) : source.format;
        Texture texture = chooseTexture(image, {format, options.mipmaps && !tintedAndLit && !source.swapped,
                                                format.has_value() || shared.nearest, options.mostBytes})
                              .texture;
        texture.swapped = source.swapped;
        if (source.swapped) texture.palette.resize(traitsOf(texture.format).paletteSize);
        texture.name = source.name;
        // Hard texels are a style at the artist's resolution, and a fault at any lower one.
        shared.nearest = shared.nearest && texture.width() >= source.image.width &&
                         texture.height() >= source.image.height;
        shared.texture = std::make_shared<Texture>(std::move(texture));
        for (const std::uint32_t index : users.materials) {
            Material& material = mesh.materials[index];
            material.texture = shared.texture;
            material.wraps = shared.wraps;
            material.nearest = shared.nearest;
        }
    });
}

}  // namespace n64opt::passes
