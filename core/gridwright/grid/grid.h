// The cells of a map, as a table of shared, copy-on-write chunks: a copy is cheap, and so is finding what changed.
#pragma once

#include <gridwright/grid/geometry.h>
#include <gridwright/grid/terrain.h>

#include <memory>
#include <span>
#include <vector>

namespace gridwright {

class GridPatch;

/// A terrain for each cell. A copy may be read on another thread while the original is edited.
class Grid {
public:
    static constexpr int chunkSide = 64;

    /// `size` must pass `checkMapSize`.
    explicit Grid(Size size = {1, 1}, TerrainId terrain = floorTerrain);

    /// From `size.area()` cells, row by row.
    Grid(Size size, std::span<const TerrainId> cells);

    Size size() const { return size_; }
    Rect bounds() const { return Rect::at({}, size_); }

    /// The cell or the row must be within the bounds.
    TerrainId at(Cell cell) const { return (*chunks_[chunkIndex(cell)])[offsetInChunk(cell)]; }
    void readRow(Cell start, std::span<TerrainId> cells) const;
    void writeRow(Cell start, std::span<const TerrainId> cells);

    /// These ignore what lies outside the bounds.
    void fill(Rect area, TerrainId terrain);
    void set(Cell cell, TerrainId terrain) { fill({cell.x, cell.y, 1, 1}, terrain); }

    /// The cells from `start` to the right that lie together in memory: at least one, and at most `limit`.
    std::span<const TerrainId> run(Cell start, int limit) const {
        return {chunks_[chunkIndex(start)]->data() + offsetInChunk(start),
                static_cast<std::size_t>(std::min(limit, chunkSide - start.x % chunkSide))};
    }

    /// How many cells of each terrain lie in `area`, which must be within the bounds.
    PerTerrain<std::int64_t> census(Rect area) const;

    /// Rectangles that cover every cell in which this differs from `earlier`, which must have the same size.
    /// Derived data keeps a copy of the grid that it was made from and asks this, so it needs no revision numbers.
    std::vector<Rect> changesSince(const Grid& earlier) const;

    /// What turns `earlier` into this.
    GridPatch patchSince(const Grid& earlier) const;

    /// Applies a patch that was made for this size, and returns the one that undoes it.
    GridPatch apply(GridPatch patch);

    bool operator==(const Grid& other) const { return size_ == other.size_ && changesSince(other).empty(); }

private:
    friend class GridPatch;
    using Chunk = std::array<TerrainId, std::size_t{chunkSide} * chunkSide>;

    std::size_t chunkIndex(Cell cell) const {
        return static_cast<unsigned>(cell.y) / chunkSide * chunksAcross_ + static_cast<unsigned>(cell.x) / chunkSide;
    }
    static std::size_t offsetInChunk(Cell cell) {
        return static_cast<unsigned>(cell.y) % chunkSide * chunkSide + static_cast<unsigned>(cell.x) % chunkSide;
    }
    static std::shared_ptr<Chunk> solidChunk(TerrainId terrain);
    Rect chunkArea(std::size_t index) const;
    std::span<TerrainId> writableRun(Cell start, int limit);

    Size size_;
    unsigned chunksAcross_;
    std::vector<std::shared_ptr<Chunk>> chunks_;
};

/// The chunks in which two grids differ.
class GridPatch {
public:
    Size gridSize() const { return gridSize_; }
    bool empty() const { return pieces_.empty(); }
    std::vector<Rect> areas() const;

private:
    friend class Grid;
    struct Piece {
        Rect area;
        std::shared_ptr<Grid::Chunk> chunk;
    };

    Size gridSize_;
    std::vector<Piece> pieces_;
};

} // namespace gridwright
