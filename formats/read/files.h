// Reading files, and finding the ones that a model names.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "lib/base/bytes.h"

namespace n64opt::formats {

using Path = std::filesystem::path;

inline constexpr std::uintmax_t kLargestFileBytes = std::uintmax_t{1} << 30U;

/// Throws if it cannot be read, is too large, or is only Git LFS's pointer to the real file.
[[nodiscard]] Bytes readFile(const Path& path);

[[nodiscard]] inline std::string_view asText(ByteView bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Without the UTF-8 byte order mark that some editors put first.
[[nodiscard]] ByteView withoutByteOrderMark(ByteView bytes);

/// In lower case, with its dot.
[[nodiscard]] std::string extensionOf(const Path& path);

/// Throws if two files differ only in letter case, and neither is spelt exactly so.
[[nodiscard]] std::optional<Path> findInAnyCase(const Path& wanted);

using Lookups = std::set<std::string>;

/// Finds the files that a model refers to, however its author's computer spelt them, and remembers what it
/// read.
class FileFinder {
public:
    explicit FileFinder(Path model) : model_(std::move(model)) {}

    /// Tries the name from the model's folder, then without more and more of its leading folders, then in the
    /// usual texture folders, all in any letter case. Throws if two files differ only in case.
    [[nodiscard]] std::optional<Path> find(const std::string& name);
    /// The folders that `find` looks in, for a message.
    [[nodiscard]] std::string placesTried(const std::string& name) const;

    [[nodiscard]] Bytes read(const Path& path);
    [[nodiscard]] std::vector<Path> filesRead() const { return {read_.begin(), read_.end()}; }
    /// Each name that `find` was asked for, whether it was found or not.
    [[nodiscard]] const Lookups& lookups() const { return lookups_; }

private:
    [[nodiscard]] std::vector<Path> candidates(std::string name) const;

    Path model_;
    std::set<Path> read_;
    Lookups lookups_;
};

}  // namespace n64opt::formats
