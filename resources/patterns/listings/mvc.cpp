#include <iostream>
#include <string>
#include <vector>

struct View {
    virtual ~View() = default;
    virtual void show(int arrows) const = 0;
};

// The model has the data and the rules. It knows nothing of keys or drawing.
class Quiver {
public:
    void attach(const View& view) { views_.push_back(&view); }
    void take() { set(arrows_ > 0 ? arrows_ - 1 : 0); }
    void refill() { set(5); }

private:
    void set(int arrows) {
        arrows_ = arrows;
        for (const View* view : views_)
            view->show(arrows_);
    }

    int arrows_ = 5;
    std::vector<const View*> views_;
};

// The views draw the model, and never change it.
struct IconView : View {
    void show(int arrows) const override {
        std::cout << "  icons: " << std::string(arrows, '^') << '\n';
    }
};
struct TextView : View {
    void show(int arrows) const override { std::cout << "  text:  " << arrows << '\n'; }
};

// The controller turns input into changes to the model, and draws nothing.
struct KeyController {
    Quiver& model;

    void press(char key) {
        std::cout << "Key " << key << '\n';
        if (key == 'F') model.take();
        if (key == 'R') model.refill();
    }
};

int main() {
    const IconView icons;
    const TextView text;
    Quiver quiver;
    quiver.attach(icons);
    quiver.attach(text);
    KeyController controller{quiver};
    for (const char key : {'F', 'F', 'R'})
        controller.press(key);
    return 0;
}
