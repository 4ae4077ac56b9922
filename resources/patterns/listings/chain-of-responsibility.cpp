#include <iostream>

struct Click {
    int x;
    int y;
};

// Each handler deals with a click, or passes it to the next.
class Handler {
public:
    explicit Handler(Handler* next) : next_(next) {}
    virtual ~Handler() = default;

    virtual void handle(Click click) {
        if (next_) next_->handle(click);
    }

private:
    Handler* next_;
};

struct Toolbar : Handler {
    using Handler::Handler;
    void handle(Click click) override {
        if (click.y == 0)
            std::cout << "the toolbar opens a menu\n";
        else
            Handler::handle(click);
    }
};

struct Worker : Handler {
    using Handler::Handler;
    void handle(Click click) override {
        if (click.x == 4 && click.y == 2)
            std::cout << "the worker is selected\n";
        else
            Handler::handle(click);
    }
};

struct Ground : Handler {
    using Handler::Handler;
    void handle(Click /*click*/) override { std::cout << "the ground gets a flag\n"; }
};

int main() {
    Ground ground(nullptr);
    Worker worker(&ground);
    Toolbar toolbar(&worker);

    Handler& first = toolbar; // The sender knows only the first link.
    for (const Click click : {Click{4, 0}, Click{4, 2}, Click{7, 5}}) {
        std::cout << click.x << ',' << click.y << ": ";
        first.handle(click);
    }
    return 0;
}
