#include <gridwright/grid/grid.h>

#include <atomic>

namespace gridwright {
namespace {

unsigned chunksOver(int cells) {
    return (cells + Grid::chunkSide - 1) / Grid::chunkSide;
}

/// Calls `visit` with the part of `area` in each chunk.
template <typename Visit>
void forEachPart(Rect area, Visit visit) {
    constexpr int side = Grid::chunkSide;
    for (int y = area.y - area.y % side; y < area.bottom(); y += side)
        for (int x = area.x - area.x % side; x < area.right(); x += side)
            visit(area.intersected({x, y, side, side}));
}

/// Each pass counts one terrain and zeroes its cells. A chunk holds few terrains, and such a pass vectorises.
void tally(std::span<TerrainId> cells, PerTerrain<std::int64_t>& counts) {
    std::int64_t left = std::ssize(cells);
    for (auto first = cells.begin(); left > 0;) {
        first = std::find_if(first, cells.end(), std::identity());
        if (first == cells.end()) break;
        const TerrainId terrain = *first;
        std::uint16_t count = 0;
        for (TerrainId& cell : std::span(first, cells.end())) {
            count += cell == terrain;
            cell = cell == terrain ? 0 : cell;
        }
        counts[terrain] += count;
        left -= count;
    }
    counts[0] += left;
}

} // namespace

Grid::Grid(Size size, TerrainId terrain) : size_(size), chunksAcross_(chunksOver(size.width)) {
    chunks_.assign(std::size_t{chunksAcross_} * chunksOver(size.height), solidChunk(terrain));
}

Grid::Grid(Size size, std::span<const TerrainId> cells) : Grid(size) {
    for (int y = 0; y < size.height; ++y)
        writeRow({0, y}, cells.subspan(static_cast<std::size_t>(y) * size.width, size.width));
}

void Grid::readRow(Cell start, std::span<TerrainId> cells) const {
    while (!cells.empty()) {
        const auto piece = run(start, static_cast<int>(cells.size()));
        std::ranges::copy(piece, cells.begin());
        cells = cells.subspan(piece.size());
        start.x += static_cast<int>(piece.size());
    }
}

void Grid::writeRow(Cell start, std::span<const TerrainId> cells) {
    while (!cells.empty()) {
        const auto old = run(start, static_cast<int>(cells.size()));
        const auto piece = cells.first(old.size());
        // Writing what is there already would stop the chunk from being shared.
        if (!std::ranges::equal(old, piece))
            std::ranges::copy(piece, writableRun(start, static_cast<int>(piece.size())).begin());
        cells = cells.subspan(piece.size());
        start.x += static_cast<int>(piece.size());
    }
}

void Grid::fill(Rect area, TerrainId terrain) {
    std::array<TerrainId, chunkSide> row{};
    row.fill(terrain);
    std::shared_ptr<Chunk> solid; // One chunk stands for all that are wholly covered.
    forEachPart(area.intersected(bounds()), [&](Rect part) {
        if (part.size() == Size{chunkSide, chunkSide}) {
            if (!solid) solid = solidChunk(terrain);
            chunks_[chunkIndex(part.origin())] = solid;
            return;
        }
        for (Cell start = part.origin(); start.y < part.bottom(); ++start.y)
            writeRow(start, std::span(row).first(part.width));
    });
}

PerTerrain<std::int64_t> Grid::census(Rect area) const {
    PerTerrain<std::int64_t> counts{};
    Chunk cells;
    forEachPart(area, [&](Rect part) {
        auto* end = cells.data();
        for (Cell start = part.origin(); start.y < part.bottom(); ++start.y)
            end = std::ranges::copy(run(start, part.width), end).out;
        tally({cells.data(), end}, counts);
    });
    return counts;
}

std::vector<Rect> Grid::changesSince(const Grid& earlier) const {
    return patchSince(earlier).areas();
}

GridPatch Grid::patchSince(const Grid& earlier) const {
    GridPatch patch;
    patch.gridSize_ = size_;
    for (std::size_t i = 0; i < chunks_.size(); ++i) {
        if (chunks_[i] == earlier.chunks_[i]) continue;
        const Rect area = chunkArea(i);
        for (Cell row = area.origin(); row.y < area.bottom(); ++row.y)
            if (!std::ranges::equal(run(row, area.width), earlier.run(row, area.width))) {
                patch.pieces_.push_back({area, chunks_[i]});
                break;
            }
    }
    return patch;
}

GridPatch Grid::apply(GridPatch patch) {
    for (auto& piece : patch.pieces_)
        chunks_[chunkIndex(piece.area.origin())].swap(piece.chunk);
    return patch;
}

std::shared_ptr<Grid::Chunk> Grid::solidChunk(TerrainId terrain) {
    // All grids share one chunk of zeros, so that comparing two that are mostly empty reads no cells.
    static const auto zeros = std::make_shared<Chunk>();
    if (terrain == 0) return zeros;
    auto chunk = std::make_shared<Chunk>();
    chunk->fill(terrain);
    return chunk;
}

Rect Grid::chunkArea(std::size_t index) const {
    const Cell chunk{static_cast<int>(index % chunksAcross_), static_cast<int>(index / chunksAcross_)};
    return Rect::at(chunk * chunkSide, {chunkSide, chunkSide}).intersected(bounds());
}

std::span<TerrainId> Grid::writableRun(Cell start, int limit) {
    auto& chunk = chunks_[chunkIndex(start)];
    if (chunk.use_count() > 1) chunk = std::make_shared<Chunk>(*chunk);
    // use_count() alone does not order this write after the reads of a copy that another thread has just dropped.
    std::atomic_thread_fence(std::memory_order_acquire);
    return {chunk->data() + offsetInChunk(start), run(start, limit).size()};
}

std::vector<Rect> GridPatch::areas() const {
    std::vector<Rect> areas;
    areas.reserve(pieces_.size());
    for (const Piece& piece : pieces_)
        areas.push_back(piece.area);
    return areas;
}

} // namespace gridwright
