// The library functions that call back into scripts. As bytecode they keep their state on the fiber's stack, so a
// callback may wait, and the VM may be copied meanwhile. A fiber that waits here has this source in its hash, so any
// edit to the source changes the hashes of recorded runs.
#include <gridwright/script/bytecode/builtins.h>

#include <algorithm>

namespace gridwright::script {
namespace {

// The machine enters these directly, with no closure and no globals, so each stands alone. A hole reads as
// undefined, so `in` is asked only then. withCallback has checked `f`. A name that starts with $ is one of
// internalFunctions().
constexpr std::string_view source = R"js(
function invoke(f, ...given) {
    return f(...given);
}

function forEach(f, self) {
    if (self !== undefined) f = f.bind(self);
    for (let i = 0, n = this.length; i < n; i++) {
        const item = this[i];
        if (item !== undefined || i in this) f(item, i, this);
    }
}

function map(f, self) {
    if (self !== undefined) f = f.bind(self);
    const result = Array(this.length);
    for (let i = 0, n = this.length; i < n; i++) {
        const item = this[i];
        if (item !== undefined || i in this) result[i] = f(item, i, this);
    }
    return result;
}

function flatMap(f, self) {
    return this.map(f, self).flat();
}

function filter(f, self) {
    if (self !== undefined) f = f.bind(self);
    const result = [];
    for (let i = 0, n = this.length; i < n; i++) {
        const item = this[i];
        if ((item !== undefined || i in this) && f(item, i, this)) result.push(item);
    }
    return result;
}

function some(f, self) {
    if (self !== undefined) f = f.bind(self);
    for (let i = 0, n = this.length; i < n; i++) {
        const item = this[i];
        if ((item !== undefined || i in this) && f(item, i, this)) return true;
    }
    return false;
}

function every(f, self) {
    if (self !== undefined) f = f.bind(self);
    return !this.some((item, i, all) => !f(item, i, all));
}

function findIndex(f, self) {
    if (self !== undefined) f = f.bind(self);
    for (let i = 0, n = this.length; i < n; i++)
        if (f(this[i], i, this)) return i;
    return -1;
}

function find(f, self) {
    if (self !== undefined) f = f.bind(self);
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
    let started = start.length > 0, result = start[0];
    for (let i = this.length - 1; i >= 0; i--) {
        const item = this[i];
        if (item === undefined && !(i in this)) continue;
        result = started ? f(result, item, i, this) : item;
        started = true;
    }
    if (!started) throw TypeError('reducing an empty array needs an initial value');
    return result;
}

function from(source, f, self) {
    if (f !== undefined && typeof f !== 'function') throw TypeError("'from' needs a function as its second argument");
    if (self !== undefined) f = f?.bind(self);
    if (!$isIterable(source)) {
        const result = Array(Math.max(0, Math.trunc(source.length) || 0));
        for (let i = 0; i < result.length; i++) result[i] = f ? f(source[i], i) : source[i];
        return result;
    }
    if (f === undefined) return [...source];
    const result = [];
    for (const item of source) result.push(f(item, result.length));
    return result;
}

// A merge sort, which is stable as JavaScript requires. Like V8, it only ever asks whether a later item goes before an
// earlier one, so a comparison that never gives 0, such as `a < b ? -1 : 1`, orders ties as it does there.
function sort(f) {
    if (f === undefined) f = (a, b) => String(a) < String(b) ? -1 : 0;
    let items = $itemsToSort(this), merged = items.slice();
    const n = items.length;
    for (let width = 1; width < n; width *= 2) {
        let left = 0, middle = 0, right = 0, end = 0;
        for (let out = 0; out < n;) {
            const steps = n - out < 256 ? n - out : 256, fuel = $fuel();
            for (const stop = out + steps; out < stop; out++) {
                if (out === end) {
                    left = out;
                    middle = left + width;
                    end = middle + width;
                    if (end > n) end = n;
                    // Two runs that are in order already are copied as one.
                    if (middle >= n || width > 4 && !(f(items[middle], items[middle - 1]) < 0)) middle = end;
                    right = middle;
                }
                if (right < end && (left === middle || f(items[right], items[left]) < 0)) {
                    merged[out] = items[right];
                    right++;
                } else {
                    merged[out] = items[left];
                    left++;
                }
            }
            $discountMerging(fuel, steps);
        }
        const spare = items;
        items = merged;
        merged = spare;
    }
    return $storeSorted(this, items);
}

function forEachEntry(f, self) {
    if (self !== undefined) f = f.bind(self);
    for (const [key, value] of $entriesOf(this)) f(value, key, this);
}

function bind(self, ...first) {
    const f = this;
    let bound;
    if (first.length === 0 && $argumentsSeen(f) <= 3) bound = (a, b, c) => f.call(self, a, b, c); // Needs no array.
    else bound = (...rest) => f.apply(self, first.concat(rest));
    return bound;
}

function setSuper(parent, key, self, value) {
    const setter = $findSetter(parent, key);
    setter ? setter.call(self, value) : $define(self, key, value);
    return value;
}

// The rest do what native code does too, for values that have getters, setters, toString, valueOf or toJSON.

function toPrimitive(value, textFirst) {
    const isPrimitive = v => v === null || typeof v !== 'object' && typeof v !== 'function';
    if (isPrimitive(value)) return value;
    for (const name of textFirst ? ['toString', 'valueOf'] : ['valueOf', 'toString']) {
        const result = typeof value[name] === 'function' ? value[name]() : value;
        if (isPrimitive(result)) return result;
    }
    throw TypeError("neither 'toString' nor 'valueOf' of this object gives a string or a number");
}

function operate(op, a, b, textFirst, datesAreText) {
    a = $toPrimitive(a, textFirst || datesAreText && $isDate(a));
    return $applyOperator(op, a, $toPrimitive(b, textFirst || datesAreText && $isDate(b)));
}

function toText(value) {
    return String($toPrimitive(value, true));
}

function toNumber(value) {
    return +value;
}

function join(separator = ',') {
    return this.map(item => `${item ?? ''}`).join(`${separator}`);
}

function arrayText() {
    return this.join();
}

function errorText() {
    const {name = 'Error', message = ''} = this;
    return name === '' || message === '' ? `${name}${message}` : `${name}: ${message}`;
}

function values(source) {
    return Object.keys(source).map(key => source[key]);
}

function entries(source) {
    return Object.keys(source).map(key => [key, source[key]]);
}

function assign(target, ...sources) {
    for (const source of sources)
        for (const key of Object.keys(source ?? {})) target[key] = source[key];
    return target;
}

function spread(target, source) {
    for (const key of Object.keys(source)) $define(target, key, source[key]);
    return target;
}

function stringify(root, replacer, indent) {
    const open = [];
    const plain = (holder, key) => {
        let value = holder[key];
        if (typeof value?.toJSON === 'function') value = value.toJSON(key);
        if (typeof replacer === 'function') value = replacer.call(holder, key, value);
        if (typeof value === 'function') return undefined;
        if (typeof value !== 'object' || value === null) return value;
        if (open.includes(value)) throw TypeError('JSON cannot hold a value that contains itself');
        if (open.push(value) > 500) throw RangeError('JSON can nest at most 500 levels deep');
        const isArray = Array.isArray(value), copy = isArray ? [] : {};
        if (isArray) for (let i = 0; i < value.length; i++) copy.push(plain(value, String(i)));
        else for (const name of Object.keys(value)) $define(copy, name, plain(value, name));
        open.pop();
        return copy;
    };
    return JSON.stringify(plain({'': root}, ''), null, indent);
}
)js";

} // namespace

const ProgramPtr& prelude() {
    static const ProgramPtr program = *compile(source, {"(library)", SourceKind::Library});
    return program;
}

const Function& preludeFunction(std::string_view name) {
    return *std::ranges::find(prelude()->functions, name, &Function::name);
}

} // namespace gridwright::script
