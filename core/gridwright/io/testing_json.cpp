#include <gridwright/io/section_json.h>

namespace gridwright {

// A check's rule is the key of its expression.
void fromJson(const JsonReader& json, Check& check, const FieldContext& context) {
    json.allowOnly({"id", "name", "always", "never", "eventually", "within"});
    check.name = json["name"].text();
    int rules = 0;
    for (std::size_t rule = 0; rule < checkRuleNames.size(); ++rule)
        if (const auto source = json.find(checkRuleNames[rule])) {
            check.rule = static_cast<CheckRule>(rule);
            check.source = linesFromJson(*source);
            ++rules;
        }
    if (rules != 1) json.fail(concat("a check has exactly one of ", listChoices(checkRuleNames)));
    const auto within = json.find("within");
    if (within && check.rule != CheckRule::Eventually) within->fail("only \"eventually\" has a time");
    if (within) fromJson(*within, check.within, context);
}

OrderedJson toJson(const Check& check, const FieldContext& context) {
    OrderedJson json{{"id", check.id.value}, {"name", check.name}};
    json[checkRuleNames[static_cast<std::size_t>(check.rule)]] = linesToJson(check.source);
    if (check.within != Duration{}) json["within"] = toJson(check.within, context);
    return json;
}

void writeTesting(OrderedJson& json, const Scenario& scenario) {
    writeKeys(json, scenario.testing, scenario);
}

void readTesting(const JsonReader& json, Scenario& scenario) {
    readKeys(json, scenario.testing, scenario);
    json.require(checkTesting(scenario.testing));
}

} // namespace gridwright
