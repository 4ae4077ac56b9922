// A message bus that is plain data: it says who gets what next, and its owner makes the call.
#pragma once

#include <gridwright/base/result.h>
#include <gridwright/base/text.h>

#include <algorithm>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace gridwright {

using SubscriptionId = std::uint64_t;

/// Dispatches nest: `post` opens one, and `nextDelivery` serves the innermost. So a listener's own posts are served
/// before the next listener, as with plain calls, yet the bus can be copied between any two deliveries.
template <typename Listener, typename Payload>
class MessageBus {
public:
    static constexpr std::size_t maxCascade = 64;
    /// Subscriptions, queued messages and cached messages each have this limit.
    static constexpr std::size_t maxHeld = 100'000;
    static constexpr std::size_t maxNameLength = 256;

    struct Message {
        std::string name;
        Payload payload;
    };

    struct Delivery {
        Listener listener;
        Message message;
    };

    struct Dispatch {
        Message message;
        SubscriptionId served; ///< The last listener that got it.
        SubscriptionId newest; ///< The last listener that will get it. Later subscribers do not.
    };

    /// By name, and then in order of subscription.
    using Subscriptions = std::map<std::pair<std::string, SubscriptionId>, Listener>;

    Result<SubscriptionId> subscribe(const std::string& name, Listener listener) {
        if (auto room = checkRoom(name, subscriptions_.size(), "subscriptions"); !room) return room.error();
        subscriptions_.emplace(std::pair(name, ++newest_), std::move(listener));
        names_.emplace(newest_, name);
        return newest_;
    }

    /// Returns the listener, if there was one. It gets no more messages, not even one that is being dispatched.
    std::optional<Listener> unsubscribe(SubscriptionId id) {
        auto name = names_.extract(id);
        if (!name) return std::nullopt;
        return std::move(subscriptions_.extract({std::move(name.mapped()), id}).mapped());
    }

    /// Opens a dispatch. Once a cascade has hit the cap, the names in it are refused until it has unwound: two
    /// listeners that each post again would otherwise take 2^64 steps to do so.
    Status post(Message message) {
        if (auto name = checkName(message.name); !name) return name;
        if (open_.size() == maxCascade)
            for (const Dispatch& dispatch : open_)
                runaways_.insert(dispatch.message.name);
        if (open_.size() == maxCascade || runaways_.contains(message.name))
            return Error{concat("the message '", message.name, "' is in a cascade more than ", maxCascade, " deep")};
        open_.push_back({std::move(message), 0, newest_});
        return {};
    }

    /// The next delivery of the innermost dispatch, or nothing, which closes it. One must be open.
    std::optional<Delivery> nextDelivery() {
        Dispatch& dispatch = open_.back();
        const auto next = subscriptions_.upper_bound({dispatch.message.name, dispatch.served});
        if (next != subscriptions_.end() && next->first.first == dispatch.message.name &&
            next->first.second <= dispatch.newest) {
            dispatch.served = next->first.second;
            return Delivery{next->second, dispatch.message};
        }
        closeDispatch();
        return std::nullopt;
    }

    /// Ends the innermost dispatch, even if some listeners have not had the message.
    void closeDispatch() {
        open_.pop_back();
        if (open_.empty()) runaways_.clear();
    }

    /// Holds the message until the next tick.
    Status enqueue(Message message) {
        if (auto room = checkRoom(message.name, queue_.size(), "queued messages"); !room) return room;
        queue_.push_back(std::move(message));
        return {};
    }

    /// Makes all that is queued now ready for `takeQueued`.
    void beginTick() { ready_ = queue_.size(); }

    /// The oldest message that was queued before this tick, for the owner to post.
    std::optional<Message> takeQueued() {
        if (ready_ == 0) return std::nullopt;
        --ready_;
        Message message = std::move(queue_.front());
        queue_.pop_front();
        return message;
    }

    /// Holds the message until its receiver asks for it.
    Status cache(Message message) {
        if (auto room = checkRoom(message.name, cache_.size(), "cached messages"); !room) return room;
        cache_.emplace(std::move(message.name), std::move(message.payload));
        return {};
    }

    /// The oldest cached message of that name, for the owner to post.
    std::optional<Message> takeCached(const std::string& name) {
        const auto oldest = cache_.lower_bound(name);
        if (oldest == cache_.end() || oldest->first != name) return std::nullopt;
        auto node = cache_.extract(oldest);
        return Message{std::move(node.key()), std::move(node.mapped())};
    }

    const Subscriptions& subscriptions() const { return subscriptions_; }
    const std::deque<Message>& queued() const { return queue_; }
    /// By name, and then oldest first.
    const std::multimap<std::string, Payload>& cached() const { return cache_; }
    /// The innermost is last.
    const std::vector<Dispatch>& dispatches() const { return open_; }

private:
    friend struct Persistence;

    static Status checkName(const std::string& name) {
        if (name.size() <= maxNameLength) return {};
        return Error{concat("a message's name may have at most ", maxNameLength, " bytes")};
    }

    static Status checkRoom(const std::string& name, std::size_t held, std::string_view what) {
        if (held < maxHeld) return checkName(name);
        return Error{concat("there are already ", maxHeld, " ", what)};
    }

    Subscriptions subscriptions_;
    std::map<SubscriptionId, std::string> names_;
    SubscriptionId newest_ = 0;
    std::deque<Message> queue_;
    std::size_t ready_ = 0;
    std::multimap<std::string, Payload> cache_;
    std::vector<Dispatch> open_;
    std::set<std::string> runaways_;
};

} // namespace gridwright
