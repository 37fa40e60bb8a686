#include "formats/read/quake/shader_library.h"

#include <utility>

#include <fmt/core.h>

#include "formats/read/images.h"
#include "lib/base/error.h"
#include "lib/image/edit.h"

namespace n64opt::formats::quake {
namespace {

constexpr int kSmallSide = 128;

Image placeholder() {
    Image image(16, 16);
    for (int i = 0; i < std::ssize(image.pixels); ++i)
        image.pixels[i] = (i / 4 + i / 64) % 2 == 0 ? Rgba{255, 0, 255, 255} : Rgba{32, 32, 32, 255};
    return image;
}

/// Colours count even where alpha is 0, since a stage may use either without the other.
Image shrunk(Image image) {
    const int width = std::min(image.width, kSmallSide);
    const int height = std::min(image.height, kSmallSide);
    Image alpha = image;
    bool solid = true;
    for (std::size_t i = 0; i < image.pixels.size(); ++i) {
        solid = solid && image.pixels[i][3] == 255;
        alpha.pixels[i] = {std::exchange(image.pixels[i][3], 255), 0, 0, 255};
    }
    image = resized(image, width, height, {});
    if (solid) return image;
    alpha = resized(alpha, width, height, {});
    for (std::size_t i = 0; i < image.pixels.size(); ++i) image.pixels[i][3] = alpha.pixels[i][0];
    return image;
}

}  // namespace

ShaderLibrary::ShaderLibrary(GameFiles& files, Diagnostics& diagnostics)
    : files_(files), diagnostics_(diagnostics) {
    // In the engine, the last script listed wins.
    for (const std::string& name : files.list("scripts", ".shader")) {
        const Bytes bytes = files.read(name);
        const std::string_view text = asText(withoutByteOrderMark(bytes));
        if (std::optional<Shaders> shaders = parseShaderScript(text)) {
            for (auto& [key, shader] : *shaders) shaders_.insert_or_assign(key, std::move(shader));
        } else {
            skipped_[name] = plainName(text);
        }
    }
}

Shader ShaderLibrary::shader(const std::string& name) const {
    const std::string key = withoutExtension(plainName(name));
    if (const auto found = shaders_.find(key); found != shaders_.end()) return found->second;
    for (const auto& [script, text] : skipped_) {
        if (text.find(key) != std::string::npos)
            diagnostics_.warn(
                fmt::format("{} was skipped, as the engine skips it: its braces do not match", script));
    }
    Shader plain;
    plain.stages.resize(2);
    plain.stages[0].image = plainName(name);
    plain.stages[1].mapping = Stage::Mapping::Lightmap;
    plain.stages[1].source = {BlendFactor::Of::TargetColor};
    return plain;
}

std::optional<std::string> ShaderLibrary::findImage(const std::string& name) const {
    if (files_.has(name)) return name;
    for (const char* extension : {".tga", ".jpg", ".jpeg", ".png", ".bmp"}) {
        if (files_.has(withoutExtension(name) + extension)) return withoutExtension(name) + extension;
    }
    return std::nullopt;
}

Image ShaderLibrary::image(const std::string& name) {
    if (name.empty()) return {1, 1, {255, 255, 255, 255}};
    const std::optional<std::string> file = findImage(name);
    if (!file) {
        diagnostics_.warn(
            fmt::format("image \"{}\" was not found, so a chequered one stands in for it", name));
        return placeholder();
    }
    Bytes bytes = files_.read(*file);
    // The engine reads a TGA from the bottom row up, whatever its header says.
    constexpr std::size_t kDescriptor = 17;
    if (extensionOf(*file) == ".tga" && bytes.size() > kDescriptor) bytes[kDescriptor] &= 0xDFU;
    try {
        return std::move(decodeImage(bytes, *file)->image);
    } catch (const Error& error) {
        diagnostics_.warn(fmt::format("{}, so a chequered one stands in for it", error.what()));
        return placeholder();
    }
}

const Image& ShaderLibrary::smallImage(const std::string& name) {
    Image& small = smallImages_[name];
    if (small.pixels.empty()) small = shrunk(image(name));
    return small;
}

}  // namespace n64opt::formats::quake
