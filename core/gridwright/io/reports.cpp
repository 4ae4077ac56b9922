#include <gridwright/io/reports.h>

#include <gridwright/base/overloaded.h>
#include <gridwright/base/text.h>
#include <gridwright/io/xml.h>
#include <gridwright/script/compiler/lexer.h>

#include <nlohmann/json.hpp>

namespace gridwright {
namespace {

/// XML cannot hold most control characters, U+FFFE or U+FFFF, even as references.
Markup junitElement(std::string name, std::vector<MarkupAttribute> attributes) {
    for (MarkupAttribute& attribute : attributes) {
        script::Text text = script::toUtf16(attribute.value);
        std::ranges::replace_if(
            text, [](char16_t unit) { return unit < ' ' || unit >= 0xfffe; }, u' ');
        attribute.value = script::toUtf8(text);
    }
    return Markup::element(std::move(name), std::move(attributes));
}

nlohmann::ordered_json numberToJson(double number) {
    if (std::abs(number) < 0x1p53 && number == std::round(number)) return static_cast<std::int64_t>(number);
    return number;
}

} // namespace

std::string writeJUnit(std::span<const TestSuite> suites) {
    std::vector<Markup> written;
    std::size_t tests = 0;
    std::ptrdiff_t failures = 0;
    for (const auto& [name, results, seconds] : suites) {
        const auto failed = std::ranges::count(results, false, &TestResult::passed);
        tests += results.size();
        failures += failed;
        written.push_back(junitElement("testsuite", {{"name", name},
                                                     {"tests", concat(results.size())},
                                                     {"failures", concat(failed)},
                                                     {"errors", "0"},
                                                     {"time", concat(std::ceil(seconds * 1000) / 1000)}}));
        for (const TestResult& result : results) {
            Markup test = junitElement("testcase", {{"name", result.name}, {"classname", name}});
            if (!result.passed) test.children.push_back(junitElement("failure", {{"message", result.message}}));
            written.back().children.push_back(std::move(test));
        }
    }
    Markup root = junitElement("testsuites", {{"tests", concat(tests)}, {"failures", concat(failures)}});
    root.children = std::move(written);
    return concat(R"(<?xml version="1.0" encoding="UTF-8"?>)", '\n', trimmed(writeXml({root})), '\n');
}

std::string sweepCsvHeader(const SweepOptions& options) {
    std::string line = "seed";
    for (const SweepAxis& axis : options.axes)
        line += ',' + csvText(axis.name);
    for (const std::string& measure : options.measures)
        line += ',' + csvText(measure);
    return line + ",hash,error\n";
}

std::string sweepCsvLine(const SweepOptions& options, const SweepRow& row) {
    std::string line = concat(row.seed);
    for (const Setting& setting : settingsAt(options, row.point))
        line += concat(',', setting.value);
    for (const Observation& value : row.measures)
        line += ',' + (std::holds_alternative<std::string>(value) ? csvText(toString(value)) : toString(value));
    return concat(line, ',', row.hash ? hashText(*row.hash) : "", ',', row.error.empty() ? "" : csvText(row.error),
                  '\n');
}

std::string writeSweepJson(const SweepOptions& options, std::span<const SweepRow> rows) {
    using Json = nlohmann::ordered_json;
    const Overloaded toJson{[](std::monostate) { return Json(); }, [](double number) { return numberToJson(number); },
                            [](const auto& other) { return Json(other); }};
    Json list = Json::array();
    for (const SweepRow& row : rows) {
        Json& json =
            list.emplace_back(Json{{"seed", row.seed}, {"settings", Json::object()}, {"measures", Json::object()}});
        for (const auto& [name, value] : settingsAt(options, row.point))
            json["settings"][name] = numberToJson(value);
        for (std::size_t i = 0; i < row.measures.size(); ++i)
            json["measures"][options.measures[i]] = std::visit(toJson, row.measures[i]);
        json["hash"] = row.hash ? Json(hashText(*row.hash)) : Json();
        json["tick"] = row.tick;
        json["error"] = row.error.empty() ? Json() : Json(row.error);
    }
    return list.dump(-1, ' ', false, Json::error_handler_t::replace);
}

} // namespace gridwright
