// `console`, which hands lines to the host.
#include <gridwright/script/library/groups.h>

namespace gridwright::script {
namespace {

/// So that a runaway script is stopped before its output fills memory.
constexpr std::size_t printedLineCost = 200;

/// Strings and errors as text, and all else as the debugger shows it.
Text describe(Call& call, Value value) {
    const bool plain = value.isString() || (isError(call.heap(), value) && !call.overrides(value, toStringKey));
    Text text = plain ? call.toText(value) : toUtf16(display(call.heap(), value));
    call.spend(text.size());
    return text;
}

/// Fills in the first argument's %s, %d and their like, and gives how many arguments that took.
std::size_t appendFormatted(Call& call, Text& line) {
    const Text format = describe(call, call[0]);
    std::size_t taken = 1;
    for (std::size_t i = 0; i < format.size(); ++i) {
        const char16_t letter = format[i] == '%' ? format[i + 1] : u' ';
        if (letter != '%' && (taken == call.arguments.size() || TextView(u"sdifoOc").find(letter) == TextView::npos)) {
            line += format[i];
            continue;
        }
        ++i;
        const Value value = letter == '%' ? Value() : call[taken++];
        if (letter == 'd' || letter == 'f' || letter == 'i')
            call.appendValue(line,
                             Value::number(letter == 'i' ? std::trunc(call.toNumber(value)) : call.toNumber(value)));
        else if (letter != 'c') // That one is a style.
            call.append(line, letter == '%' ? u"%" : describe(call, value));
    }
    return taken;
}

Value printLine(Call& call) {
    call.spend(printedLineCost);
    Text line;
    const std::size_t first = call[0].isString() && call.arguments.size() > 1 ? appendFormatted(call, line) : 0;
    for (std::size_t i = first; i < call.arguments.size(); ++i)
        call.append(line, (i > 0 ? u" " : u"") + describe(call, call[i]));
    call.machine.active->host->print(toUtf8(line));
    return {};
}

} // namespace

Group consoleMembers() {
    return {"console",
            {{"log", printLine}, {"info", printLine}, {"warn", printLine}, {"error", printLine}, {"debug", printLine}},
            "assert clear count dir group groupEnd table time timeEnd trace"};
}

} // namespace gridwright::script
