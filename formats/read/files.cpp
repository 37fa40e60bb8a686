#include "formats/read/files.h"

#include <algorithm>
#include <cerrno>
#include <fstream>

#include <fmt/core.h>

#include "lib/base/error.h"
#include "lib/base/names.h"

namespace n64opt::formats {

namespace fs = std::filesystem;

std::optional<Path> findInAnyCase(const Path& wanted) {
    std::error_code ignored;
    if (fs::exists(wanted, ignored)) return wanted;
    if (!wanted.has_filename())
        return wanted.has_relative_path() ? findInAnyCase(wanted.parent_path()) : std::nullopt;
    const std::optional<Path> folder =
        wanted.has_parent_path() ? findInAnyCase(wanted.parent_path()) : Path();
    if (!folder) return std::nullopt;
    if (fs::exists(*folder / wanted.filename(), ignored)) return *folder / wanted.filename();

    const std::string name = folded(wanted.filename().string());
    std::vector<Path> matches;
    for (const fs::directory_entry& entry :
         fs::directory_iterator(folder->empty() ? "." : *folder, ignored)) {
        if (folded(entry.path().filename().string()) == name)
            matches.push_back(*folder / entry.path().filename());
    }
    std::ranges::sort(matches);
    if (matches.size() > 1) {
        throw Error(fmt::format("\"{}\" could be {} or {}, which differ only in letter case",
                                wanted.filename().string(), matches[0].string(), matches[1].string()));
    }
    return matches.empty() ? std::nullopt : std::optional(matches[0]);
}

Bytes readFile(const Path& path) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) throw Error(path.string(), "cannot be read: " + error.message());
    if (size > kLargestFileBytes)
        throw Error(path.string(),
                    fmt::format("is {} MB; the limit is {} MB", size >> 20U, kLargestFileBytes >> 20U));
    Bytes bytes(size);
    std::ifstream file(path, std::ios::binary);
    if (!file.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size))) {
        throw Error(path.string(), "cannot be read: " + std::generic_category().message(errno));
    }
    if (asText(bytes).starts_with("version https://git-lfs"))
        throw Error(path.string(), "is a Git LFS pointer, not the file itself; run \"git lfs pull\"");
    return bytes;
}

ByteView withoutByteOrderMark(ByteView bytes) {
    return bytes.subspan(asText(bytes).starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

std::string extensionOf(const Path& path) {
    return lowerCase(path.extension().string());
}

std::vector<Path> FileFinder::candidates(std::string name) const {
    constexpr std::size_t kLongestName = 4096;
    name.resize(std::min(name.size(), kLongestName));
    std::ranges::replace(name, '\\', '/');
    const Path folder = model_.parent_path();
    const Path whole = Path(name).lexically_normal();
    std::vector<Path> paths;
    const Path relative = Path(name).relative_path().lexically_normal();
    for (auto first = relative.begin(); first != relative.end(); ++first) {
        Path& path = paths.emplace_back(folder);
        for (auto part = first; part != relative.end(); ++part) path /= *part;
    }
    for (const Path& usual : {Path("textures"), Path(model_.stem()).concat(".fbm"), Path("../textures")})
        paths.push_back(folder / usual / whole.filename());
    // Last, so that a copy of a project does not reach back into the original.
    if (whole.is_absolute()) paths.push_back(whole);
    return paths;
}

std::optional<Path> FileFinder::find(const std::string& name) {
    lookups_.insert(name);
    for (const Path& candidate : candidates(name)) {
        std::error_code ignored;
        if (std::optional<Path> found = findInAnyCase(candidate);
            found && fs::is_regular_file(*found, ignored))
            return found;
    }
    return std::nullopt;
}

std::string FileFinder::placesTried(const std::string& name) const {
    std::string places;
    for (const Path& candidate : candidates(name)) places += "\n    " + candidate.string();
    return places;
}

Bytes FileFinder::read(const Path& path) {
    read_.insert(path.lexically_normal());
    return readFile(path);
}

}  // namespace n64opt::formats
