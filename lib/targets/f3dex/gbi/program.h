// Named lists and data, and the linker that lays them out in a segment.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "lib/base/bytes.h"
#include "lib/targets/f3dex/gbi/commands.h"
#include "lib/targets/f3dex/gbi/records.h"

namespace n64opt::gbi {

using CommandList = std::vector<Command>;
using VertexArray = std::vector<Vertex>;

struct Symbol {
    std::string name;  ///< Without the asset's prefix.
    std::variant<CommandList, VertexArray, Matrix, Bytes> contents;
    bool exported = false;
    U32 reference = 0;  ///< Unless 0, a game's lists look for it at this segmented address.
};

/// A second name for an exported symbol.
struct Alias {
    std::string name;
    Address target;
};

struct Program {
    const Microcode* microcode = &kF3dex2;
    std::vector<Symbol> symbols;
    std::vector<Alias> aliases;

    Address add(Symbol symbol) {
        symbols.push_back(std::move(symbol));
        return {0, static_cast<std::int32_t>(symbols.size() - 1)};
    }
    /// Adds it unless one has that name already.
    Address findOrAdd(Symbol symbol);
};

/// A program as the console reads it.
struct Binary {
    Bytes bytes;
    std::vector<U32> offsets;  ///< Of each symbol.

    [[nodiscard]] U32 offsetOf(Address address) const { return offsets[address.symbol] + address.offset; }
};

/// Whether lists point at a symbol that has a `reference` there, as in a game, or at its own data.
enum class References : std::uint8_t { Own, Followed };

/// Lays the symbols out in order, each on an 8-byte boundary. Throws if they outgrow the console's memory.
[[nodiscard]] Binary link(const Program& program, U32 segment = kAssetSegment,
                          References references = References::Own);

}  // namespace n64opt::gbi
