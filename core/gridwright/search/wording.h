// The sentences of explanation.h, and how they write numbers, counts and lists of cells.
#pragma once

#include <gridwright/search/explanation.h>

#include <functional>

namespace gridwright::wording {

/// Keys that are closer than this are equal. It is under half of the finest unit that a search counts in.
inline constexpr double keyTolerance = 4e-7;

/// Writes the numbers of one text, all to the same decimal place.
class Figures {
public:
    /// Calls `compose` with more and more decimals, until its different numbers look different.
    static std::string write(const std::function<std::string(Figures&)>& compose);

    std::string operator()(double value);
    void tellApart(double a, double b);

    /// "11.8 = g 5.4 + h 6.4", or with "≈" if the rounded numbers do not add up. The names may be empty.
    std::string sum(double total, std::string_view firstName, double first, std::string_view secondName);

    /// As a sum if the search ranks by one, and otherwise the key alone.
    std::string key(const SearchRanking& ranking, const Trace::Node& node);

private:
    double scaled(double value) const { return std::round(value * scale_); }

    double scale_ = 10;
    bool clear_ = true;
};

/// Whether the key is g plus an estimate.
bool ranksBySum(const SearchRanking& ranking);

/// "one cell", "three cells" or "40 cells".
std::string counted(std::size_t count, std::string_view noun);

/// "north-east", for an offset that is not zero.
std::string_view compassPoint(Cell offset);

/// "the goal", "the waypoint" or what a partial path makes do with.
std::string_view stopName(const Trace& trace, const SearchContext& context, int leg);

std::string stepText(const Trace& trace, const SearchContext& context, const StepExplanation& facts);

/// The part of `stepText` that says why this cell came next, with `subject` before its verb: "Step 14 took 6,5: ...".
std::string choiceText(const Trace& trace, const SearchContext& context, const StepExplanation& facts,
                       std::string_view subject, Figures& figures);

/// Why a bidirectional search goes on after its sides have met, or why it may stop.
std::string meetingText(const StepExplanation& facts);

} // namespace gridwright::wording
