#include <iostream>
#include <queue>
#include <string>

// Plain data that says what happened. It does not say what to do about it.
struct Event {
    std::string what;
    int frame;
};

class EventQueue {
public:
    void post(const Event& event) { events_.push(event); }
    bool poll(Event& event) {
        if (events_.empty()) return false;
        event = events_.front();
        events_.pop();
        return true;
    }

private:
    std::queue<Event> events_;
};

// The sender posts, and goes on at once.
void updateCombat(EventQueue& queue, int frame) {
    if (frame != 1) return;
    queue.post({"dragon slain", frame});
    queue.post({"level up", frame});
    queue.post({"rare loot", frame});
    std::cout << "  combat posts three events\n";
}

// The receiver takes them at its own pace: it has room for one in a frame.
void updateBanner(EventQueue& queue) {
    Event event{};
    if (queue.poll(event))
        std::cout << "  banner: " << event.what << " (frame " << event.frame << ")\n";
}

int main() {
    EventQueue queue;
    for (int frame = 1; frame <= 3; ++frame) {
        std::cout << "Frame " << frame << '\n';
        updateCombat(queue, frame);
        updateBanner(queue);
    }
    return 0;
}
