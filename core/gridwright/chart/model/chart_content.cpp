#include <gridwright/chart/model/chart_content.h>

namespace gridwright {
namespace {

const char* tagOf(StateHandler handler) {
    return handler == StateHandler::Entry ? "onentry" : "onexit";
}

} // namespace

std::vector<Markup> stateActions(const ChartState& state, StateHandler handler) {
    std::vector<Markup> actions;
    for (const Markup& block : state.content)
        if (block.is(tagOf(handler))) actions.insert(actions.end(), block.children.begin(), block.children.end());
    return actions;
}

void setStateActions(ChartState& state, StateHandler handler, std::vector<Markup> actions) {
    const auto isBlock = [&](const Markup& node) { return node.is(tagOf(handler)); };
    const auto position = std::ranges::find_if(state.content, isBlock) - state.content.begin();
    std::erase_if(state.content, isBlock);
    if (!actions.empty())
        state.content.insert(state.content.begin() + position, Markup::element(tagOf(handler), {}, std::move(actions)));
}

void setChartVariable(Chart& chart, const std::string& name, std::string expression) {
    Markup* data = nullptr;
    visitOwnElements(chart, [&](Markup& element) {
        if (!data && element.name == "data" && element.attributes["id"] == name) data = &element;
    });
    if (!data) {
        std::vector<Markup>& content = chart.states[0].content;
        auto model = std::ranges::find(content, "datamodel", &Markup::name);
        if (model == content.end()) model = content.insert(content.begin(), Markup::element("datamodel"));
        data = &model->children.emplace_back(Markup::element("data", {{"id", name}}));
    }
    std::erase_if(data->children, [](const Markup& node) { return node.kind == Markup::Kind::Text; });
    data->attributes.take("src");
    data->attributes.set("expr", std::move(expression));
}

void removeChartVariable(Chart& chart, const std::string& name) {
    visitOwnElements(chart, [&](Markup& element) {
        if (element.name == "datamodel")
            std::erase_if(element.children, [&](const Markup& data) { return data.attributes["id"] == name; });
    });
}

} // namespace gridwright
