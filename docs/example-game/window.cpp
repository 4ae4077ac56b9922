#include "window.h"

#include "font.h"

#include <gridwright/scenario/zones.h>
#include <gridwright/world/agents/agent_inspection.h>
#include <gridwright/world/agents/level_inspection.h>

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <cmath>
#include <numbers>

namespace {

constexpr int width = 960;
constexpr int height = 640;
constexpr float cellPixels = 32;
constexpr Point middle{width / 2.0F, height / 2.0F};
constexpr Colour dark = 0x1c2029, white = 0xffffff, grey = 0xaab2c0, gold = 0xf0b429, brown = 0x9c6b3c, red = 0xb03030;

SDL_Color toSdl(Colour colour) {
    return {static_cast<Uint8>(colour >> 16), static_cast<Uint8>(colour >> 8), static_cast<Uint8>(colour), 255};
}

void setColour(SDL_Renderer* renderer, Colour colour) {
    const SDL_Color parts = toSdl(colour);
    SDL_SetRenderDrawColor(renderer, parts.r, parts.g, parts.b, parts.a);
}

const std::array<Point, 24> circle = [] {
    std::array<Point, 24> points;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(i) / points.size();
        points[i] = {std::cos(angle), std::sin(angle)};
    }
    return points;
}();

/// Centres a map that fits in the window. On a larger one it follows the player as far as the edges.
float follow(float player, float low, float high, float halfWindow) {
    const float half = halfWindow / cellPixels;
    return high - low <= 2 * half ? (low + high) / 2 : std::clamp(player, low + half, high - half);
}

} // namespace

Window::Window() {
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || SDL_CreateWindowAndRenderer(width, height, 0, &window_, &renderer_) != 0)
        throw std::runtime_error(SDL_GetError());
    SDL_SetWindowTitle(window_, "Gridwright example game");
}

Window::~Window() {
    SDL_DestroyRenderer(renderer_);
    SDL_DestroyWindow(window_);
    SDL_Quit();
}

bool Window::sendKeysTo(Game& game) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (event.type == SDL_QUIT) return false;
        if ((event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) || event.key.repeat != 0) continue;
        if (event.key.keysym.sym == SDLK_ESCAPE) return false;
        std::string name = SDL_GetKeyName(event.key.keysym.sym);
        if (name.ends_with(" Shift")) name = "shift"; // As in the editor.
        if (!name.empty()) game.key(SDL_strlwr(name.data()), event.type == SDL_KEYDOWN);
    }
    return true;
}

void Window::draw(const Game& game) {
    setColour(renderer_, dark);
    SDL_RenderClear(renderer_);
    if (const Map* map = mapOf(game.simulation())) {
        const auto [low, high] = map->shape.boxRound(map->grid.bounds());
        const Point player = game.player() ? game.player()->position : camera_;
        camera_ = {follow(player.x, low.x, high.x, middle.x), follow(player.y, low.y, high.y, middle.y)};
        drawLevel(game.simulation(), *map);
        drawAgents(game);
    }
    drawNotices(game);
    SDL_RenderPresent(renderer_);
}

void Window::drawLevel(const Simulation& simulation, const Map& map) {
    const Shape shape = map.shape;
    const Point reach = middle * (1 / cellPixels);
    const Rect shown = Rect::spanning(shape.cellAt(camera_ - reach), shape.cellAt(camera_ + reach))
                           .grown(1)
                           .intersected(map.grid.bounds());
    const auto tile = [&](Cell cell) { return toPixels(shape.corners(), shape.centreOf(cell), 1); };
    for (int y = shown.y; y < shown.bottom(); ++y)
        for (int x = shown.x; x < shown.right(); ++x)
            fill(tile({x, y}), map.terrainAt({x, y}).colour);
    for (const Zone& zone : simulation.world().zones) {
        outline(toPixels(edgeOnMap(zone, shape), {}, 1), grey);
        if (zone.area.width > 1) label(zone.name, toPixels(shape.centreOf(zone.area.origin())), 2, grey);
    }
    for (const Barrier& barrier : map.barriers.from(shown))
        outline(toPixels(shape.sideBetween(barrier.from, barrier.to), {}, 1), dark);
    for (const DoorView& door : doorsIn(simulation, shown)) {
        for (const Cell cell : door.cells) {
            if (door.status != DoorStatus::Open) fill(tile(cell), door.status == DoorStatus::Locked ? red : brown);
            outline(tile(cell), brown);
        }
    }
    const std::vector<Id<LevelObject>> removed = removedObjects(simulation);
    for (const LevelObject& object : simulation.world().objects) {
        if (std::ranges::binary_search(removed, object.id)) continue;
        const Point place = shape.centreOf(object.area.origin());
        fill(toPixels(circle, place, 0.22F), gold);
        label(object.name, toPixels(place + Point{0, 0.55F}), 2, gold);
    }
    for (const Particle& shot : sceneryOf(simulation).projectiles)
        fill(toPixels(circle, shot.position, 0.1F), shot.colour);
}

