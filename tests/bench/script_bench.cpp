// The script VM against Lua 5.4, each running the same precompiled work once per iteration.
// Targets: `guard` at least twice as fast as Lua; loops and calls in at most 1.5 times Lua's time.
#include "support/core/script_host.h"

#include <benchmark/benchmark.h>
#include <lua.hpp>
#include <malloc.h>

#include <random>

using namespace gridwright::script;

namespace {

struct Work {
    const char* name;
    const char* script;
    const char* lua;
};

constexpr Work setUp{"", "var hp = 50, d = 3, n = 0", "hp = 50; d = 3; n = 0"};

constexpr auto works = std::to_array<Work>({
    {"guard", "if (hp > 20 && d < 5) n = n + 1", "if hp > 20 and d < 5 then n = n + 1 end"},
    {"loop", "let s = 0; for (let i = 0; i < 10000; i++) s += i * 2; n = s",
     "local s = 0; for i = 0, 9999 do s = s + i * 2 end; n = s"},
    {"sum", "let s = 0; for (let i = 0; i < 10000; i++) s += i; n = s",
     "local s = 0; for i = 0, 9999 do s = s + i end; n = s"},
    {"branches", "let s = 0, i = 0; while (i < 10000) { if (i % 3 == 0) s += i; else s -= 1; i++ } n = s",
     "local s, i = 0, 0; while i < 10000 do if i % 3 == 0 then s = s + i else s = s - 1 end; i = i + 1 end; n = s"},
    {"recursion", "function fib(k) { return k < 2 ? k : fib(k - 1) + fib(k - 2) } n = fib(18)",
     "local function fib(k) if k < 2 then return k end return fib(k - 1) + fib(k - 2) end; n = fib(18)"},
    {"calls", "function add(a, b) { return a + b } let s = 0; for (let i = 0; i < 10000; i++) s = add(s, i); n = s",
     "local function add(a, b) return a + b end; local s = 0; for i = 0, 9999 do s = add(s, i) end; n = s"},
    {"fields", "const p = {x: 0, v: 0.5}; for (let i = 0; i < 10000; i++) p.x += p.v; n = p.x",
     "local p = {x = 0, v = 0.5}; for i = 0, 9999 do p.x = p.x + p.v end; n = p.x"},
    {"arrays",
     "const a = []; for (let i = 0; i < 10000; i++) a.push(i); let s = 0;"
     "for (let i = 0; i < a.length; i++) s += a[i]; n = s",
     "local a = {}; for i = 0, 9999 do a[#a + 1] = i end; local s = 0; for i = 1, #a do s = s + a[i] end; n = s"},
    {"math", "let s = 0; for (let i = 0; i < 10000; i++) s += Math.floor(Math.sqrt(i)); n = s",
     "local s = 0; for i = 0, 9999 do s = s + math.floor(math.sqrt(i)) end; n = s"},
    {"garbage", "for (let i = 0; i < 10000; i++) { const p = {x: i, y: i}; n = p.y }",
     "for i = 0, 9999 do local p = {x = i, y = i}; n = p.y end"},
    {"strings", "let s = 0; for (let i = 0; i < 10000; i++) s += ('unit ' + i).length; n = s",
     "local s = 0; for i = 0, 9999 do s = s + #('unit ' .. i) end; n = s"},
    {"methods",
     "class Body { constructor() { this.x = 0; this.v = 0.5 } move(dt) { this.x += this.v * dt } }"
     "const b = new Body(); for (let i = 0; i < 10000; i++) b.move(2); n = b.x",
     "local Body = {}; Body.__index = Body; function Body:move(dt) self.x = self.x + self.v * dt end;"
     "local b = setmetatable({x = 0, v = 0.5}, Body); for i = 0, 9999 do b:move(2) end; n = b.x"},
    {"inheritance",
     "class A { hit(k) { return k + 1 } } class B extends A { hit(k) { return super.hit(k) + 1 } } class C extends B {}"
     "const c = new C(); let s = 0; for (let i = 0; i < 10000; i++) s = c.hit(s); n = s",
     "local A = {}; A.__index = A; function A:hit(k) return k + 1 end;"
     "local B = setmetatable({}, A); B.__index = B; function B:hit(k) return A.hit(self, k) + 1 end;"
     "local C = setmetatable({}, B); C.__index = C;"
     "local c, s = setmetatable({}, C), 0; for i = 0, 9999 do s = c:hit(s) end; n = s"},
    {"call",
     "function hit(k) { return k + this.v } const o = {v: 1}; let s = 0;"
     "for (let i = 0; i < 10000; i++) s = hit.call(o, s); n = s",
     "local function hit(self, k) return k + self.v end; local o, s = {v = 1}, 0;"
     "for i = 0, 9999 do s = hit(o, s) end; n = s"},
    {"bind",
     "function hit(k) { return k + this.v } const f = hit.bind({v: 1}); let s = 0;"
     "for (let i = 0; i < 10000; i++) s = f(s); n = s",
     "local function hit(self, k) return k + self.v end;"
     "local function bind(f, self) return function(...) return f(self, ...) end end;"
     "local f, s = bind(hit, {v = 1}), 0; for i = 0, 9999 do s = f(s) end; n = s"},
    {"instances",
     "class P { constructor(x, y) { this.x = x; this.y = y } } for (let i = 0; i < 10000; i++) n = new P(i, i).y",
     "local P = {}; P.__index = P; function P.new(x, y) return setmetatable({x = x, y = y}, P) end;"
     "for i = 0, 9999 do n = P.new(i, i).y end"},
    {"accessors",
     "class U { #hp = 0; get hp() { return this.#hp } set hp(v) { this.#hp = v } }"
     "const u = new U(); for (let i = 0; i < 10000; i++) u.hp += 1; n = u.hp",
     "local u = setmetatable({_hp = 0}, {__index = function(t, k) if k == 'hp' then return t._hp end end,"
     "__newindex = function(t, k, v) if k == 'hp' then t._hp = v end end});"
     "for i = 0, 9999 do u.hp = u.hp + 1 end; n = u.hp"},
    {"map",
     "const m = new Map(); for (let i = 0; i < 10000; i++) m.set(i * 7919, i); let s = 0;"
     "for (let i = 0; i < 10000; i++) s += m.get(i * 7919); for (const [k, v] of m) s += v; n = s",
     "local m = {}; for i = 0, 9999 do m[i * 7919] = i end; local s = 0;"
     "for i = 0, 9999 do s = s + m[i * 7919] end; for k, v in pairs(m) do s = s + v end; n = s"},
    {"set",
     "const seen = new Set(); let s = 0; for (let i = 0; i < 10000; i++) { const k = 'c' + i * 7 % 1000;"
     "if (seen.has(k)) { seen.delete(k); s++ } else seen.add(k) } n = s",
     "local seen, s = {}, 0; for i = 0, 9999 do local k = 'c' .. i * 7 % 1000;"
     "if seen[k] then seen[k] = nil; s = s + 1 else seen[k] = true end end; n = s"},
    {"sort",
     "const a = []; let r = 1; for (let i = 0; i < 10000; i++) a.push(r = r * 16807 % 2147483647);"
     "a.sort((x, y) => x - y); n = a[0]",
     "local a, r = {}, 1; for i = 1, 10000 do r = r * 16807 % 2147483647; a[i] = r end;"
     "table.sort(a, function(x, y) return x < y end); n = a[1]"},
    {"append", "let s = ''; for (let i = 0; i < 10000; i++) s = `${s}${i},`; n = s.length",
     "local parts = {}; for i = 0, 9999 do parts[#parts + 1] = i .. ',' end; n = #table.concat(parts)"},
    {"queue",
     "const q = []; for (let i = 0; i < 10000; i++) q.push(i); let s = 0; while (q.length > 0) s += q.shift(); n = s",
     "local q = {first = 1, last = 0}; local function push(q, v) q.last = q.last + 1; q[q.last] = v end;"
     "local function pop(q) local v = q[q.first]; q[q.first] = nil; q.first = q.first + 1; return v end;"
     "for i = 0, 9999 do push(q, i) end; local s = 0; while q.first <= q.last do s = s + pop(q) end; n = s"},
});

void runScript(benchmark::State& state, const Work& work) {
    TestHost host;
    Vm vm;
    host.run(vm, setUp.script);
    const ProgramId program = vm.load(*compile(work.script, {work.name, SourceKind::Body}));
    for ([[maybe_unused]] auto iteration : state)
        if (!vm.run(host, program).finished()) state.SkipWithError(vm.failure().describe().c_str());
    state.counters["n"] = vm.global("n")->asNumber();
}

void runLua(benchmark::State& state, const Work& work) {
    const std::unique_ptr<lua_State, decltype(&lua_close)> owner(luaL_newstate(), lua_close);
    lua_State* const lua = owner.get();
    luaL_openlibs(lua);
    if (luaL_dostring(lua, setUp.lua) || luaL_loadstring(lua, work.lua)) state.SkipWithError(lua_tostring(lua, -1));
    for ([[maybe_unused]] auto iteration : state) {
        lua_pushvalue(lua, -1);
        if (lua_pcall(lua, 0, 0, 0) != LUA_OK) state.SkipWithError(lua_tostring(lua, -1));
    }
    lua_getglobal(lua, "n");
    state.counters["n"] = lua_tonumber(lua, -1);
}

/// A snapshot of so many objects, and a tenth as many waiting fibers.
void copyVm(benchmark::State& state) {
    TestHost host;
    Vm vm = TestHost::makeVm();
    vm.setGlobal("count", Value::number(static_cast<double>(state.range(0))));
    host.run(vm,
             "var all = []; for (let i = 0; i < count; i++) { all.push({x: i}); if (i % 10 == 0) run(() => wait()) }");
    for ([[maybe_unused]] auto iteration : state)
        benchmark::DoNotOptimize(Vm(vm));
}

/// One guard for each of many agents, each in a scope of its own.
void guardInScopes(benchmark::State& state) {
    TestHost host;
    Vm vm;
    const ProgramId guard = vm.load(*compile("n >= 0", {"guard", SourceKind::Expression}));
    std::vector<Scope> scopes(100'000);
    const auto allocated = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); };
    const double before = allocated();
    for (Scope& scope : scopes) {
        scope = vm.createScope(Scope());
        vm.setGlobal("n", Value::number(0), scope);
    }
    state.counters["bytesPerScope"] = (allocated() - before) / static_cast<double>(scopes.size());
    while (state.KeepRunningBatch(std::ssize(scopes)))
        for (const Scope scope : scopes)
            benchmark::DoNotOptimize(vm.run(host, guard, scope));
}

