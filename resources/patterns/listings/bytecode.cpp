#include <cstddef>
#include <cstdint>
#include <iostream>
#include <vector>

// The instruction set. Only Push has an operand, which is the next byte.
enum Op : std::uint8_t { Push, Level, Add, Multiply, GiveGold };

class Machine {
public:
    void run(const std::vector<std::uint8_t>& code, int level) {
        for (std::size_t next = 0; next < code.size();) {
            switch (code[next++]) {
            case Push: push(code[next++]); break;
            case Level: push(level); break;
            case Add: push(pop() + pop()); break;
            case Multiply: push(pop() * pop()); break;
            case GiveGold: std::cout << "  you get " << pop() << " gold\n"; continue;
            }
            printStack();
        }
    }

private:
    void push(int value) { stack_.push_back(value); }
    int pop() {
        const int top = stack_.back();
        stack_.pop_back();
        return top;
    }
    void printStack() const {
        std::cout << "  stack:";
        for (const int value : stack_)
            std::cout << ' ' << value;
        std::cout << '\n';
    }

    std::vector<int> stack_;
};

int main() {
    // Each reward is only bytes, so it could come from a file or from a mod.
    Machine machine;
    std::cout << "Chest: 50 + level * 10\n";
    machine.run({Push, 50, Level, Push, 10, Multiply, Add, GiveGold}, 3);
    std::cout << "Boss: level * level\n";
    machine.run({Level, Level, Multiply, GiveGold}, 12);
    return 0;
}