void Window::drawAgents(const Game& game) {
    for (const AgentState& agent : game.agents()) {
        const Point pixel = toPixels(agent.position);
        if (pixel.x < 0 || pixel.y < 0 || pixel.x > width || pixel.y > height) continue;
        for (const std::vector<Point>& ring : vision_.outlineOf(game.simulation(), agent.id))
            outline(toPixels(ring, {}, 1), agent.colour);
        fill(toPixels(circle, agent.position, 0.36F), agent.colour);
        fill(toPixels(circle, agent.position + agent.heading * 0.2F, 0.1F), white);
        label(agent.state, pixel + Point{0, 22}, 2, grey);
    }
}

void Window::drawNotices(const Game& game) {
    Point line{middle.x, 16};
    for (const auto& [event, time] : game.notices()) {
        if (event.kind == RunEvent::Kind::Sound) {
            const auto age = static_cast<float>(toSeconds(game.simulation().time() - time));
            if (age < 0.6F) outline(toPixels(circle, event.position, 0.3F + 3 * age), brown);
        } else if (event.kind == RunEvent::Kind::Speech) {
            if (const auto speaker = agentDot(game.simulation(), event.agent))
                label(event.text, toPixels(speaker->position) - Point{0, 24}, 2, white);
        } else {
            label(event.text, line, 3, white);
            line.y += 24;
        }
    }
    if (game.isPickingLock()) {
        const int percent = static_cast<int>(100 * game.own().lockPicked);
        label("Picking the lock: " + std::to_string(percent) + "%", {middle.x, height - 48}, 3, gold);
    }
    if (const auto& result = game.simulation().result())
        label("You " + std::string(result->outcome()), middle, 10, result->won ? gold : white);
    if (game.own().coins > 0) label("Coins: " + std::to_string(game.own().coins), {72, 16}, 3, gold);
    label("Arrows: walk   Shift: sneak   Backspace: rewind   F2: bookmark   F5: save   F9: load   Esc: quit",
          {middle.x, height - 16}, 2, grey);
}

void Window::fill(const std::vector<Point>& corners, Colour colour) {
    std::vector<SDL_Vertex> fan;
    for (std::size_t i = 2; i < corners.size(); ++i)
        for (const Point corner : {corners[0], corners[i - 1], corners[i]})
            fan.push_back({{corner.x, corner.y}, toSdl(colour), {}});
    SDL_RenderGeometry(renderer_, nullptr, fan.data(), static_cast<int>(fan.size()), nullptr, 0);
}

void Window::outline(const std::vector<Point>& corners, Colour colour) {
    setColour(renderer_, colour);
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Point next = corners[(i + 1) % corners.size()];
        SDL_RenderDrawLineF(renderer_, corners[i].x, corners[i].y, next.x, next.y);
    }
}

void Window::label(std::string_view text, Point centre, float dot, Colour colour) {
    if (text.empty()) return;
    const Point size = Point{4 * static_cast<float>(text.size()) + 1, 7} * dot;
    const SDL_FRect plate{std::round(centre.x - size.x / 2), std::round(centre.y - size.y / 2), size.x, size.y};
    setColour(renderer_, dark);
    SDL_RenderFillRectF(renderer_, &plate);
    setColour(renderer_, colour);
    for (int column = 0; column < 4 * std::ssize(text); ++column) {
        for (int row = 0; row < 5; ++row) {
            const SDL_FRect square{plate.x + dot * (column + 1), plate.y + dot * (row + 1), dot, dot};
            if (column % 4 < 3 && hasDot(text[column / 4], column % 4, row)) SDL_RenderFillRectF(renderer_, &square);
        }
    }
}

Point Window::toPixels(Point point) const {
    return (point - camera_) * cellPixels + middle;
}

std::vector<Point> Window::toPixels(std::span<const Point> offsets, Point centre, float scale) const {
    std::vector<Point> pixels;
    for (const Point offset : offsets)
        pixels.push_back(toPixels(centre + offset * scale));
    return pixels;
}
