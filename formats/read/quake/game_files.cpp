#include "formats/read/quake/game_files.h"

#include <algorithm>

#include <fmt/core.h>
#include <zip.h>

#include "lib/base/error.h"
#include "lib/base/names.h"

namespace n64opt::formats::quake {

namespace fs = std::filesystem;

namespace {

/// The engine skips a slash at the start of a name that it is asked for.
std::string wanted(std::string_view name) {
    const std::string plain = plainName(name);
    return plain.substr(plain.starts_with('/') ? 1 : 0);
}

}  // namespace

std::string plainName(std::string_view name) {
    std::string plain = folded(name);
    std::ranges::replace(plain, '\\', '/');
    return plain;
}

std::string withoutExtension(const std::string& name) {
    return Path(name).replace_extension().string();
}

GameFiles::GameFiles(std::span<const Path> folders, bool deep) {
    for (const Path& folder : folders) {
        std::error_code error;
        std::vector<Path> archives;
        for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
            if (extensionOf(entry.path()) == ".pk3" && !entry.path().filename().string().starts_with("._"))
                archives.push_back(entry.path());
        }
        if (error) throw Error(folder.string(), "cannot be read as a game folder: " + error.message());
        std::ranges::sort(archives, {},
                          [](const Path& path) { return std::pair(lowerCase(path.string()), path); });
        for (const Path& archive : archives) addArchive(archive);
        addLooseFiles(folder, deep);
    }
}

void GameFiles::addArchive(const Path& path) {
    int code = 0;
    zip_t* archive = zip_open(path.c_str(), ZIP_RDONLY, &code);
    if (archive == nullptr) {
        // A Git LFS pointer, or a file that cannot be opened, has a better message than libzip's.
        (void)readFile(path);
        throw Error(path.string(), "is damaged, or is not a zip archive");
    }
    archives_.emplace_back(archive, zip_discard);
    archivePaths_.push_back(path);
    ++priority_;
    const auto count = static_cast<std::uint64_t>(zip_get_num_entries(archive, 0));
    for (std::uint64_t i = 0; i < count; ++i) {
        if (const char* name = zip_get_name(archive, i, ZIP_FL_ENC_RAW))
            entries_.insert_or_assign(plainName(name), Entry{path, archive, i, priority_});
    }
}

void GameFiles::addLooseFiles(const Path& folder, bool deep) {
    ++priority_;
    for (auto entry = fs::recursive_directory_iterator(folder, fs::directory_options::skip_permission_denied);
         entry != fs::end(entry); ++entry) {
        if (!deep || entry->path().filename().string().starts_with('.')) entry.disable_recursion_pending();
        std::error_code ignored;
        if (!entry->is_regular_file(ignored)) continue;
        const std::string name = plainName(entry->path().lexically_relative(folder).string());
        Entry& known = entries_[name];
        if (known.priority == priority_) twins_[name] = known.file;
        known = {entry->path(), nullptr, 0, priority_};
    }
}

bool GameFiles::has(std::string_view name) {
    return entries_.contains(*lookups_.insert(wanted(name)).first);
}

Path GameFiles::sourceOf(std::string_view name) const {
    const auto entry = entries_.find(wanted(name));
    return entry == entries_.end() ? Path() : entry->second.file;
}

Bytes GameFiles::read(std::string_view name) {
    const Entry& entry = entries_.at(*lookups_.insert(wanted(name)).first);
    if (entry.archive == nullptr) {
        if (const auto twin = twins_.find(wanted(name)); twin != twins_.end()) {
            throw Error(fmt::format("\"{}\" could be {} or {}, which differ only in letter case", name,
                                    twin->second.string(), entry.file.string()));
        }
        return readFile(entry.file);
    }
    zip_stat_t about{};
    zip_stat_index(entry.archive, entry.index, 0, &about);
    if (about.size > kLargestEntryBytes) {
        throw Error(entry.file.string(), fmt::format("{} unpacks to {} MB; the limit is {} MB", name,
                                                     about.size >> 20U, kLargestEntryBytes >> 20U));
    }
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
        zip_fopen_index(entry.archive, entry.index, 0), zip_fclose);
    // libzip checks the sum only once it is asked for more than there is.
    Bytes bytes(about.size + 1);
    if (!file || zip_fread(file.get(), bytes.data(), bytes.size()) != static_cast<zip_int64_t>(about.size) ||
        zip_fread(file.get(), &bytes.back(), 1) != 0)
        throw Error(entry.file.string(), fmt::format("{} is damaged, or is packed in an unknown way", name));
    bytes.pop_back();
    return bytes;
}

std::vector<std::string> GameFiles::list(std::string_view folder, std::string_view extension) const {
    const std::string prefix = std::string(folder) + "/";
    std::vector<std::string> names;
    for (auto entry = entries_.lower_bound(prefix);
         entry != entries_.end() && entry->first.starts_with(prefix); ++entry) {
        if (entry->first.ends_with(extension) && entry->first[prefix.size()] != '.')
            names.push_back(entry->first);
    }
    std::ranges::stable_sort(names, {}, [&](const std::string& name) {
        const Entry& entry = entries_.at(name);
        return std::pair(-entry.priority, entry.index);
    });
    return names;
}

}  // namespace n64opt::formats::quake
