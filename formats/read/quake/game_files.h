// The files of a Quake 3 game: loose in its folders, or in their pk3 archives.
#pragma once

#include <map>
#include <memory>
#include <span>

#include "formats/read/files.h"

struct zip;

namespace n64opt::formats::quake {

inline constexpr std::uint64_t kLargestEntryBytes = std::uint64_t{256} << 20U;

/// As in the engine, a later folder overrides an earlier one, a loose file overrides an archive's, and an
/// archive overrides those before it by name. Names ignore case and the direction of slashes.
class GameFiles {
public:
    /// Throws if a folder or an archive cannot be read. Unless `deep`, folders within them are left out.
    explicit GameFiles(std::span<const Path> folders, bool deep = true);

    [[nodiscard]] bool has(std::string_view name);
    /// Throws, naming the archive, if the entry is damaged or too large.
    [[nodiscard]] Bytes read(std::string_view name);

    /// Each name in a folder with this extension, once, from the source of highest priority down.
    [[nodiscard]] std::vector<std::string> list(std::string_view folder, std::string_view extension) const;

    /// The loose file or the archive that has it, if any.
    [[nodiscard]] Path sourceOf(std::string_view name) const;
    [[nodiscard]] const std::vector<Path>& archives() const { return archivePaths_; }
    /// Each name that `has` or `read` was asked for.
    [[nodiscard]] const Lookups& lookups() const { return lookups_; }

private:
    struct Entry {
        Path file;
        zip* archive;
        std::uint64_t index;
        int priority;
    };

    void addArchive(const Path& path);
    void addLooseFiles(const Path& folder, bool deep);

    std::vector<std::unique_ptr<zip, void (*)(zip*)>> archives_;
    std::map<std::string, Entry> entries_;
    std::map<std::string, Path> twins_;  ///< Loose files whose names differ from another's only in case.
    int priority_ = 0;
    std::vector<Path> archivePaths_;
    Lookups lookups_;
};

/// In lower case, with forward slashes.
[[nodiscard]] std::string plainName(std::string_view name);
[[nodiscard]] std::string withoutExtension(const std::string& name);

}  // namespace n64opt::formats::quake
