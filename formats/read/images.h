#pragma once

#include <map>
#include <memory>
#include <string>

#include "formats/read/files.h"
#include "lib/image/texture.h"

namespace n64opt::formats {

inline constexpr int kLargestImageSide = 16384;

/// Decodes PNG, JPEG, TGA, BMP, PSD or GIF. The name is for messages, and may order a format: `wall.ci4.png`.
[[nodiscard]] std::shared_ptr<SourceImage> decodeImage(ByteView bytes, const std::string& name);

/// Reads the image files that a model names, each once.
class ImageFiles {
public:
    explicit ImageFiles(FileFinder& finder) : finder_(finder) {}

    /// Throws, saying where it looked, if there is no such file.
    [[nodiscard]] std::shared_ptr<const SourceImage> load(const std::string& name);

private:
    FileFinder& finder_;
    std::map<Path, std::shared_ptr<const SourceImage>> loaded_;
};

}  // namespace n64opt::formats
