#include <cstddef>
#include <cstdint>
#include <functional>
#include <iostream>
#include <stdexcept>
#include <vector>

// The instruction set. Only Push has an operand, which is the next byte.
enum Op : std::uint8_t { Push, Level, Add, Multiply, GiveGold };

class Machine {
public:
    void run(const std::vector<std::uint8_t>& code, int level) {
        for (std::size_t next = 0; next < code.size();) {
            switch (code[next++]) {
            case Push: push(code.at(next++)); break; // at() throws if it is missing.
            case Level: push(level); break;
            case Add: apply(std::plus()); break;
            case Multiply: apply(std::multiplies()); break;
            case GiveGold: std::cout << "  you get " << pop() << " gold\n"; continue;
            default: throw std::runtime_error("unknown instruction");
            }
            printStack();
        }
    }

private:
    void push(int value) { stack_.push_back(value); }
    int pop() {
        if (stack_.empty()) throw std::runtime_error("the stack is empty");
        const int top = stack_.back();
        stack_.pop_back();
        return top;
    }
    void apply(auto operation) {
        const int right = pop(); // It was pushed last.
        const int left = pop();
        push(operation(left, right));
    }
    void printStack() const {
        std::cout << "  stack:";
        for (const int value : stack_)
            std::cout << ' ' << value;
        std::cout << '\n';
    }

    std::vector<int> stack_;
};

int main() try {
    Machine machine; // Each reward is only bytes, so it could come from a file or a mod.
    std::cout << "Chest: 50 + level * 10\n";
    machine.run({Push, 50, Level, Push, 10, Multiply, Add, GiveGold}, 3);
    std::cout << "Boss: level * level\n";
    machine.run({Level, Level, Multiply, GiveGold}, 12);
    return 0;
} catch (const std::exception& error) {
    std::cerr << "Bad code: " << error.what() << '\n';
    return 1;
}
