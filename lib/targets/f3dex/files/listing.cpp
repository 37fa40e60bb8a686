#include "lib/targets/f3dex/files/listing.h"

#include <fmt/core.h>

#include "lib/targets/f3dex/gbi/codec.h"
#include "lib/targets/f3dex/gbi/print.h"
#include "lib/targets/f3dex/gbi/program.h"
#include "lib/targets/f3dex/gbi/walk.h"

namespace n64opt::f3dex {

std::string nameOfEntry(std::uint32_t offset) {
    return fmt::format("entry at offset {}", offset);
}

std::string writeListing(ByteView binary, gbi::Family family,
                         const std::map<std::uint32_t, std::string>& lists) {
    std::vector<std::uint32_t> entries;
    entries.reserve(lists.size());
    for (const auto& list : lists) entries.push_back(list.first);
    std::string text;
    bool ended = true;
    for (const std::uint32_t offset : gbi::reachableCommands(binary, kAssetSegment, entries)) {
        const auto word = loadBig<std::uint64_t>(&binary[offset]);
        const auto named = lists.find(offset);
        if (ended || named != lists.end()) {
            text +=
                fmt::format("{}{}:\n", text.empty() ? "" : "\n",
                            named != lists.end() ? named->second : fmt::format("list at offset {}", offset));
        }
        text += fmt::format("  {:08X}  {:016X}  {}\n", segmented(kAssetSegment, offset), word,
                            gbi::print(word, family));
        ended = gbi::endsList(word);
    }
    return text;
}

}  // namespace n64opt::f3dex
