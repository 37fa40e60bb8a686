#include "cli/project/asset_cache.h"

#include <fmt/core.h>

#include "formats/read/model.h"
#include "lib/os/cache_folder.h"
#include "lib/os/file_times.h"
#include "lib/os/libraries.h"
#include "lib/os/program.h"

namespace n64opt::project {
namespace {

/// The program and each library that it has loaded, wherever they are installed. A library's build ID spares
/// us reading it.
std::string digestOfCode(FileDigests& digests) {
    std::string all = digests(os::ownPath());
    for (const os::Library& library : os::loadedLibraries())
        all += " " + (library.buildId.empty() ? digests(library.path) : library.buildId);
    return digestOf(all);
}

}  // namespace

AssetCache::AssetCache(const ProjectRequest& request) {
    const std::optional<Path> folder = request.cacheFolder ? request.cacheFolder : os::cacheFolder();
    if (request.noCache || !folder || digests_(os::ownPath()).empty()) return;
    cache_.emplace(*folder);
    program_ = fmt::format("{} {}", digestOfCode(digests_), request.explain);
}

std::string AssetCache::firstKeyOf(const Input& input) {
    return digestOf(fmt::format("{}/{}/{}/{}/{}", program_,
                                formats::isOfGame(input.path) ? input.key : input.path.filename().string(),
                                digests_(input.path), input.options.gameFolders.empty(), input.recipe));
}

AssetCache::Place AssetCache::placeOf(const Input& input, const formats::Lookups& lookups) {
    Place place{formats::sourcesOf(input.path, input.options.gameFolders, lookups), {}};
    if (cache_) {
        std::string all = firstKeyOf(input);
        for (const std::string& name : lookups) all += name + '\0';
        // A texture's name can choose its format.
        for (const Path& source : place.sources)
            all += fmt::format("/{}/{}", source.filename().string(), digests_(source));
        place.key = digestOf(all);
    }
    std::erase(place.sources, Path());
    for (Path& source : place.sources) source = source.lexically_normal();
    std::ranges::sort(place.sources);
    place.sources.erase(std::ranges::unique(place.sources).begin(), place.sources.end());
    return place;
}

std::optional<AssetCache::Place> AssetCache::find(const Input& input) {
    const auto lookups = cache_ ? get<formats::Lookups>({{}, firstKeyOf(input)}, "lookups") : std::nullopt;
    return lookups ? std::optional(placeOf(input, *lookups)) : std::nullopt;
}

AssetCache::Place AssetCache::remember(const Input& input, const formats::Lookups& lookups) {
    Place place = placeOf(input, lookups);
    // What was read of a file that is being saved may not be what its digest is of.
    if (std::ranges::any_of(place.sources,
                            [&](const Path& path) { return os::changedSince(path, started_); }))
        place.key.clear();
    if (!place.key.empty()) put({{}, firstKeyOf(input)}, "lookups", lookups);
    return place;
}

AssetCache::Place AssetCache::placeOf(const std::string& recipe) const {
    return {{}, cache_ ? digestOf(program_ + recipe) : ""};
}

}  // namespace n64opt::project