/// Wakes one of so many waiting coroutines, in no order.
void resumeFibers(benchmark::State& state) {
    TestHost host;
    Vm vm = TestHost::makeVm({.instructions = 100'000'000});
    vm.setGlobal("count", Value::number(static_cast<double>(state.range(0))));
    host.run(vm, "for (let i = 0; i < count; i++) run(() => { for (;;) wait() })");
    std::vector<FiberId> fibers = vm.fibers();
    std::ranges::shuffle(fibers, std::mt19937(1));
    while (state.KeepRunningBatch(std::ssize(fibers)))
        for (const FiberId fiber : fibers)
            benchmark::DoNotOptimize(vm.resume(host, fiber));
}

/// Garbage, while the host holds so many values.
void garbageAmongRoots(benchmark::State& state) {
    Vm vm;
    TestHost host;
    for (int i = 0; i < state.range(0); ++i)
        vm.retain(Value::number(i));
    const ProgramId program = vm.load(*compile("for (let i = 0; i < 10000; i++) { const p = {x: i} }"));
    for ([[maybe_unused]] auto iteration : state)
        benchmark::DoNotOptimize(vm.run(host, program));
}

} // namespace

BENCHMARK(resumeFibers)->Arg(100)->Arg(100'000);
BENCHMARK(garbageAmongRoots)->Arg(0)->Arg(1'000'000);
BENCHMARK(guardInScopes);
BENCHMARK(copyVm)->Arg(0)->Arg(10'000)->Arg(100'000);

int main(int argc, char** argv) {
    for (const Work& work : works) {
        benchmark::RegisterBenchmark((std::string(work.name) + "/gridwright").c_str(), runScript, work);
        benchmark::RegisterBenchmark((std::string(work.name) + "/lua").c_str(), runLua, work);
    }
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
