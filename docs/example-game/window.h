// The SDL2 window: it draws the game, and hands it the keys.
#pragma once

#include "game.h"

#include <gridwright/world/agents/vision.h>

struct SDL_Window;
struct SDL_Renderer;

class Window {
public:
    Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// False once the player quits.
    bool sendKeysTo(Game& game);
    void draw(const Game& game);

private:
    void drawLevel(const Simulation& simulation, const Map& map);
    void drawAgents(const Game& game);
    void drawNotices(const Game& game);

    // These take pixels.
    void fill(const std::vector<Point>& corners, Colour colour);
    void outline(const std::vector<Point>& corners, Colour colour);
    void label(std::string_view text, Point centre, float dot, Colour colour);

    Point toPixels(Point point) const;
    std::vector<Point> toPixels(std::span<const Point> offsets, Point centre, float scale) const;

    SDL_Window* window_ = nullptr;
    SDL_Renderer* renderer_ = nullptr;
    Point camera_; ///< The point of the map that is in the middle of the window.
    Vision vision_;
};
