#include "lib/targets/f3dex/gbi/records.h"

#include <algorithm>
#include <cmath>

#include "lib/base/error.h"

namespace n64opt::gbi {
namespace {

constexpr double kMatrixSteps = 65536;

}  // namespace

void Vertex::appendTo(Bytes& bytes) const {
    bytes.resize(bytes.size() + kBytes);
    std::uint8_t* to = &bytes[bytes.size() - kBytes];
    for (std::size_t i = 0; i < 3; ++i) storeBig(to + 2 * i, position[i]);
    storeBig(to + 6, packedNormal);
    for (std::size_t i = 0; i < 2; ++i) storeBig(to + 8 + 2 * i, texCoords[i]);
    std::ranges::copy(shade, to + 12);
}

std::uint16_t packNormal565(std::array<std::int8_t, 3> axes) {
    return static_cast<std::uint16_t>((axes[0] & 31) << 11 | (axes[1] & 63) << 5 | (axes[2] & 31));
}

Matrix Matrix::from(const glm::dmat4& matrix) {
    Matrix fixed;
    for (int i = 0; i < 16; ++i) {
        const double steps = std::round(matrix[i / 4][i % 4] * kMatrixSteps);
        if (!(std::abs(steps) < 2147483648.0))
            throw Error("a transform is beyond the range of the console's matrices");
        fixed.cells[i] = static_cast<std::int32_t>(steps);
    }
    return fixed;
}

Matrix Matrix::load(const std::uint8_t* from) {
    Matrix fixed;
    for (std::size_t i = 0; i < 16; ++i) {
        fixed.cells[i] =
            loadBig<std::int16_t>(from + 2 * i) * 65536 + loadBig<std::uint16_t>(from + 32 + 2 * i);
    }
    return fixed;
}

glm::dmat4 Matrix::value() const {
    glm::dmat4 matrix;
    for (int i = 0; i < 16; ++i) matrix[i / 4][i % 4] = cells[i] / kMatrixSteps;
    return matrix;
}

void Matrix::appendTo(Bytes& bytes) const {
    for (const std::int32_t cell : cells) appendBig(bytes, static_cast<std::int16_t>(cell >> 16));
    for (const std::int32_t cell : cells) appendBig(bytes, static_cast<std::uint16_t>(cell));
}

}  // namespace n64opt::gbi
