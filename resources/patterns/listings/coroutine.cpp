#include <coroutine>
#include <iostream>

// What C++20 needs for a function that can pause. An engine writes this once.
class Script {
public:
    struct Promise;
    using promise_type = Promise;
    using Handle = std::coroutine_handle<Promise>;
    struct Promise {
        int framesLeft = 0;
        Script get_return_object() { return Script(Handle::from_promise(*this)); }
        std::suspend_always initial_suspend() { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        void return_void() {}
        void unhandled_exception() { throw; }
    };
    explicit Script(Handle handle) : handle_(handle) {}
    Script(const Script&) = delete;
    Script& operator=(const Script&) = delete;
    ~Script() { handle_.destroy(); }
    void resume() { // Called once in each frame.
        if (!handle_.done() && --handle_.promise().framesLeft <= 0) handle_.resume();
    }

private:
    Handle handle_;
};

struct Wait {
    int frames;
    bool await_ready() const { return frames <= 0; }
    void await_suspend(Script::Handle self) const { self.promise().framesLeft = frames; }
    void await_resume() const {}
};

// Each reads from top to bottom, and keeps its place between frames.
Script bomb() {
    for (int fuse = 3; fuse > 0; --fuse) {
        std::cout << "  the fuse burns: " << fuse << '\n';
        co_await Wait{1};
    }
    std::cout << "  BOOM\n";
}

Script miner() {
    std::cout << "  the miner runs for two frames\n";
    co_await Wait{2};
    std::cout << "  the miner ducks\n";
}

int main() {
    Script scripts[] = {bomb(), miner()};
    for (int frame = 1; frame <= 4; ++frame) {
        std::cout << "Frame " << frame << '\n';
        for (Script& script : scripts)
            script.resume();
    }
    return 0;
}
