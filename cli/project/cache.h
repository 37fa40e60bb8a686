// Bytes on disk, by the hash of what they were made from.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "formats/read/files.h"

namespace n64opt::project {

using formats::Path;

/// 128 bits, in hexadecimal.
[[nodiscard]] std::string digestOf(std::string_view bytes);

/// Any number of processes may share one. An entry appears whole or not at all, a damaged one is not there,
/// and one that cannot be written is only made again.
class Cache {
public:
    /// Past this, the entries that were used longest ago are deleted.
    static constexpr std::uintmax_t kMostBytes = std::uintmax_t{4} << 30U;

    explicit Cache(Path folder, std::uintmax_t mostBytes = kMostBytes)
        : folder_(std::move(folder)), mostBytes_(mostBytes) {}

    /// Keys begin with a digest.
    [[nodiscard]] std::optional<std::string> get(const std::string& key) const;
    void put(const std::string& key, std::string bytes) const;

private:
    [[nodiscard]] Path pathOf(const std::string& key) const { return folder_ / key.substr(0, 1) / key; }
    void trim(const Path& shelf) const;

    Path folder_;
    std::uintmax_t mostBytes_;
};

/// The digests of files' contents, each read once. Safe to use from several threads.
class FileDigests {
public:
    /// Empty for a file that cannot be read.
    [[nodiscard]] std::string operator()(const Path& path);

private:
    struct Known {
        std::once_flag once;
        std::string digest;
    };
    std::mutex mutex_;
    std::map<std::string, Known> known_;
};

}  // namespace n64opt::project
