// Brings an import into a scenario and keeps the user's work, by a three-way merge with the baseline.
#pragma once

#include <gridwright/scenario/edit.h>

namespace gridwright {

enum class MergeSide : std::uint8_t { Mine, Source };

/// Something that cannot be both as the user has it and as the source has it.
struct MergeConflict {
    std::string key;     ///< The same in every merge of the same scenario and import.
    std::string subject; ///< Such as "agent 'guard': place".
    std::string mine;    ///< What each side gives, such as "3,4" or "deleted".
    std::string source;
    std::vector<Rect> places;         ///< On `MergedImport::canvas`.
    std::optional<MergeSide> advised; ///< It is taken unless the other side is chosen for this very conflict.
};

struct MergeChoices {
    MergeSide others = MergeSide::Mine;
    std::map<std::string, MergeSide> byKey;

    MergeSide sideOf(const MergeConflict& conflict) const {
        const auto chosen = byKey.find(conflict.key);
        return chosen == byKey.end() ? conflict.advised.value_or(others) : chosen->second;
    }
};

enum class ImportKind : std::uint8_t {
    Again,      ///< The scenario's own source, perhaps with another mapping.
    Discarding, ///< The same, but the user's changes to the map and to imported items are dropped.
    Another,    ///< What the old source brought is replaced.
};

struct MergedImport {
    Edit edit; ///< It sets the new baseline too.
    /// One choice can raise another: a wall that is taken may bury an agent. Kinds other than `ImportKind::Again` ask
    /// only whether the level has moved.
    std::vector<MergeConflict> conflicts;
    Map canvas;               ///< The merged map, on a grid that covers both the old one and the source.
    World world;              ///< The merged world, on the canvas.
    Rect frame;               ///< The part of the canvas that the map becomes.
    bool hadBaseline = false; ///< Without one, every difference is a conflict.
    Cell shift;               ///< How far the level was found to have moved in its file.

    std::vector<std::string> movedMaps; ///< Of a world, such as "cave.tmx by 0,5".
    std::vector<std::string> changed;   ///< Counts, such as "12 cells" and "1 zone".
    std::vector<std::string> kept;      ///< Counts of what differs from the source afterwards.
    std::vector<std::string> moved; ///< Such as "agent 'guard' to 3,4", for each that left a wall or came on the map.
    std::vector<std::string> lost;
};

/// `map` and `world` are what the import gave. Fails if the two together pass a limit.
Result<MergedImport> mergeImport(const Scenario& scenario, Map map, World world, ImportKind kind,
                                 const MergeChoices& choices = {});

} // namespace gridwright
