#include "formats/read/model.h"

#include <algorithm>
#include <array>

#include <assimp/version.h>
#include <fmt/core.h>

#include "formats/read/assimp_reader.h"
#include "formats/read/gltf_reader.h"
#include "formats/read/quake/map_reader.h"
#include "lib/base/error.h"

namespace n64opt::formats {
namespace {

/// Returns false to leave the file to a later reader.
using Reader = bool (*)(const Path&, ByteView, SceneBuilder&);
constexpr std::array<Reader, 2> kReaders{readGltf, readWithAssimp};

}  // namespace

Model readModel(const Path& path, std::span<const Path> gameFolders) {
    try {
        if (extensionOf(path) == ".bsp") return quake::readMap(path, gameFolders);
        SceneBuilder builder(path);
        const Bytes bytes = builder.finder.read(path);
        if (bytes.empty()) throw Error("is empty");
        for (const Reader reader : kReaders) {
            if (reader(path, withoutByteOrderMark(bytes), builder)) break;
        }
        return {builder.finish(), builder.diagnostics, builder.finder.lookups()};
    } catch (const Error& error) {
        throw error.in(path.string());
    }
}

std::vector<Path> sourcesOf(const Path& path, std::span<const Path> gameFolders, const Lookups& lookups) {
    if (extensionOf(path) == ".bsp") return quake::sourcesOfMap(path, gameFolders, lookups);
    FileFinder finder(path);
    std::vector<Path> sources{path};
    for (const std::string& name : lookups) sources.push_back(finder.find(name).value_or(Path()));
    return sources;
}

std::string readerVersion() {
    return fmt::format("Assimp {}.{}.{}", aiGetVersionMajor(), aiGetVersionMinor(), aiGetVersionPatch());
}

bool looksLikeModel(const Path& path) {
    constexpr std::array kExtensions{".glb", ".gltf", ".obj", ".fbx",  ".dae", ".3ds", ".ply", ".stl",
                                     ".md2", ".md3",  ".x",   ".ms3d", ".lwo", ".3mf", ".bsp"};
    return std::ranges::count(kExtensions, extensionOf(path)) != 0;
}

}  // namespace n64opt::formats
