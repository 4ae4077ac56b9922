#include <gridwright/script/text/dates.h>

#include <gridwright/base/text.h>
#include <gridwright/script/text/numbers.h>

#include <algorithm>
#include <chrono>

namespace gridwright::script {
namespace {

constexpr double msPerDay = 86'400'000;
// The calendar repeats every 400 years, which brings any date into the range of std::chrono::year.
constexpr double yearsPerCycle = 400;
constexpr double daysPerCycle = 146'097;

std::string padded(double number, std::size_t width) {
    const std::string digits = std::to_string(static_cast<int>(std::abs(number)));
    return (number < 0 ? "-" : "") + std::string(width - std::min(width, digits.size()), '0') + digits;
}

std::string formatTimeOfDay(const DateFields& fields) {
    return concat(padded(fields[Hour], 2), ':', padded(fields[Minute], 2), ':', padded(fields[Second], 2));
}

class IsoReader {
public:
    explicit IsoReader(TextView text) : rest_(text) {}

    double read() {
        DateFields fields{0, 0, 1};
        const int yearSign = sign();
        fields[Year] = yearSign == 0 ? number(4, 0, 9999) : yearSign * number(6, 0, 999'999);
        if (take('-')) fields[Month] = number(2, 1, 12) - 1;
        if (take('-')) fields[Day] = number(2, 1, 31);
        if (take('T') || take(' ')) readTime(fields);
        return rest_.empty() ? timeOf(fields) : notANumber;
    }

private:
    void readTime(DateFields& fields) {
        fields[Hour] = number(2, 0, 24);
        fields[Minute] = take(':') ? number(2, 0, 59) : notANumber;
        if (take(':')) fields[Second] = number(2, 0, 59);
        if (take('.')) {
            const ScannedNumber fraction = scanDigits(rest_.substr(0, 3), 10);
            fields[Millisecond] = fraction.value * (fraction.length == 1 ? 100 : fraction.length == 2 ? 10 : 1);
            rest_.remove_prefix(scanDigits(rest_, 10).length);
        }
        if (const int east = take('Z') ? 0 : sign(); east != 0) {
            fields[Hour] -= east * number(2, 0, 23);
            take(':');
            fields[Minute] -= east * number(2, 0, 59);
        }
    }

    bool take(char16_t unit) {
        if (!rest_.starts_with(unit)) return false;
        rest_.remove_prefix(1);
        return true;
    }

    int sign() { return take('+') ? 1 : take('-') ? -1 : 0; }

    double number(std::size_t digits, double lowest, double highest) {
        const ScannedNumber scanned = scanDigits(rest_.substr(0, digits), 10);
        rest_.remove_prefix(scanned.length);
        return scanned.length == digits && scanned.value >= lowest && scanned.value <= highest ? scanned.value
                                                                                               : notANumber;
    }

    TextView rest_;
};

} // namespace

double clipTime(double time) {
    return std::abs(time) <= 1e8 * msPerDay ? std::trunc(time) + 0.0 : notANumber;
}

DateFields fieldsOf(double time) {
    DateFields fields;
    fields.fill(notANumber);
    if (std::isnan(time)) return fields;
    const double sinceMidnight = std::fmod(std::fmod(time, msPerDay) + msPerDay, msPerDay);
    const double days = (time - sinceMidnight) / msPerDay;
    const double cycles = std::floor(days / daysPerCycle);
    const std::chrono::sys_days day{std::chrono::days(static_cast<int>(days - cycles * daysPerCycle))};
    const std::chrono::year_month_day date(day);
    return {static_cast<int>(date.year()) + cycles * yearsPerCycle,
            static_cast<unsigned>(date.month()) - 1.0,
            static_cast<double>(static_cast<unsigned>(date.day())),
            std::floor(sinceMidnight / 3'600'000),
            std::fmod(std::floor(sinceMidnight / 60'000), 60),
            std::fmod(std::floor(sinceMidnight / 1000), 60),
            std::fmod(sinceMidnight, 1000),
            static_cast<double>(std::chrono::weekday(day).c_encoding())};
}

double timeOf(const DateFields& fields) {
    DateFields whole;
    std::ranges::transform(fields, whole.begin(), [](double field) { return std::trunc(field); });
    const double months = whole[Year] * 12 + whole[Month];
    if (!(std::abs(months) < 1e8)) return notANumber;
    const double cycles = std::floor(months / (12 * yearsPerCycle));
    const auto month = static_cast<int>(months - cycles * 12 * yearsPerCycle);
    const std::chrono::sys_days first = std::chrono::year(month / 12) / (month % 12 + 1) / 1;
    const double days = static_cast<double>(first.time_since_epoch().count()) + cycles * daysPerCycle + whole[Day] - 1;
    return clipTime(days * msPerDay + ((whole[Hour] * 60 + whole[Minute]) * 60 + whole[Second]) * 1000 +
                    whole[Millisecond]);
}

std::string formatIsoDate(double time) {
    const DateFields fields = fieldsOf(time);
    const double year = fields[Year];
    return concat(year > 9999 ? "+" : "", padded(year, year < 0 || year > 9999 ? 6 : 4), '-',
                  padded(fields[Month] + 1, 2), '-', padded(fields[Day], 2), 'T', formatTimeOfDay(fields), '.',
                  padded(fields[Millisecond], 3), 'Z');
}

std::string formatDate(double time) {
    if (std::isnan(time)) return "Invalid Date";
    const DateFields fields = fieldsOf(time);
    const auto word = [](std::string_view words, double index) {
        return words.substr(3 * static_cast<std::size_t>(index), 3);
    };
    return concat(word("SunMonTueWedThuFriSat", fields[Weekday]), ' ',
                  word("JanFebMarAprMayJunJulAugSepOctNovDec", fields[Month]), ' ', padded(fields[Day], 2), ' ',
                  padded(fields[Year], fields[Year] < 0 ? 6 : 4), ' ', formatTimeOfDay(fields),
                  " GMT+0000 (Coordinated Universal Time)");
}

double parseIsoDate(TextView text) {
    return IsoReader(text).read();
}

} // namespace gridwright::script
