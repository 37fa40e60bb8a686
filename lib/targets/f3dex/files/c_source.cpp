#include "lib/targets/f3dex/files/c_source.h"

#include <algorithm>
#include <iterator>

#include <fmt/compile.h>
#include <fmt/format.h>

#include "lib/base/names.h"
#include "lib/targets/f3dex/gbi/print.h"

namespace n64opt::f3dex {
namespace {

using namespace gbi;

std::string includesOf(const targets::Packaging& packaging) {
    std::string text;
    for (const std::string& header : packaging.includes)
        text += fmt::format("#include {0}{1}{0}\n", header.starts_with('<') ? "" : "\"", header);
    return text;
}

std::string declaration(const std::string& prefix, const Symbol& symbol) {
    constexpr std::array kTypes{"Gfx", "Vtx", "Mtx", "u64"};
    return fmt::format("{} {}{}{}", kTypes[symbol.contents.index()], prefix, symbol.name,
                       std::holds_alternative<Matrix>(symbol.contents) ? "" : "[]");
}

struct Initializer {
    std::back_insert_iterator<std::string> out;
    const Program& program;
    const std::string& prefix;

    void operator()(const CommandList& list) const {
        const AddressNamer nameOf = [&](Address address) {
            if (address.symbol == Address::kNoSymbol) return fmt::format("0x{:08X}", address.offset);
            const Symbol& symbol = program.symbols[address.symbol];
            if (symbol.reference != 0) return fmt::format("0x{:08X}", symbol.reference);
            if (std::holds_alternative<Matrix>(symbol.contents)) return "&" + prefix + symbol.name;
            const U32 index =
                address.offset / (std::holds_alternative<VertexArray>(symbol.contents) ? Vertex::kBytes : 8);
            return index == 0 ? prefix + symbol.name : fmt::format("&{}{}[{}]", prefix, symbol.name, index);
        };
        for (const std::string& line : print(list, program.microcode->family, nameOf))
            fmt::format_to(out, FMT_COMPILE("    {},\n"), line);
    }
    void operator()(const VertexArray& vertices) const {
        for (const Vertex& v : vertices) {
            fmt::format_to(out,
                           FMT_COMPILE("    {{{{{{{}, {}, {}}}, {}, {{{}, {}}}, {{{}, {}, {}, {}}}}}}},\n"),
                           v.position[0], v.position[1], v.position[2], v.packedNormal, v.texCoords[0],
                           v.texCoords[1], v.shade[0], v.shade[1], v.shade[2], v.shade[3]);
        }
    }
    void operator()(const Matrix& matrix) const {
        Bytes bytes;
        matrix.appendTo(bytes);
        const auto word = [&](std::size_t i) { return loadBig<std::int32_t>(&bytes[4 * i]); };
        fmt::format_to(out, "    {{\n");
        for (std::size_t i = 0; i < 16; i += 4)
            fmt::format_to(out, "        {{{}, {}, {}, {}}},\n", word(i), word(i + 1), word(i + 2),
                           word(i + 3));
        fmt::format_to(out, "    }}\n");
    }
    void operator()(Bytes data) const {
        data.resize(roundUp(data.size(), 8));
        for (std::size_t at = 0; at < data.size(); at += 8) {
            const bool endsLine = at % 32 == 24 || at + 8 == data.size();
            fmt::format_to(out, "{}0x{:016X},{}", at % 32 == 0 ? "    " : " ",
                           loadBig<std::uint64_t>(&data[at]), endsLine ? "\n" : "");
        }
    }
};

}  // namespace

std::string writeCSource(const targets::Packaging& packaging, const Program& program) {
    const std::string prefix = packaging.symbolPrefix();
    const char* gbi = program.microcode->isF3dex3() ? "F3DEX_GBI_3" : "F3DEX_GBI_2";
    std::string text = fmt::format(
        "{0}{3}\n#ifndef {1}\n#error \"These lists are for {2}, and {1} is not "
        "defined\"\n#endif\n",
        kNotice, gbi, program.microcode->name, includesOf(packaging));
    for (const Symbol& symbol : program.symbols) {
        text += fmt::format("\n{}{} = {{\n", symbol.exported || symbol.reference != 0 ? "" : "static ",
                            declaration(prefix, symbol));
        std::visit(Initializer{std::back_inserter(text), program, prefix}, symbol.contents);
        text += "};\n";
    }
    return text;
}

std::string externDeclarations(const targets::Packaging& packaging, const Program& program) {
    std::string text;
    for (const Symbol& symbol : program.symbols) {
        if (symbol.exported)
            text += fmt::format("extern {};\n", declaration(packaging.symbolPrefix(), symbol));
    }
    return text;
}

std::string writeCHeader(const targets::Packaging& packaging, const Program& program,
                         std::string_view macros) {
    const std::string prefix = packaging.symbolPrefix();
    std::string text = fmt::format(
        "{0}#ifndef N64OPT_{1}H\n#define N64OPT_{1}H\n\n{2}\n#ifdef __cplusplus\nextern "
        "\"C\" {{\n#endif\n\n",
        kNotice, prefix, includesOf(packaging));
    text += externDeclarations(packaging, program);
    for (const Alias& alias : program.aliases)
        text += fmt::format("#define {0}{1} {0}{2}\n", prefix, alias.name,
                            program.symbols[alias.target.symbol].name);
    return text.append(macros) + "\n#ifdef __cplusplus\n}\n#endif\n\n#endif\n";
}

}  // namespace n64opt::f3dex
