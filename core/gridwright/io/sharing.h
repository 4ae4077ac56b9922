// Shares types, brains and scripts between a scenario and a library, which is any other scenario. The caller reads and
// writes the library's file, and `path` is what the scenario knows that by.
#pragma once

#include <gridwright/scenario/edit.h>
#include <gridwright/scenario/libraries.h>

namespace gridwright {

enum class Sharing : std::uint8_t {
    OnlyHere, ///< These three are not shared.
    OnlyInLibrary,
    Namesakes,
    InStep,
    ChangedHere,
    ChangedInLibrary,
    ChangedInBoth,
    GoneFromLibrary,
};

using SharingStates = std::map<ItemName, Sharing>;

/// Of every type, modifier, ability, brain script, block program, chart and script that either has.
SharingStates compareWithLibrary(const Scenario& scenario, const std::string& path, const Scenario& library);

/// The shared items that were changed here, which can be told without their libraries.
std::vector<ItemName> changedSharedItems(const Scenario& scenario);

/// The shared items that the scenario has since deleted or renamed.
std::vector<ItemName> missingSharedItems(const Scenario& scenario);

/// The two files after items were copied from one to the other.
struct Exchanged {
    Scenario scenario;
    Scenario library;
    std::vector<ItemName> copied;      ///< Those asked for, and what they need: a type's parent, brain and abilities.
    std::vector<ItemName> overwritten; ///< Those of `copied` that took the place of a version that exists nowhere else.
};

/// Each copies the items, and shares them from then on. A movement profile or a clock that a type needs is copied
/// only if none has its name, and is not shared, since those belong to a level.
Result<Exchanged> takeFromLibrary(Scenario scenario, const std::string& path, Scenario library,
                                  const std::vector<ItemName>& items);
Result<Exchanged> giveToLibrary(Scenario scenario, const std::string& path, Scenario library,
                                const std::vector<ItemName>& items);

/// The scenario keeps its copies. A library that it then shares nothing with is forgotten.
void stopSharing(Scenario& scenario, const std::vector<ItemName>& items);

/// Takes whatever has changed only in the library, and so loses nothing. Gives sentences for the user.
std::vector<std::string> followLibrary(Scenario& scenario, const std::string& path, const Scenario& library);

/// The edit that makes `before` into `after`, which one of the functions above made of it.
Edit sharingEdit(const Scenario& before, const Scenario& after);

/// Such as "type 'guard', chart 'patrol' and 12 more".
std::string listTitles(const std::vector<ItemName>& items);

} // namespace gridwright
