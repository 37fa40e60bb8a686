#include "formats/read/images.h"

#include <cstring>
#include <sstream>

#include <fmt/core.h>
#include <stb_image.h>

#include "lib/base/error.h"

namespace n64opt::formats {
namespace {

std::optional<TextureFormat> formatInName(const std::string& name) {
    std::istringstream parts(lowerCase(name));
    std::string part;
    std::getline(parts, part, '.');
    std::optional<TextureFormat> format;
    while (std::getline(parts, part, '.')) {
        if (const auto named = kTextureFormatNames.find(part)) format = named;
    }
    return format;
}

}  // namespace

std::shared_ptr<SourceImage> decodeImage(ByteView bytes, const std::string& name) {
    const auto size = static_cast<int>(bytes.size());
    int width = 0;
    int height = 0;
    int channels = 0;
    if (stbi_info_from_memory(bytes.data(), size, &width, &height, &channels) != 0 &&
        std::max(width, height) > kLargestImageSide) {
        throw Error(fmt::format("texture \"{}\" is {}x{}; the limit is {} each way", name, width, height,
                                kLargestImageSide));
    }
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(bytes.data(), size, &width, &height, &channels, 4), stbi_image_free);
    if (!pixels || width <= 0 || height <= 0) {
        throw Error(fmt::format(
            "texture \"{}\" is damaged, or is not a PNG, JPEG, TGA, BMP, PSD or GIF image", name));
    }
    auto source = std::make_shared<SourceImage>(SourceImage{name, Image(width, height), formatInName(name)});
    std::memcpy(source->image.pixels.data(), pixels.get(), source->image.pixels.size() * sizeof(Rgba));
    return source;
}

std::shared_ptr<const SourceImage> ImageFiles::load(const std::string& name) {
    const std::optional<Path> path = finder_.find(name);
    if (!path)
        throw Error(fmt::format("texture \"{}\" was not found; looked, in any letter case, for{}", name,
                                finder_.placesTried(name)));
    std::shared_ptr<const SourceImage>& image = loaded_[*path];
    if (!image) image = decodeImage(finder_.read(*path), path->filename().string());
    return image;
}

}  // namespace n64opt::formats
