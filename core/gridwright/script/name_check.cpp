#include <gridwright/script/name_check.h>

#include <gridwright/base/spelling.h>
#include <gridwright/base/text.h>
#include <gridwright/script/library/library.h>

#include <map>

namespace gridwright::script {
namespace {

NameSet namesIn(const Program& program, std::initializer_list<Op> operations) {
    NameSet names;
    for (const Instruction& instruction : program.code)
        if (std::ranges::count(operations, instruction.op) > 0)
            names.insert(toUtf8(program.names[instruction.argument]));
    return names;
}

/// Each read and assignment of a global, in the order of the source.
std::vector<UndeclaredName> globalUses(const Program& program, std::size_t position) {
    std::vector<UndeclaredName> uses;
    for (const Instruction& instruction : program.code) {
        if (instruction.op != Op::GetGlobal && instruction.op != Op::SetGlobal) continue;
        const Place place = program.sourceOf(&instruction).place;
        uses.push_back({toUtf8(program.names[instruction.argument]), {}, position, place.line, place.column});
    }
    const auto key = [](const UndeclaredName& use) { return std::tie(use.line, use.column, use.name); };
    std::ranges::sort(uses, {}, key);
    // `n += 1` reads and assigns in one place.
    uses.erase(std::ranges::unique(uses, {}, key).begin(), uses.end());
    return uses;
}

std::string adviceFor(const std::string& name, const Program& program, const OuterNames& outer, const OuterNames& own) {
    if (own.quoted.contains(name) || outer.quoted.contains(name))
        return concat("; did you mean \"", name, "\", in quotes?");
    // The innermost come first, and so win a tie.
    std::vector<std::string_view> candidates;
    for (const Function& function : program.functions)
        for (const LocalInfo& local : function.locals)
            if (local.name != name && isVariableName(local.name)) candidates.emplace_back(local.name);
    for (const NameSet* names : {&own.declared, &outer.declared})
        candidates.insert(candidates.end(), names->begin(), names->end());
    candidates.insert(candidates.end(), builtinGlobalNames().begin(), builtinGlobalNames().end());
    return didYouMean(name, candidates);
}

} // namespace

NameSet globalsDeclared(const Program& program) {
    return namesIn(program, {Op::DeclareVar, Op::DefineGlobal, Op::DefineConst});
}

std::string UndeclaredName::describe() const {
    return concat('\'', name, "' is not declared", uses > 1 ? concat(" (used ", uses, " times)") : "", advice);
}

std::vector<UndeclaredName> findUndeclared(const std::vector<ProgramPtr>& programs, const OuterNames& outer,
                                           OuterNames own) {
    NameSet optional;
    for (const ProgramPtr& program : programs) {
        own.declared.merge(globalsDeclared(*program));
        optional.merge(namesIn(*program, {Op::FindGlobal}));
    }
    // Advice reads every declared name, so giving it for all would be quadratic.
    constexpr std::size_t mostAdvised = 100;
    std::vector<UndeclaredName> found;
    std::map<std::string, std::size_t> positions;
    for (std::size_t i = 0; i < programs.size(); ++i)
        for (UndeclaredName& use : globalUses(*programs[i], i)) {
            if (own.declared.contains(use.name) || outer.declared.contains(use.name) || optional.contains(use.name) ||
                isReplaceableGlobal(use.name))
                continue;
            const auto [entry, first] = positions.emplace(use.name, found.size());
            if (first && found.size() < mostAdvised) use.advice = adviceFor(use.name, *programs[i], outer, own);
            if (first) found.push_back(std::move(use));
            ++found[entry->second].uses;
        }
    return found;
}

} // namespace gridwright::script
