#include "formats/read/model.h"

#include <algorithm>
#include <array>

#include "formats/read/assimp_reader.h"
#include "formats/read/gltf_reader.h"
#include "formats/read/isolated.h"
#include "formats/read/quake/game_model.h"
#include "lib/base/error.h"
#include "lib/os/program.h"

namespace n64opt::formats {
namespace {

struct Reader {
    /// Of the files that are taken for models when they are found in a folder, each with a space after it.
    std::string_view extensions;
    /// Is offered every file, and returns false to leave it to a later reader.
    bool (*read)(const Path&, ByteView, SourceBuilder&);
};

constexpr std::array kReaders{
    Reader{".glb .gltf ", readGltf},
    Reader{".obj .fbx .dae .3ds .ply .stl .md2 .x .ms3d .lwo .3mf ", readWithAssimp},
};

Reading readOrdinary(const Path& path) {
    const Bytes bytes = readFile(path);
    if (bytes.empty()) throw Error(path.string(), "is empty");
    SourceBuilder builder(path);
    try {
        for (const Reader& reader : kReaders) {
            if (reader.read(path, withoutByteOrderMark(bytes), builder)) break;
        }
        return {builder.finish(), builder.diagnostics, builder.finder.lookups()};
    } catch (const Error& error) {
        if (asText(bytes).starts_with("\xFF\xFE") || asText(bytes).starts_with("\xFE\xFF"))
            throw Error(path.string(), "is text in UTF-16; save it as UTF-8");
        throw error.in(path.string());
    }
}

constexpr std::string_view kWorkerArgument = "--read-worker";

/// A program that did not know the argument would start itself for ever.
bool canBeWorker = false;

Reading readIsolated(const Path& path) {
    if (!canBeWorker) throw std::logic_error("main must call serveAsReadWorker");
    static ReaderPool pool({os::ownPath().string(), std::string(kWorkerArgument)});
    return pool.read(path);
}

}  // namespace

bool serveAsReadWorker(int argc, char** argv) {
    canBeWorker = true;
    if (argc != 2 || argv[1] != kWorkerArgument) return false;
    serveReads(readOrdinary);
    return true;
}

bool isOfGame(const Path& path) {
    return extensionOf(path) == ".bsp" || extensionOf(path) == ".md3";
}

Reading readModel(const Path& path, std::span<const Path> gameFolders) {
    try {
        return isOfGame(path) ? quake::readFromGame(path, gameFolders) : readIsolated(path);
    } catch (const Error& error) {
        throw error.in(path.string());
    }
}

std::vector<Path> sourcesOf(const Path& path, std::span<const Path> gameFolders, const Lookups& lookups) {
    if (isOfGame(path)) return quake::sourcesInGame(path, gameFolders, lookups);
    FileFinder finder(path);
    std::vector<Path> sources{path};
    for (const std::string& name : lookups) sources.push_back(finder.find(name).value_or(Path()));
    return sources;
}

bool looksLikeModel(const Path& path) {
    const std::string wanted = extensionOf(path) + " ";
    return isOfGame(path) ||
           (path.has_extension() && std::ranges::any_of(kReaders, [&](const Reader& reader) {
                return reader.extensions.find(wanted) != std::string_view::npos;
            }));
}

}  // namespace n64opt::formats
