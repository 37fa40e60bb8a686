#include "lib/passes/extract/prepare_images.h"

#include <algorithm>
#include <map>

#include "lib/image/edit.h"

namespace n64opt::passes {
namespace {

/// Eight times the longest side of any texture, so that a crop of it still has pixels to spare.
constexpr int kLargestImageSide = 2048;

}  // namespace

void prepareImages(Mesh& mesh, std::span<const std::string> swappedNames) {
    std::map<std::pair<std::shared_ptr<const SourceImage>, Wraps>, std::shared_ptr<const SourceImage>>
        prepared;
    for (Material& material : mesh.materials) {
        if (!material.image) continue;
        const SourceImage& source = *material.image;
        const auto isNamed = [&](const std::string& name) {
            return folded(source.name + ".").starts_with(folded(name + "."));
        };
        const bool named = std::ranges::any_of(swappedNames, isNamed);
        const std::optional<Swap> swapped = named ? source.swapped.value_or(Swap{}) : source.swapped;
        const int width = std::min(source.image.width, kLargestImageSide);
        const int height = std::min(source.image.height, kLargestImageSide);
        const bool shrinks = width < source.image.width || height < source.image.height;
        if (!named && !shrinks) continue;
        // Shrinking filters across an edge that repeats, and not across one that is clamped.
        std::shared_ptr<const SourceImage>& image =
            prepared[{material.image, shrinks ? material.wraps : Wraps{}}];
        if (!image)
            image = std::make_shared<SourceImage>(SourceImage{
                source.name, resized(source.image, width, height, material.wraps), source.format, swapped});
        material.image = image;
    }
}

}  // namespace n64opt::passes
