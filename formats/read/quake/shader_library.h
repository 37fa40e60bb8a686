// A game's shaders and images, by name.
#pragma once

#include "formats/read/quake/game_files.h"
#include "formats/read/quake/shader_script.h"
#include "lib/base/diagnostics.h"
#include "lib/image/texture.h"

namespace n64opt::formats::quake {

class ShaderLibrary {
public:
    ShaderLibrary(GameFiles& files, Diagnostics& diagnostics);

    [[nodiscard]] bool isScripted(const std::string& name) const {
        return shaders_.contains(withoutExtension(plainName(name)));
    }
    /// A name that no script has is an image, times the light.
    [[nodiscard]] Shader shader(const std::string& name) const;

    /// The file with this name, or with another extension.
    [[nodiscard]] std::optional<std::string> findImage(const std::string& name) const;
    /// White for no name. A warning and a chequered placeholder for one that is missing or damaged.
    [[nodiscard]] Image image(const std::string& name);
    /// The same, averaged down to a size that still has more than any texture can keep.
    [[nodiscard]] const Image& smallImage(const std::string& name);

private:
    GameFiles& files_;
    Diagnostics& diagnostics_;
    Shaders shaders_;
    std::map<std::string, std::string> skipped_;  ///< The text of each script that is broken, in lower case.
    std::map<std::string, Image> smallImages_;
};

}  // namespace n64opt::formats::quake
