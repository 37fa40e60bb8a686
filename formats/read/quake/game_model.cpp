#include "formats/read/quake/game_model.h"

#include "formats/read/quake/bsp_file.h"
#include "formats/read/quake/map_reader.h"
#include "formats/read/quake/md3_reader.h"
#include "lib/base/error.h"

namespace n64opt::formats::quake {
namespace {

/// Where a file is in its game.
struct Location {
    std::vector<Path> folders;
    bool loose;
    std::string name;  ///< As the game's own files would name it.
    bool inGame = true;

    /// A folder that is no game's may hold anything, so only its own files count.
    [[nodiscard]] GameFiles files() const { return GameFiles(folders, inGame); }
};

Location locate(const Path& path, std::span<const Path> gameFolders) {
    std::error_code ignored;
    Location at{{gameFolders.begin(), gameFolders.end()},
                gameFolders.empty() || std::filesystem::exists(path, ignored),
                path.lexically_normal().string()};
    if (!at.loose) return at;
    const bool map = extensionOf(path) == ".bsp";
    const Path whole = std::filesystem::absolute(path).lexically_normal();
    Path root = path.parent_path() / "..";
    for (Path folder = whole.parent_path(); folder.has_filename();
         folder = folder.parent_path(), root /= "..") {
        if (lowerCase(folder.filename().string()) == (map ? "maps" : "models")) {
            at.name = whole.lexically_relative(folder.parent_path()).string();
            at.folders.insert(at.folders.begin(), gameFolders.empty() || !map ? 1 : 0,
                              root.lexically_normal());
            return at;
        }
        if (map) return at;
    }
    at.name = path.filename().string();
    at.inGame = !gameFolders.empty();
    if (!map && !at.inGame) at.folders = {path.has_parent_path() ? path.parent_path() : "."};
    return at;
}

}  // namespace

std::vector<Path> sourcesInGame(const Path& path, std::span<const Path> gameFolders, const Lookups& lookups) {
    const Location at = locate(path, gameFolders);
    const GameFiles files = at.files();
    // Any archive may come to override another, and any new script a shader.
    std::vector<Path> sources = files.archives();
    for (const std::string& name : files.list("scripts", ".shader")) sources.push_back(files.sourceOf(name));
    for (const std::string& name : lookups) sources.push_back(files.sourceOf(name));
    sources.push_back(at.loose ? path : files.sourceOf(at.name));
    return sources;
}

Reading readFromGame(const Path& path, std::span<const Path> gameFolders) {
    const Location at = locate(path, gameFolders);
    Bytes bytes = at.loose ? readFile(path) : Bytes{};
    GameFiles files = at.files();
    if (!at.loose) {
        if (!files.has(at.name)) throw Error("is not a file, nor in the folders or archives of --game-dir");
        bytes = files.read(at.name);
    }
    Reading model = (extensionOf(path) == ".bsp" ? readMap : readMd3)(bytes, plainName(at.name), files);
    if (at.folders.empty())
        model.diagnostics.warn("is not in a game's maps folder; give --game-dir for its textures");
    model.source.sourceToModel = glm::dmat3(withYUp({1, 0, 0}), withYUp({0, 1, 0}), withYUp({0, 0, 1}));
    model.lookups = files.lookups();
    return model;
}

}  // namespace n64opt::formats::quake
