#include <iostream>
#include <string>

// The model has the data and the rules. It knows nothing of keys or drawing.
class Quiver {
public:
    static constexpr int capacity = 5;

    int arrows() const { return arrows_; }
    void take() {
        if (arrows_ > 0) --arrows_;
    }
    void refill() { arrows_ = capacity; }

private:
    int arrows_ = capacity;
};

// Each view reads what it needs from the model, and cannot change it.
struct IconView {
    const Quiver& model;

    void draw() const {
        std::cout << "  icons: " << std::string(model.arrows(), '^') << '\n';
    }
};

struct TextView {
    const Quiver& model;

    void draw() const {
        std::cout << "  text:  " << model.arrows() << " of " << Quiver::capacity << '\n';
    }
};

// The controller turns input into calls on the model, and draws nothing.
struct KeyController {
    Quiver& model;

    void press(char key) {
        switch (key) {
        case 'F': model.take(); break;
        case 'R': model.refill(); break;
        }
    }
};

int main() {
    Quiver quiver;
    KeyController controller{quiver};
    const IconView icons{quiver};
    const TextView text{quiver};
    for (const char key : {'F', 'F', 'R'}) { // One key in each frame.
        std::cout << "Key " << key << '\n';
        controller.press(key);
        icons.draw();
        text.draw();
    }
    return 0;
}
