// Which entries of the cache are an asset's.
#pragma once

#include <chrono>

#include "cli/project/cache.h"
#include "cli/project/inputs.h"
#include "formats/packed.h"

namespace n64opt::project {

/// An asset is known by this program and its libraries, its options and the bytes of all that it is made
/// from. Which files those are is known only once it has been read, so a first entry keeps the names that it
/// looked for.
class AssetCache {
public:
    explicit AssetCache(const ProjectRequest& request);

    struct Place {
        std::vector<Path> sources;
        std::string key;  ///< Empty if nothing can be kept there.
    };

    /// If an input like it has been read before.
    [[nodiscard]] std::optional<Place> find(const Input& input);
    /// For one that has just been read.
    [[nodiscard]] Place remember(const Input& input, const formats::Lookups& lookups);

    /// For anything else that this program makes from what `recipe` describes.
    [[nodiscard]] Place placeOf(const std::string& recipe) const;

    template <class T>
    [[nodiscard]] std::optional<T> get(const Place& place, std::string_view what) const {
        std::optional<std::string> bytes =
            place.key.empty() ? std::nullopt : cache_->get((place.key + ".").append(what));
        return bytes ? std::optional(formats::unpack<T>(std::move(*bytes))) : std::nullopt;
    }
    void put(const Place& place, std::string_view what, const auto& value) const {
        if (!place.key.empty()) cache_->put((place.key + ".").append(what), formats::pack(value));
    }

private:
    [[nodiscard]] std::string firstKeyOf(const Input& input);
    [[nodiscard]] Place placeOf(const Input& input, const formats::Lookups& lookups);

    std::optional<Cache> cache_;
    FileDigests digests_;
    std::string program_;
    std::chrono::system_clock::time_point started_ = std::chrono::system_clock::now();
};

}  // namespace n64opt::project
