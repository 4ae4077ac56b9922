#include <gridwright/search/engines/jump_rules.h>

namespace gridwright {

JumpRules::JumpRules(Diagonal rule)
    : cutsCorners_(allowsDiagonal(rule, true, false)),
      sweeps_(rule == Diagonal::Never ? bit(North) | bit(South) : allMoves & ~straightMoves) {
    const auto way = [](Cell step) { return bit(directionOf(step)); };
    for (int direction = 0; direction < 8; ++direction) {
        const Cell ahead = steps[direction];
        const bool sweep = sweeps_ & bit(direction);
        const std::array sides = isDiagonal(direction) ? std::array{Cell{ahead.x, 0}, Cell{0, ahead.y}}
                                                       : std::array{Cell{ahead.y, ahead.x}, Cell{-ahead.y, -ahead.x}};
        natural_[direction] = bit(direction) | (sweep ? way(sides[0]) | way(sides[1]) : 0);
        Turns& turns = turns_[direction];
        for (const int i : {0, 1}) {
            branches_[direction][i] = directionOf(sides[i]);
            if (!sweep) {
                turns.walls[i] = way(sides[i]);
                turns.moves[i] = way(ahead + sides[i]) | (cutsCorners_ ? 0 : way(sides[i]));
            } else if (cutsCorners_) {
                turns.walls[i] = way(sides[i] * -1);
                turns.moves[i] = way(ahead - sides[i] * 2);
            }
        }
    }
}

} // namespace gridwright
