// Date. It reads the host's simulated time, and its time zone is UTC, so a run is the same anywhere and on any day.
#include <gridwright/script/library/groups.h>

#include <gridwright/base/text.h>
#include <gridwright/script/text/dates.h>

namespace gridwright::script {
namespace {

/// Working out a date's fields, and writing or reading it as text, in instructions.
constexpr std::size_t calendarCost = 20;
constexpr std::size_t dateTextCost = 100;

double currentTime(const Call& call) {
    return static_cast<double>(std::chrono::floor<std::chrono::milliseconds>(call.machine.active->host->now()).count());
}

Value& timeIn(Call& call) {
    return call.machine.heap.object(call.self).items[0];
}

double timeFromFields(Call& call) {
    call.spend(calendarCost);
    DateFields fields{notANumber, 0, 1};
    for (std::size_t i = 0; i < std::min<std::size_t>(call.arguments.size(), Weekday); ++i)
        fields[i] = call.number(i);
    if (fields[Year] > -1 && fields[Year] < 100) fields[Year] = 1900 + std::trunc(fields[Year]);
    return timeOf(fields);
}

double timeFromText(Call& call) {
    const Text text = call.text(0);
    call.spend(dateTextCost + text.size());
    return parseIsoDate(text);
}

Value dateText(Call& call, std::string (*format)(double), double time) {
    call.spend(dateTextCost);
    return call.makeString(toUtf16(format(time)));
}

Value toIsoText(Call& call) {
    if (std::isnan(timeIn(call).asNumber())) throwRangeError("the date is not valid");
    return dateText(call, formatIsoDate, timeIn(call).asNumber());
}

Value setTime(Call& call) {
    const Value time = Value::number(clipTime(call.number(0)));
    return timeIn(call) = time;
}

template <DateField Field>
Value getField(Call& call) {
    call.spend(calendarCost);
    return Value::number(fieldsOf(timeIn(call).asNumber())[Field]);
}

/// Further arguments set the fields that follow, up to the day or the millisecond.
template <DateField First>
Value setFields(Call& call) {
    call.spend(2 * calendarCost);
    const double old = timeIn(call).asNumber();
    DateFields fields = fieldsOf(First == Year && std::isnan(old) ? 0 : old);
    const std::size_t most = (First <= Day ? Day : Millisecond) - First + 1;
    for (std::size_t i = 0; i < std::clamp<std::size_t>(call.arguments.size(), 1, most); ++i)
        fields[First + i] = call.number(i);
    return timeIn(call) = Value::number(timeOf(fields));
}

template <DateField Field>
void addField(Group& group, const std::array<std::string_view, 4>& names) {
    group.functions.insert(group.functions.end(), {{names[0], getField<Field>},
                                                   {names[1], getField<Field>},
                                                   {names[2], setFields<Field>},
                                                   {names[3], setFields<Field>}});
}

} // namespace

Value constructDate(Call& call) {
    if (!call.constructs) return dateText(call, formatDate, currentTime(call));
    const double time = call.arguments.empty()      ? currentTime(call)
                        : call.arguments.size() > 1 ? timeFromFields(call)
                        : call[0].isString()        ? timeFromText(call)
                                                    : clipTime(call.number(0));
    Object& date = call.instance();
    date.kind = ObjectKind::Date;
    call.machine.heap.append(date, Value::number(time));
    return call.self;
}

Group dateMembers() {
    return {"Date",
            {{"now", [](Call& call) { return Value::number(currentTime(call)); }},
             {"UTC", [](Call& call) { return Value::number(timeFromFields(call)); }},
             {"parse", [](Call& call) { return Value::number(timeFromText(call)); }}}};
}

Group dateMethods() {
    Group group{
        "",
        {{"getTime", [](Call& call) { return timeIn(call); }},
         {"valueOf", [](Call& call) { return timeIn(call); }},
         {"setTime", setTime},
         {"getDay", getField<Weekday>},
         {"getUTCDay", getField<Weekday>},
         {"getTimezoneOffset",
          [](Call& call) { return std::isnan(timeIn(call).asNumber()) ? timeIn(call) : numberOf(0); }},
         {"toISOString", toIsoText},
         {"toJSON", [](Call& call) { return std::isnan(timeIn(call).asNumber()) ? Value::null() : toIsoText(call); }},
         {"toString", [](Call& call) { return dateText(call, formatDate, timeIn(call).asNumber()); }}}};
    for (const char* name :
         {"toDateString", "toTimeString", "toUTCString", "toLocaleString", "toLocaleDateString", "toLocaleTimeString"})
        group.functions.push_back({name, [](Call& call) -> Value {
                                       throw Thrown{"TypeError", concat("the Date method '", call.builtin.name,
                                                                        "' is not supported; use toISOString")};
                                   }});
    addField<Year>(group, {"getFullYear", "getUTCFullYear", "setFullYear", "setUTCFullYear"});
    addField<Month>(group, {"getMonth", "getUTCMonth", "setMonth", "setUTCMonth"});
    addField<Day>(group, {"getDate", "getUTCDate", "setDate", "setUTCDate"});
    addField<Hour>(group, {"getHours", "getUTCHours", "setHours", "setUTCHours"});
    addField<Minute>(group, {"getMinutes", "getUTCMinutes", "setMinutes", "setUTCMinutes"});
    addField<Second>(group, {"getSeconds", "getUTCSeconds", "setSeconds", "setUTCSeconds"});
    addField<Millisecond>(group, {"getMilliseconds", "getUTCMilliseconds", "setMilliseconds", "setUTCMilliseconds"});
    return group;
}

} // namespace gridwright::script
