// A parsed glTF file, and checked access to what is in its buffers.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include <fmt/core.h>
#include <glm/vec4.hpp>
#include <tiny_gltf.h>

#include "formats/read/files.h"
#include "lib/base/error.h"

namespace n64opt::formats {

/// TinyGLTF does not check indices.
template <class T>
[[nodiscard]] const T& itemOf(const std::vector<T>& items, int index, std::string_view what) {
    if (index < 0 || index >= std::ssize(items))
        throw Error(fmt::format("refers to {} {}, and has only {}", what, index, items.size()));
    return items[index];
}

/// Null if there is no such extension.
[[nodiscard]] const tinygltf::Value& extensionIn(const tinygltf::ExtensionMap& extensions,
                                                 const std::string& name);
/// Null if there is no such member, or `object` is not one.
[[nodiscard]] const tinygltf::Value& memberOf(const tinygltf::Value& object, const std::string& name);
[[nodiscard]] double numberOr(const tinygltf::Value& value, double fallback);
/// The first numbers of an array, in place of those of `fallback`.
[[nodiscard]] glm::dvec4 vectorOr(const tinygltf::Value& array, glm::dvec4 fallback);
[[nodiscard]] glm::dvec4 vectorOr(const std::vector<double>& numbers, glm::dvec4 fallback);

/// An accessor's elements, as numbers.
struct Elements {
    std::size_t width = 0;
    std::vector<double> numbers;

    [[nodiscard]] std::size_t size() const { return numbers.size() / width; }
    [[nodiscard]] glm::dvec4 at(std::size_t index, glm::dvec4 fallback = {}) const {
        for (std::size_t i = 0; i < std::min<std::size_t>(width, 4); ++i)
            fallback[static_cast<int>(i)] = numbers[index * width + i];
        return fallback;
    }
};

class GltfDocument {
public:
    /// Empty for what only Assimp reads: glTF 1, and Draco compression. Images are left undecoded.
    [[nodiscard]] static std::optional<GltfDocument> parse(ByteView file, FileFinder& finder);

    tinygltf::Model model;

    [[nodiscard]] ByteView viewBytes(int view) const;
    /// Interleaved, sparse, quantised or none of them.
    [[nodiscard]] Elements elements(int accessor) const;

private:
    void decompressViews();
    void readElements(int view, std::size_t offset, int componentType, bool normalized, Elements& into) const;
};

}  // namespace n64opt::formats
