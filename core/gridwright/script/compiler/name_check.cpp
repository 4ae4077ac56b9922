#include <gridwright/script/name_check.h>

#include <gridwright/base/spelling.h>
#include <gridwright/base/text.h>
#include <gridwright/script/bytecode/builtins.h>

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

NameSet globalsAssigned(const Program& program) {
    return namesIn(program, {Op::SetGlobal});
}

std::vector<GlobalUse> globalUses(const Program& program) {
    std::set<GlobalUse> uses; // `n += 1` reads and assigns in one place.
    for (const Instruction& instruction : program.code) {
        if (instruction.op != Op::GetGlobal && instruction.op != Op::SetGlobal) continue;
        const Place place = program.sourceOf(&instruction).place;
        uses.insert({place.line, place.column, toUtf8(program.names[instruction.argument])});
    }
    return {uses.begin(), uses.end()};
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
    constexpr std::size_t maxAdvised = 100;
    std::vector<UndeclaredName> found;
    std::map<std::string, std::size_t> positions;
    for (std::size_t i = 0; i < programs.size(); ++i)
        for (const auto& [line, column, name] : globalUses(*programs[i])) {
            if (own.declared.contains(name) || outer.declared.contains(name) || optional.contains(name) ||
                isReplaceableGlobal(name))
                continue;
            const auto [entry, first] = positions.emplace(name, found.size());
            if (first)
                found.push_back({name, found.size() < maxAdvised ? adviceFor(name, *programs[i], outer, own) : "", i,
                                 line, column});
            ++found[entry->second].uses;
        }
    return found;
}

std::string_view undefinedNameIn(std::string_view message) {
    constexpr std::string_view ending = " is not defined";
    if (!message.ends_with(ending)) return {};
    message.remove_suffix(ending.size());
    return message.substr(message.rfind(' ') + 1);
}

} // namespace gridwright::script
