#include "lib/targets/f3dex/gbi/walk.h"

#include <algorithm>

#include "lib/targets/f3dex/gbi/codec.h"

namespace n64opt::gbi {
namespace {

std::uint64_t wordAt(ByteView binary, U32 offset) {
    return loadBig<std::uint64_t>(&binary[offset]);
}

/// A `Half1` is a pointer only before a depth branch.
bool isBranchTarget(ByteView binary, U32 offset) {
    return opcodeOf(wordAt(binary, offset)) == Half1::kOpcode && offset + 16 <= binary.size() &&
           opcodeOf(wordAt(binary, offset + 8)) == BranchIfNearer::kOpcode;
}

bool looksLikeCommand(std::uint64_t word, Family family) {
    const std::optional<Command> command = decode(word, family);
    return word != 0 && command &&
           (encode(*command, family) == word || std::holds_alternative<SetCombiner>(*command));
}

}  // namespace

bool endsList(std::uint64_t word) {
    return opcodeOf(word) == EndList::kOpcode ||
           (opcodeOf(word) == CallList::kOpcode && decodeAs<CallList>(word).branch);
}

std::vector<U32> reachableCommands(ByteView binary, U32 segment, std::span<const U32> entries) {
    std::vector<bool> seen(binary.size() / 8);
    std::vector<U32> found;
    std::vector<U32> pending(entries.begin(), entries.end());
    while (!pending.empty()) {
        U32 offset = pending.back() & ~7U;
        pending.pop_back();
        for (; offset / 8 < seen.size() && !seen[offset / 8]; offset += 8) {
            seen[offset / 8] = true;
            found.push_back(offset);
            const std::uint64_t word = wordAt(binary, offset);
            const auto target = static_cast<U32>(word);
            if ((opcodeOf(word) == CallList::kOpcode || isBranchTarget(binary, offset)) &&
                segmentOf(target) == segment) {
                pending.push_back(offsetOf(target));
            }
            if (endsList(word)) break;
        }
    }
    std::ranges::sort(found);
    return found;
}

std::vector<U32> reachablePointers(ByteView binary, U32 segment, std::span<const U32> entries) {
    std::vector<U32> offsets = reachableCommands(binary, segment, entries);
    std::erase_if(offsets, [&](U32 offset) {
        const std::optional<Command> command = decode(wordAt(binary, offset), Family::F3dex2);
        if (!command || !addressIn(*command)) return true;
        return std::holds_alternative<Half1>(*command) && !isBranchTarget(binary, offset);
    });
    return offsets;
}

std::vector<U32> guessEntries(ByteView binary, U32 segment, Family family) {
    std::vector<U32> starts;
    std::vector<bool> called(binary.size() / 8);
    U32 start = 0;
    for (U32 offset = 0; offset + 8 <= binary.size(); offset += 8) {
        const std::uint64_t word = wordAt(binary, offset);
        const bool valid = looksLikeCommand(word, family);
        const U32 target = offsetOf(static_cast<U32>(word)) / 8;
        if (valid && opcodeOf(word) == CallList::kOpcode && segmentOf(static_cast<U32>(word)) == segment &&
            target < called.size()) {
            called[target] = true;
        }
        if (valid && endsList(word)) starts.push_back(start);
        if (!valid || endsList(word)) start = offset + 8;
    }
    std::erase_if(starts, [&](U32 offset) { return called[offset / 8]; });
    return starts;
}

}  // namespace n64opt::gbi
