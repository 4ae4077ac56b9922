// Letters of 3 by 5 dots, so that the game needs no font file.
#pragma once

#include <array>
#include <cctype>

/// Each octal digit is a row, from the top. The table runs from the space to Z.
inline bool hasDot(char letter, int x, int y) {
    static constexpr std::array<int, 59> glyphs{
        000000, 022202, 055000, 057575, 036236, 051245, 025253, 022000, 012221, 042224, 005250, 002720,
        000024, 000700, 000002, 011244, 075557, 026227, 071747, 071317, 055711, 074717, 074757, 071122,
        075757, 075717, 002020, 002024, 012421, 007070, 042124, 061202, 025743, 025755, 065656, 034443,
        065556, 074647, 074644, 034553, 055755, 072227, 011152, 055655, 044447, 057755, 065555, 025552,
        065644, 025563, 065655, 034216, 072222, 055557, 055552, 055775, 055255, 055222, 071247};
    const auto index = static_cast<std::size_t>(std::toupper(static_cast<unsigned char>(letter)) - ' ');
    return index < glyphs.size() && (glyphs[index] >> (14 - 3 * y - x) & 1) != 0;
}
