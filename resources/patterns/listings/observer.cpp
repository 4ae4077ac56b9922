#include <iostream>
#include <string>
#include <vector>

struct AlarmListener {
    virtual ~AlarmListener() = default;
    virtual void onAlarm(const std::string& room) = 0;
};

// The subject tells whoever has subscribed. It knows nothing of guards or doors.
class Alarm {
public:
    // A listener must unsubscribe before it is destroyed.
    void subscribe(AlarmListener& listener) { listeners_.push_back(&listener); }
    void unsubscribe(AlarmListener& listener) { std::erase(listeners_, &listener); }

    void trip(const std::string& room) {
        std::cout << "Alarm in the " << room << '\n';
        // No listener may subscribe or unsubscribe during this loop.
        for (AlarmListener* listener : listeners_)
            listener->onAlarm(room);
    }

private:
    std::vector<AlarmListener*> listeners_;
};

struct Guard : AlarmListener {
    void onAlarm(const std::string& room) override {
        std::cout << "  the guard runs to the " << room << '\n';
    }
};

struct Doors : AlarmListener {
    void onAlarm(const std::string& room) override {
        std::cout << "  the doors of the " << room << " lock\n";
    }
};

int main() {
    Guard guard;
    Doors doors;
    Alarm alarm;
    alarm.subscribe(guard);
    alarm.subscribe(doors);
    alarm.trip("lobby");

    std::cout << "The thief cuts the doors' wire\n";
    alarm.unsubscribe(doors);
    alarm.trip("vault");
    return 0;
}
