#include "cli/project/cache.h"

#include <algorithm>
#include <fstream>

#include <fmt/core.h>
#include <xxhash.h>

#include "cli/project/output_files.h"
#include "lib/base/error.h"

namespace n64opt::project {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kDigestLength = 32;
/// Entries are shelved by their keys' first digits, and each shelf is trimmed alone.
constexpr std::uintmax_t kShelves = 16;

std::string inHex(XXH128_hash_t hash) {
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string digestOfFile(const Path& path) {
    std::error_code ignored;
    if (fs::file_size(path, ignored) > 8 * formats::kLargestFileBytes) return "";
    const std::unique_ptr<XXH3_state_t, XXH_errorcode (*)(XXH3_state_t*)> state(XXH3_createState(),
                                                                                XXH3_freeState);
    XXH3_128bits_reset(state.get());
    std::ifstream file(path, std::ios::binary);
    std::vector<char> buffer(std::size_t{1} << 16U);
    while (file.read(buffer.data(), std::ssize(buffer)).gcount() > 0)
        XXH3_128bits_update(state.get(), buffer.data(), file.gcount());
    return file.eof() ? inHex(XXH3_128bits_digest(state.get())) : "";
}

}  // namespace

std::string digestOf(std::string_view bytes) {
    return inHex(XXH3_128bits(bytes.data(), bytes.size()));
}

// An entry ends with a digest of its key and its bytes.
std::optional<std::string> Cache::get(const std::string& key) const {
    try {
        std::string bytes(formats::asText(formats::readFile(pathOf(key))));
        const std::string seal = bytes.substr(bytes.size() - std::min(bytes.size(), kDigestLength));
        bytes.resize(bytes.size() - seal.size());
        if (seal != digestOf(key + digestOf(bytes))) return std::nullopt;
        std::error_code ignored;
        fs::last_write_time(pathOf(key), fs::file_time_type::clock::now(), ignored);
        return bytes;
    } catch (const Error&) {
        return std::nullopt;
    }
}

void Cache::put(const std::string& key, std::string bytes) const {
    try {
        writeFile(pathOf(key), bytes += digestOf(key + digestOf(bytes)));
        // Listing a shelf takes longer than writing a small entry, so most of those leave it for another.
        if (bytes.size() > mostBytes_ / kShelves / 256 || key[1] == '0') trim(pathOf(key).parent_path());
    } catch (const std::runtime_error&) {
        return;
    }
}

void Cache::trim(const Path& shelf) const {
    std::vector<std::tuple<fs::file_time_type, std::uintmax_t, Path>> entries;
    for (const fs::directory_entry& entry : fs::directory_iterator(shelf)) {
        // The folder may hold files that are not ours, and another process may be trimming it too.
        std::error_code gone;
        const std::uintmax_t size = entry.file_size(gone);
        if (!gone && entry.path().filename().string().find_first_not_of("0123456789abcdef") == kDigestLength)
            entries.emplace_back(entry.last_write_time(gone), size, entry.path());
    }
    std::ranges::sort(entries, std::greater{});
    std::uintmax_t total = 0;
    for (const auto& [time, size, path] : entries) {
        std::error_code gone;
        total += size;
        if (total > mostBytes_ / kShelves) fs::remove(path, gone);
    }
}

std::string FileDigests::operator()(const Path& path) {
    std::unique_lock lock(mutex_);
    Known& known = known_[path.string()];
    lock.unlock();
    std::call_once(known.once, [&] { known.digest = digestOfFile(path); });
    return known.digest;
}

}  // namespace n64opt::project
