#include <gridwright/chart/runtime/chart_packer.h>

#include <gridwright/base/text.h>
#include <gridwright/chart/runtime/interpreter.h>
#include <gridwright/script/compiler/lexer.h>

namespace gridwright {

using namespace chart_tables;
using script::packNumber;
using script::unpackNumber;

namespace {

/// Leaving a state records whole words of the active set, of which its history reads only some bits.
std::vector<Word> meaningfulBits(const Machine& machine) {
    std::vector<Word> mask(machine.totalWords, ~Word{0});
    for (int state = 0; state < std::ssize(machine.states); ++state)
        if (machine.states[state].historyWord != none)
            std::fill_n(mask.begin() + machine.states[state].historyWord, wordsSpanned(machine, state), 0);
    for (const State& history : machine.states) {
        if (!isHistory(history.kind)) continue;
        const State& parent = machine.states[history.parent];
        for (int state = history.parent + 1; state < parent.end; ++state)
            if (history.kind == StateKind::DeepHistory ? machine.states[state].atomic
                                                       : machine.states[state].parent == history.parent)
                mask[parent.historyWord + wordOf(state) - wordOf(history.parent)] |= bitOf(state);
    }
    return mask;
}

bool showsGeneratedIds(const CompiledChart& chart) {
    bool shows = false;
    for (const Code& code : chart.codes)
        for (const char* name : {"_sessionid", "_ioprocessors"})
            shows |= code.program && std::ranges::count(script::globalsRead(*code.program), name) > 0;
    for (const char* field : {"name", "origin", "invokeid", "sendid"})
        shows |= chart.machines.size() > 1 && readsEventField(chart, field);
    for (const std::vector<Action>& block : chart.blocks)
        for (const Action& action : block)
            if (const auto* send = std::get_if<Send>(&action)) shows |= send->idLocation != none;
    for (const Machine& machine : chart.machines)
        for (const State& state : machine.states)
            for (const Invoke& invoke : state.invokes)
                shows |= invoke.idLocation != none;
    return shows;
}

} // namespace

bool readsEventField(const CompiledChart& chart, std::string_view field) {
    return chart.readsEvent && std::ranges::any_of(chart.codes, [field](const Code& code) {
               if (!code.program) return false;
               const auto tokens = script::tokenize(script::toUtf16(script::programSource(*code.program)));
               for (std::size_t i = 0; i + 1 < tokens.size(); ++i)
                   if (tokens[i].kind == script::Token::Kind::Name && tokens[i].spelling == "_event" &&
                       (!tokens[i + 1].is(".") || tokens[i + 2].spelling == field))
                       return true;
               return false;
           });
}

ChartPacker::ChartPacker(ChartRuntime& runtime, script::Vm& vm)
    : sessions_(runtime.sessions_), vm_(vm), variables_(vm), idsShow_(showsGeneratedIds(runtime.chart())) {
    std::ranges::transform(runtime.chart().machines, std::back_inserter(masks_), meaningfulBits);
}

void ChartPacker::pack(std::string& bytes) {
    bytes.clear();
    family_.clear();
    scopes_.clear();
    packSession(sessions_.all[0], bytes);
    if (idsShow_) {
        packNumber(bytes, sessions_.created);
        packNumber(bytes, sessions_.generatedIds);
    }
    packDelayed(bytes);
    if (!scopes_.empty() || !details_.empty()) variables_.pack(scopes_, details_, bytes);
}

void ChartPacker::packSession(const Session& session, std::string& bytes) {
    family_.push_back(session.self);
    if (session.scope) scopes_.push_back(session.scope);
    // The next event replaces it before any code runs. An invoked chart keeps it for when it is cancelled.
    if (session.scope && sessions_.bindsEvent && family_.size() == 1) vm_.setGlobal("_event", {}, session.scope, true);
    const Word* words = sessions_.wordsOf(session);
    for (const Word mask : masks_[session.machine])
        packNumber(bytes, *words++ & mask);
    const std::vector<Invocation>& invocations = sessions_.extrasOrEmpty(session).invocations;
    packNumber(bytes, 4 * invocations.size() + (session.scope ? 2 : 0) + (session.status == ChartStatus::Finished));
    for (const Invocation& invocation : invocations) {
        const Session& child = *sessions_.find(invocation.child);
        for (const int number : {invocation.state, invocation.position, static_cast<int>(child.machine)})
            packNumber(bytes, number);
        if (idsShow_) {
            packNumber(bytes, child.self.serial);
            packNumber(bytes, invocation.id.size());
            bytes += invocation.id;
        }
        packSession(child, bytes);
    }
}

void ChartPacker::packDelayed(std::string& bytes) {
    const auto positionOf = [&](ChartInstance member) {
        return static_cast<int>(std::ranges::find(family_, member) - family_.begin());
    };
    delayed_.clear();
    for (const ChartInstance member : family_)
        for (int slot = sessions_.find(member)->delayed; slot != none; slot = sessions_.delayed[slot].older) {
            const DelayedEvent& delayed = sessions_.delayed[slot];
            delayed_.push_back({{positionOf(member), positionOf(delayed.receiver), static_cast<int>(delayed.event.id),
                                 static_cast<int>(delayed.event.type), delayed.event.sendId + 1},
                                slot});
        }
    const auto order = [&](const auto& one) {
        return std::pair(one.first, sessions_.delayed[one.second].timer.serial);
    };
    std::ranges::sort(delayed_, {}, order);
    packNumber(bytes, delayed_.size());
    timers_.clear();
    details_.clear();
    for (const auto& [numbers, slot] : delayed_) {
        for (const int number : numbers)
            packNumber(bytes, number);
        const script::Root details = sessions_.delayed[slot].event.details;
        packNumber(bytes, details ? 1 : 0);
        if (details) details_.push_back(vm_.value(details));
        timers_.push_back(sessions_.delayed[slot].timer);
    }
}

void ChartPacker::dropAllButTheRoot() {
    for (int slot = 0; slot < sessions_.delayed.size(); ++slot)
        vm_.release(sessions_.delayed[slot].event.details);
    sessions_.delayed.clear();
    sessions_.delayedById.clear();
    Session& root = sessions_.all[0];
    root.delayed = none;
    if (root.extras == none && sessions_.all.size() == 1) return;
    for (int slot = 1; slot < sessions_.all.size(); ++slot) {
        vm_.releaseScope(sessions_.all[slot].scope);
        vm_.release(sessions_.extrasOrEmpty(sessions_.all[slot]).arguments);
    }
    const script::Scope scope = root.scope;
    sessions_.all.clear();
    sessions_.extrasPool.clear();
    sessions_.created = 0;
    sessions_.find(sessions_.create(0))->scope = scope;
}

void ChartPacker::unpack(std::string_view bytes) {
    const auto take = [&] { return static_cast<int>(unpackNumber(bytes)); };
    dropAllButTheRoot();
    family_.clear();
    scopes_.clear();
    sessions_.generatedIds = 0;
    unpackSession(sessions_.all[0], bytes);
    if (idsShow_) {
        sessions_.created = take();
        sessions_.generatedIds = unpackNumber(bytes);
    }

    const int count = take();
    details_.clear();
    delayed_.clear();
    for (int slot = 0; slot < count; ++slot) {
        const std::array numbers{take(), take(), take(), take(), take()};
        delayed_.emplace_back(numbers, take());
        if (delayed_.back().second != 0) details_.emplace_back();
    }
    if (!scopes_.empty() || !details_.empty()) variables_.unpack(bytes, scopes_, details_);
    family_.emplace_back(); // For a receiver that has gone.
    auto details = details_.begin();
    for (const auto& [numbers, hasDetails] : delayed_) {
        const auto [sender, receiver, id, type, sendId] = numbers;
        const int slot = sessions_.delayed.acquire();
        const Event event{static_cast<ChartEventId>(id), static_cast<Event::Type>(type), sendId - 1, family_[sender],
                          hasDetails != 0 ? vm_.retain(*details++) : script::Root()};
        addDelayed(sessions_, vm_, *sessions_.find(family_[sender]), slot,
                   {.event = event, .receiver = family_[receiver], .timer = {.serial = slot + 1U}});
    }
}

void ChartPacker::unpackSession(Session& session, std::string_view& bytes) {
    const auto take = [&] { return static_cast<int>(unpackNumber(bytes)); };
    const Machine& machine = sessions_.machineOf(session);
    family_.push_back(session.self);
    for (Word& word : std::span(sessions_.wordsOf(session), machine.totalWords))
        word = unpackNumber(bytes);
    const int flags = take();
    session.status = (flags & 1) != 0 ? ChartStatus::Finished : ChartStatus::Waiting;
    if ((flags & 2) != 0 && !session.scope) session.scope = vm_.createScope();
    if (session.scope) scopes_.push_back(session.scope);
    for (int left = flags / 4; left > 0; --left) {
        Invocation invocation{take(), take()};
        const int childMachine = take();
        const State& state = machine.states[invocation.state];
        if (idsShow_) {
            sessions_.created = take() - 1;
            const int length = take();
            invocation.id = bytes.substr(0, length);
            bytes.remove_prefix(length);
        } else {
            invocation.id = state.invokes[invocation.position].id;
            if (invocation.id.empty()) invocation.id = concat(state.name, '.', ++sessions_.generatedIds);
        }
        invocation.child = sessions_.create(childMachine);
        Session& child = *sessions_.find(invocation.child);
        sessions_.extrasOf(child).parent = session.self;
        sessions_.extrasOf(session).invocations.push_back(std::move(invocation));
        unpackSession(child, bytes);
    }
}

} // namespace gridwright
