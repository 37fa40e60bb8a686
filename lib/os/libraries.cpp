#include "lib/os/libraries.h"

#include <cstring>
#include <span>
#include <string_view>

#include <fmt/core.h>
#include <link.h>

namespace n64opt::os {
namespace {

/// A segment of ELF notes is a series of headers, each followed by its owner's name and by its contents.
std::string buildIdIn(std::string_view notes, std::size_t alignment) {
    const auto aligned = [&](std::size_t offset) { return (offset + alignment - 1) / alignment * alignment; };
    ElfW(Nhdr) header{};
    while (notes.size() >= sizeof header) {
        std::memcpy(&header, notes.data(), sizeof header);
        const std::size_t contents = aligned(sizeof header + header.n_namesz);
        const std::size_t end = aligned(contents + header.n_descsz);
        if (end > notes.size()) break;
        if (header.n_type == NT_GNU_BUILD_ID && notes.substr(sizeof header).starts_with(ELF_NOTE_GNU)) {
            std::string digits;
            for (const unsigned char byte : notes.substr(contents, header.n_descsz))
                digits += fmt::format("{:02x}", byte);
            return digits;
        }
        notes.remove_prefix(end);
    }
    return "";
}

std::string buildIdOf(const dl_phdr_info& object) {
    for (const ElfW(Phdr) & segment : std::span(object.dlpi_phdr, object.dlpi_phnum)) {
        if (segment.p_type != PT_NOTE) continue;
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers.
        const auto* start = reinterpret_cast<const char*>(object.dlpi_addr + segment.p_vaddr);
        // Notes are aligned to four bytes, unless their segment asks for eight.
        std::string id = buildIdIn({start, segment.p_memsz}, segment.p_align == 8 ? 8 : 4);
        if (!id.empty()) return id;
    }
    return "";
}

int addLibrary(dl_phdr_info* object, std::size_t /*size*/, void* libraries) {
    // The program itself and the kernel's own library have no path.
    const std::filesystem::path path = object->dlpi_name;
    if (path.has_parent_path())
        static_cast<std::vector<Library>*>(libraries)->push_back({path, buildIdOf(*object)});
    return 0;
}

std::vector<Library> findLibraries() {
    std::vector<Library> libraries;
    dl_iterate_phdr(addLibrary, &libraries);
    return libraries;
}

const std::vector<Library> kAtStart = findLibraries();

}  // namespace

const std::vector<Library>& loadedLibraries() {
    return kAtStart;
}

}  // namespace n64opt::os
