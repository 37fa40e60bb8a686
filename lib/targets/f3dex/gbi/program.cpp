#include "lib/targets/f3dex/gbi/program.h"

#include <algorithm>

#include <fmt/core.h>

#include "lib/base/error.h"
#include "lib/targets/f3dex/gbi/codec.h"

namespace n64opt::gbi {
namespace {

constexpr std::size_t kConsoleBytes = std::size_t{8} << 20U;

struct SizeOf {
    std::size_t operator()(const CommandList& list) const { return list.size() * 8; }
    std::size_t operator()(const VertexArray& vertices) const { return vertices.size() * Vertex::kBytes; }
    std::size_t operator()(const Matrix& /*matrix*/) const { return Matrix::kBytes; }
    std::size_t operator()(const Bytes& data) const { return roundUp(data.size(), 8); }
};

struct Append {
    Bytes& to;
    Family family;
    std::span<const U32> addresses;

    void operator()(const CommandList& list) const {
        for (const Command& command : list) appendBig(to, encode(command, family, addresses));
    }
    void operator()(const VertexArray& vertices) const {
        for (const Vertex& vertex : vertices) vertex.appendTo(to);
    }
    void operator()(const Matrix& matrix) const { matrix.appendTo(to); }
    void operator()(const Bytes& data) const {
        to.insert(to.end(), data.begin(), data.end());
        to.resize(roundUp(to.size(), 8));
    }
};

}  // namespace

Address Program::findOrAdd(Symbol symbol) {
    const auto found = std::ranges::find(symbols, symbol.name, &Symbol::name);
    if (found == symbols.end()) return add(std::move(symbol));
    return {0, static_cast<std::int32_t>(found - symbols.begin())};
}

Binary link(const Program& program, U32 segment, References references) {
    Binary binary;
    std::vector<U32> addresses;
    std::size_t size = 0;
    for (const Symbol& symbol : program.symbols) {
        binary.offsets.push_back(static_cast<U32>(size));
        const bool elsewhere = symbol.reference != 0 && references == References::Followed;
        addresses.push_back(elsewhere ? symbol.reference : segmented(segment, static_cast<U32>(size)));
        size += std::visit(SizeOf{}, symbol.contents);
    }
    if (size > kConsoleBytes) {
        throw Error(
            fmt::format("needs {:.1f} MB, and a console has 8 MB at most; use fewer triangles, or let "
                        "--max-pixels 240 or a budget with --fit simplify a model",
                        static_cast<double>(size) / (1 << 20)));
    }
    binary.bytes.reserve(size);
    for (const Symbol& symbol : program.symbols) {
        std::visit(Append{binary.bytes, program.microcode->family, addresses}, symbol.contents);
    }
    return binary;
}

}  // namespace n64opt::gbi
