#include "lib/targets/f3dex/gbi/codec.h"

#include <utility>

namespace n64opt::gbi {
namespace {

struct Encoder : FamilyDescriber {
    std::span<const U32> symbols;
    std::uint64_t word;

    // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): descriptions are templates.
    constexpr void constant(U32 value, Field field) {
        word |= std::uint64_t{value & maskOf(field)} << field.low;
    }
    template <class T>
    constexpr void operator()(T value, Field field) {
        constant((static_cast<U32>(value) * field.scale + field.bias) ^ field.flip, field);
    }
    constexpr void operator()(Address address) {
        word |= address.offset + (address.symbol == Address::kNoSymbol ? 0 : symbols[address.symbol]);
    }
    void operator()(const Combiner& combiner) { word |= packCombiner(combiner); }
};

struct AddressFinder : FamilyDescriber {
    std::optional<Address> found;

    constexpr void operator()(Address address) { found = address; }
    constexpr void operator()(const Combiner& /*combiner*/) {}
    constexpr void operator()(auto /*value*/, Field /*field*/) {}
};

using DecodeFunction = Command (*)(std::uint64_t, Family);

template <class T>
Command decodeCommand(std::uint64_t word, Family family) {
    return decodeFor<T>(family, word);
}

template <class... T>
constexpr std::array<DecodeFunction, 256> decodersOf(const std::variant<T...>& /*commands*/) {
    std::array<DecodeFunction, 256> table{};
    ((table[T::kOpcode] = &decodeCommand<T>), ...);
    return table;
}

}  // namespace

std::optional<Command> decode(std::uint64_t word, Family family) {
    static constexpr auto kDecoders = decodersOf(Command{});
    const DecodeFunction decoder = kDecoders[opcodeOf(word)];
    if (decoder == nullptr) return std::nullopt;
    return decoder(word, family);
}

std::uint64_t encode(const Command& command, Family family, std::span<const U32> symbols) {
    return std::visit(
        [&](auto typed) {
            Encoder encoder{{{}, family}, symbols, std::uint64_t{decltype(typed)::kOpcode} << 56U};
            typed.describe(encoder);
            return encoder.word;
        },
        command);
}

std::optional<Address> addressIn(const Command& command) {
    AddressFinder finder{{{}, Family::F3dex2}, std::nullopt};
    std::visit([&](auto typed) { typed.describe(finder); }, command);
    return finder.found;
}

}  // namespace n64opt::gbi
