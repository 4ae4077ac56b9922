#include <gridwright/chart/chart_inputs.h>

#include <gridwright/base/text.h>

namespace gridwright {
namespace {

/// The length of the first item. Commas in its data's strings and brackets do not end it.
std::size_t firstItemLength(std::string_view list) {
    int depth = 0;
    bool quoted = false;
    for (std::size_t at = list.find_first_of(",="); at < list.size(); ++at) {
        const char c = list[at];
        if (c == '"')
            quoted = !quoted;
        else if (quoted)
            at += c == '\\' ? 1 : 0;
        else if (c == '{' || c == '[')
            ++depth;
        else if (c == '}' || c == ']')
            --depth;
        else if (c == ',' && depth <= 0)
            return at;
    }
    return list.size();
}

Result<ChartInput> parseChartInput(std::string_view item) {
    ChartInput input{std::string(item)};
    if (item.starts_with('+')) {
        const auto wait = parseDuration(item.substr(1));
        if (!wait) return wait.error();
        input.wait = *wait;
        return input;
    }
    const std::size_t equals = item.find('=');
    input.event = trimmed(item.substr(0, equals));
    if (input.event.empty()) return Error{concat('\'', item, "' names no event")};
    if (splitWords(input.event).size() > 1)
        return Error{concat('\'', input.event, "' has a space in it; separate events with commas")};
    if (equals == std::string_view::npos) return input;
    input.json = trimmed(item.substr(equals + 1));
    if (const auto data = script::checkJson(input.json); !data)
        return Error{concat("the data of '", item, "' is not JSON: ", data.error().message,
                            R"(. Keep the shell from taking its quotes, as in --send 'hit={"n":9}')")};
    return input;
}

} // namespace

Result<std::vector<ChartInput>> parseChartInputs(std::string_view list) {
    std::vector<ChartInput> inputs;
    while (!list.empty()) {
        const std::size_t length = firstItemLength(list);
        if (const std::string_view item = trimmed(list.substr(0, length)); !item.empty()) {
            auto input = parseChartInput(item);
            if (!input) return input.error();
            inputs.push_back(*std::move(input));
        }
        list.remove_prefix(std::min(length + 1, list.size()));
    }
    return inputs;
}

std::string writeChartInputs(std::span<const ChartInput> inputs) {
    std::vector<std::string> items;
    for (auto next = inputs.begin(); next != inputs.end();) {
        ChartInput item = *next++;
        for (; item.wait && next != inputs.end() && next->wait; ++next)
            item = ChartInput::ofWait(*item.wait + *next->wait);
        items.push_back(std::move(item.text));
    }
    return joinWords(items, ",");
}

Status applyChartInput(ChartRunner& runner, const ChartInput& input, ChartObserver* observer) {
    if (input.wait) {
        runner.wait(*input.wait, observer);
        return {};
    }
    const auto data = input.json.empty() ? script::Value() : runner.vm().fromJson(input.json);
    if (!data) return Error{concat("the data of ", input.event, ": ", data.error().message)};
    runner.post(input.event, *data);
    runner.run(ChartStep::Idle, observer);
    return {};
}

} // namespace gridwright
