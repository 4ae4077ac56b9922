#include <gridwright/world/actions/messages.h>

#include <gridwright/world/brains/chart/running_charts.h>
#include <gridwright/world/brains/script/fibers.h>

namespace gridwright {

Status sendMessage(TickContext& context, Delivery delivery, Bus::Message message) {
    constexpr std::int64_t messageCost = 40; // In instructions.
    WorldState& state = context.state();
    state.vm.charge(messageCost);
    Status status = delivery == Delivery::Post      ? state.bus.post(message)
                    : delivery == Delivery::Enqueue ? state.bus.enqueue(message)
                                                    : state.bus.cache(message);
    if (!status) {
        state.vm.release(message.payload);
        return status;
    }
    constexpr std::array kinds{LogKind::Posted, LogKind::Queued, LogKind::Cached};
    const script::Value payload = state.vm.value(message.payload);
    if (delivery == Delivery::Post) {
        context.tellHost([&] {
            return RunEvent{RunEvent::Kind::Message, {}, message.name, context.jsonForHost(payload)};
        });
        state.work.emplace_back(work::Dispatch{});
        broadcastToCharts(context, message.name, payload);
    }
    context.log(kinds[static_cast<std::size_t>(delivery)], std::move(message.name),
                payload.isUndefined() ? "" : state.vm.display(payload));
    return {};
}

void postMessage(TickContext& context, Bus::Message message) {
    if (const Status sent = sendMessage(context, Delivery::Post, std::move(message)); !sent)
        context.report(sent.error());
}

void postToListeners(TickContext& context, Bus::Message message) {
    WorldState& state = context.state();
    const script::Root payload = message.payload;
    if (const Status posted = state.bus.post(std::move(message)); !posted) {
        state.vm.release(payload);
        return context.report(posted.error());
    }
    state.work.emplace_back(work::Dispatch{});
}

std::size_t deliverCached(WorldState& state, const std::string& name) {
    // Counted now, so that what a listener caches again waits for the next request.
    const std::size_t count = state.bus.cached().count(name);
    state.work.emplace_back(work::Deliver{name, count});
    return count;
}

void serveListener(TickContext& context) {
    constexpr std::int64_t listenerCost = 20; // In instructions.
    WorldState& state = context.state();
    const script::Root payload = state.bus.dispatches().back().message.payload;
    const auto delivery = state.bus.nextDelivery();
    if (!delivery || !context.allowCallback()) {
        if (delivery) state.bus.closeDispatch();
        state.vm.release(payload);
        state.work.pop_back();
        return;
    }
    state.vm.charge(listenerCost);
    runCallback(context, delivery->listener.callback,
                {delivery->listener.clock, {}, state.bus.dispatches().back().served, delivery->listener.agent},
                std::array{state.vm.value(payload), state.vm.string(delivery->message.name)});
}

void deliverNext(TickContext& context) {
    WorldState& state = context.state();
    auto& item = std::get<work::Deliver>(state.work.back());
    auto message = item.left-- > 0 ? state.bus.takeCached(item.name) : std::nullopt;
    if (!message) return state.work.pop_back();
    postMessage(context, *std::move(message));
}

} // namespace gridwright
