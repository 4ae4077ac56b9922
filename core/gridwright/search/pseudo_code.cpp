#include <gridwright/search/pseudo_code.h>

namespace gridwright {
namespace listings {
namespace {

using enum CodeLine::Role;

// clang-format off
constexpr CodeLine recursive[]{
    {Begin,   0, "begin with an empty stack"},
    {Pass,    0, "enter the start"},
    {Take,    0, "while the stack is not empty:"},
    {Take,    1, "cell = the top of the stack"},
    {Expand,  1, "look at its unvisited neighbours"},
    {Expand,  1, "if there are any:"},
    {Open,    2, "enter the one nearest to the goal"},
    {Open,    2, "mark it visited, and push it"},
    {Open,    2, "if it is the goal:"},
    {Found,   3, "return the stack as the path"},
    {BackOut, 1, "else:"},
    {BackOut, 2, "back out: pop cell"},
    {NoPath,  0, "return no path"},
};

constexpr CodeLine aStar[]{
    {Begin,   0, "open the start, with g = 0"},
    {Take,    0, "while any cell is open:"},
    {Take,    1, "take the cell with the lowest f = g + h"},
    {Take,    1, "if it is the goal:"},
    {Found,   2, "return the path, by its parents"},
    {Expand,  1, "for each neighbour of cell:"},
    {Expand,  2, "cost = g of cell + the step's cost"},
    {Expand,  2, "if it is new:"},
    {Open,    3, "open it: g = cost, parent = cell"},
    {Expand,  2, "else if cost < its g:"},
    {Improve, 3, "update it: g = cost, parent = cell"},
    {NoPath,  0, "return no path"},
};

constexpr CodeLine bfs[]{
    {Begin,  0, "open the start, with steps = 0"},
    {Take,   0, "while any cell is open:"},
    {Take,   1, "take the cell with the fewest steps"},
    {Take,   1, "if it is the goal:"},
    {Found,  2, "return the path, by its parents"},
    {Expand, 1, "for each neighbour of cell:"},
    {Expand, 2, "if it is new:"},
    {Open,   3, "open it, with parent = cell"},
    {Open,   3, "its steps = steps of cell + 1"},
    {NoPath, 0, "return no path"},
};

constexpr CodeLine dijkstra[]{
    {Begin,   0, "open the start, with g = 0"},
    {Take,    0, "while any cell is open:"},
    {Take,    1, "take the cell with the lowest g"},
    {Take,    1, "if it is the goal:"},
    {Found,   2, "return the path, by its parents"},
    {Expand,  1, "for each neighbour of cell:"},
    {Expand,  2, "cost = g of cell + the step's cost"},
    {Expand,  2, "if it is new:"},
    {Open,    3, "open it: g = cost, parent = cell"},
    {Expand,  2, "else if cost < its g:"},
    {Improve, 3, "update it: g = cost, parent = cell"},
    {NoPath,  0, "return no path"},
};

constexpr CodeLine greedy[]{
    {Begin,   0, "open the start, with g = 0"},
    {Take,    0, "while any cell is open:"},
    {Take,    1, "take the cell with the lowest h"},
    {Take,    1, "if it is the goal:"},
    {Found,   2, "return the path, by its parents"},
    {Expand,  1, "for each neighbour not yet taken:"},
    {Expand,  2, "cost = g of cell + the step's cost"},
    {Expand,  2, "if it is new:"},
    {Open,    3, "open it: g = cost, parent = cell"},
    {Expand,  2, "else if cost < its g:"},
    {Improve, 3, "update it: g = cost, parent = cell"},
    {NoPath,  0, "return no path"},
};

constexpr CodeLine bidirectional[]{
    {Begin,   0, "open the start and the goal, one a side"},
    {Take,    0, "while the sides could beat the best meeting:"},
    {Take,    1, "the next side takes its lowest g + p"},
    {Expand,  1, "for each neighbour of cell:"},
    {Expand,  2, "cost = g of cell + the step's cost"},
    {Expand,  2, "if it is new to this side:"},
    {Open,    3, "open it: g = cost, parent = cell"},
    {Expand,  2, "else if cost < its g:"},
    {Improve, 3, "update it: g = cost, parent = cell"},
    {Expand,  2, "if both its g's together beat the best:"},
    {Meet,    3, "best meeting = this neighbour"},
    {Found,   0, "return the path through the best meeting"},
    {NoPath,  0, "or no path, if the sides never met"},
};

constexpr CodeLine ida[]{
    {Begin,   0, "bound = h of the start"},
    {Pass,    0, "for each pass: enter the start"},
    {Take,    1, "while the stack is not empty:"},
    {Expand,  2, "look at the top cell's neighbours"},
    {Expand,  2, "skip those reached as cheaply before"},
    {CutOff,  2, "cut off those with f = g + h > bound"},
    {Expand,  2, "if any is left:"},
    {Open,    3, "enter the one with the lowest f"},
    {Found,   3, "at the goal, return the stack"},
    {BackOut, 2, "else back out of the top cell"},
    {NoPath,  1, "if nothing was cut off: return no path"},
    {Raise,   1, "bound = the lowest f that was cut off"},
};

constexpr CodeLine naiveAStar[]{
    {Begin,  0, "open the start"},
    {Take,   0, "while any cell is open:"},
    {Take,   1, "take the cell with the lowest d + h"},
    {Take,   1, "if it is the goal:"},
    {Found,  2, "return the path, by its parents"},
    {Expand, 1, "for each neighbour of cell:"},
    {Expand, 2, "if it is new (cheaper does not count):"},
    {Open,   3, "open it, with parent = cell"},
    {Open,   3, "d = its distance from the start,"},
    {Open,   4, "as if there were no walls"},
    {NoPath, 0, "return no path"},
};

constexpr CodeLine jps[]{
    {Begin,   0, "open the start, with g = 0"},
    {Take,    0, "while any jump point is open:"},
    {Take,    1, "take the one with the lowest f = g + h"},
    {Take,    1, "if it is the goal:"},
    {Found,   2, "return the path, by its parents"},
    {Expand,  1, "scan onward, and to forced neighbours,"},
    {Expand,  2, "up to a wall, a jump point or the goal"},
    {Expand,  1, "for each jump point or goal found:"},
    {Jump,    2, "cost = g of cell + the jump's length"},
    {Open,    2, "if it is new: open it, with g = cost"},
    {Improve, 2, "else if cost < its g: update it"},
    {NoPath,  0, "return no path"},
};

constexpr CodeLine jpsLandmarks[]{
    {Begin,   0, "open the start, with g = 0"},
    {Take,    0, "while any jump point is open:"},
    {Take,    1, "take the one with the lowest f = g + h"},
    {Take,    1, "if it is the goal:"},
    {Found,   2, "return the path, by its parents"},
    {Expand,  1, "for each of its jumps in the table:"},
    {Jump,    2, "cost = g of cell + the jump's length"},
    {Jump,    2, "if the jump ends at a new point:"},
    {Open,    3, "open it, with g = cost"},
    {Open,    3, "its h = the landmarks' best estimate"},
    {Improve, 2, "else if cost < its g: update it"},
    {NoPath,  0, "return no path"},
};

constexpr CodeLine theta[]{
    {Begin,    0, "open the start, with g = 0"},
    {Take,     0, "while any cell is open:"},
    {Take,     1, "take the cell with the lowest f = g + h"},
    {Take,     1, "if it is the goal:"},
    {Found,    2, "return the path, by its parents"},
    {Expand,   1, "for each neighbour not yet taken:"},
    {Expand,   2, "from = cell"},
    {Expand,   2, "if cell's parent sees it, at no more cost:"},
    {Shortcut, 3, "from = cell's parent"},
    {Expand,   2, "cost = g of from + the line's cost"},
    {Open,     2, "if it is new: open it, parent = from"},
    {Improve,  2, "else if cost < its g: update it"},
    {NoPath,   0, "return no path"},
};

constexpr CodeLine imported[]{
    {Begin,   0, "open the start"},
    {Take,    0, "while any cell is open:"},
    {Take,    1, "take a cell, by the solver's own rule"},
    {Take,    1, "if it is the goal:"},
    {Found,   2, "return the path, by its parents"},
    {Expand,  1, "for each cell that it leads to:"},
    {Open,    2, "if it is new: open it"},
    {Improve, 2, "else: update it, if the solver wants"},
    {NoPath,  0, "return no path"},
};
// clang-format on

template <std::size_t Lines>
constexpr auto reworded(std::array<CodeLine, Lines> code, std::size_t line, std::string_view text) {
    code[line].text = text;
    return code;
}
constexpr auto closedSetAStar = reworded(std::to_array(aStar), 5, "for each neighbour not yet taken:");
constexpr auto weightedAStar = reworded(closedSetAStar, 2, "take the cell with the lowest g + w * h");

} // namespace
} // namespace listings

constinit const PseudoCode recursiveCode = listings::recursive;
constinit const PseudoCode aStarCode = listings::aStar;
constinit const PseudoCode closedSetAStarCode = listings::closedSetAStar;
constinit const PseudoCode weightedAStarCode = listings::weightedAStar;
constinit const PseudoCode bfsCode = listings::bfs;
constinit const PseudoCode dijkstraCode = listings::dijkstra;
constinit const PseudoCode greedyCode = listings::greedy;
constinit const PseudoCode bidirectionalCode = listings::bidirectional;
constinit const PseudoCode idaCode = listings::ida;
constinit const PseudoCode naiveAStarCode = listings::naiveAStar;
constinit const PseudoCode jpsCode = listings::jps;
constinit const PseudoCode jpsLandmarksCode = listings::jpsLandmarks;
constinit const PseudoCode thetaCode = listings::theta;
constinit const PseudoCode importedCode = listings::imported;

} // namespace gridwright
