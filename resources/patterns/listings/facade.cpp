#include <iostream>
#include <string>

// Three subsystems, each with its own interface.
struct Input {
    void lock() { std::cout << "  input: locked\n"; }
    void unlock() { std::cout << "  input: unlocked\n"; }
};
struct Camera {
    void aimAt(const std::string& who) { std::cout << "  camera: on " << who << '\n'; }
    void showBars(bool on) { std::cout << "  camera: bars " << (on ? "on\n" : "off\n"); }
};
struct Mixer {
    void setMusic(int percent) { std::cout << "  mixer: music " << percent << "%\n"; }
};

// One simple front. It alone knows which calls to make, and in what order.
class Cutscene {
public:
    void begin(const std::string& speaker) {
        input_.lock();
        camera_.showBars(true);
        camera_.aimAt(speaker);
        mixer_.setMusic(30);
    }
    void end() {
        mixer_.setMusic(100);
        camera_.aimAt("the player");
        camera_.showBars(false);
        input_.unlock();
    }

private:
    Input input_;
    Camera camera_;
    Mixer mixer_;
};

int main() {
    Cutscene cutscene; // The quest makes two calls in place of eight.
    std::cout << "The queen speaks\n";
    cutscene.begin("the queen");
    std::cout << "She has finished\n";
    cutscene.end();
    return 0;
}
