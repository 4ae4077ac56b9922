// The library functions that call back into scripts. As bytecode they keep their state on the fiber's stack, so a
// callback may wait, and the VM may be copied meanwhile.
#include <gridwright/script/library/library.h>

#include <algorithm>

namespace gridwright::script {
namespace {

// The machine enters these directly, with no closure and no globals, so each stands alone. A hole reads as
// undefined, so `in` is asked only then. Call::checkCallback has checked `f`.
constexpr std::string_view source = R"js(
function invoke(f, ...given) {
    return f(...given);
}

function forEach(f) {
    for (let i = 0, n = this.length; i < n; i++) {
        const item = this[i];
        if (item !== undefined || i in this) f(item, i, this);
    }
}

function map(f) {
    const result = Array(this.length);
    for (let i = 0, n = this.length; i < n; i++) {
        const item = this[i];
        if (item !== undefined || i in this) result[i] = f(item, i, this);
    }
    return result;
}

function flatMap(f) {
    return this.map(f).flat();
}

function filter(f) {
    const result = [];
    for (let i = 0, n = this.length; i < n; i++) {
        const item = this[i];
        if ((item !== undefined || i in this) && f(item, i, this)) result.push(item);
    }
    return result;
}

function some(f) {
    for (let i = 0, n = this.length; i < n; i++) {
        const item = this[i];
        if ((item !== undefined || i in this) && f(item, i, this)) return true;
    }
    return false;
}

function every(f) {
    return !this.some((item, i, all) => !f(item, i, all));
}

function findIndex(f) {
    for (let i = 0, n = this.length; i < n; i++)
        if (f(this[i], i, this)) return i;
    return -1;
}

function find(f) {
    let last;
    return this.findIndex((item, i, all) => f(last = item, i, all)) < 0 ? undefined : last;
}

function reduce(f, ...start) {
    let started = start.length > 0, result = start[0];
    for (let i = 0, n = this.length; i < n; i++) {
        const item = this[i];
        if (item === undefined && !(i in this)) continue;
        result = started ? f(result, item, i, this) : item;
        started = true;
    }
    if (!started) throw TypeError('reducing an empty array needs an initial value');
    return result;
}

function reduceRight(f, ...start) {
    const last = this.length - 1;
    return this.slice().reverse().reduce((result, item, i) => f(result, item, last - i, this), ...start);
}

function from(source, f) {
    let result;
    if (typeof source === 'string' || Array.isArray(source)) {
        result = [...source];
    } else {
        result = Array(Math.max(0, Math.trunc(source.length) || 0));
        for (let i = 0; i < result.length; i++) result[i] = source[i];
    }
    if (f === undefined) return result;
    return result.map((item, i) => f(item, i));
}

// A merge sort, which is stable as JavaScript requires. Undefined items go last, and holes after them.
function sort(f) {
    if (f === undefined) f = (a, b) => (a = String(a)) > (b = String(b));
    const length = this.length;
    let present = 0;
    let items = this.filter(item => (present++, item !== undefined));
    let merged = items.slice();
    const n = items.length;
    for (let width = 1; width < n; width *= 2) {
        for (let out = 0; out < n;) {
            const middle = Math.min(out + width, n), end = Math.min(middle + width, n);
            let left = out, right = middle;
            while (left < middle && right < end) {
                if (f(items[left], items[right]) > 0) { merged[out] = items[right]; right++; }
                else { merged[out] = items[left]; left++; }
                out++;
            }
            for (; left < middle; left++, out++) merged[out] = items[left];
            for (; right < end; right++, out++) merged[out] = items[right];
        }
        [items, merged] = [merged, items];
    }
    for (let i = 0; i < present; i++) this[i] = items[i];
    for (let i = present; i < length; i++) delete this[i];
    return this;
}
)js";

} // namespace

const ProgramPtr& prelude() {
    static const ProgramPtr program = *compile(source, {"(library)"});
    return program;
}

const Function& preludeFunction(std::string_view name) {
    return *std::ranges::find(prelude()->functions, name, &Function::name);
}

} // namespace gridwright::script
