#include <gridwright/io/levels/readers.h>

#include <gridwright/base/text.h>
#include <gridwright/io/lines.h>
#include <gridwright/io/text_grid.h>

#include <cmath>

namespace gridwright::levels {
namespace {

/// No separator: every character is a cell.
constexpr char noSeparator = '\0';
constexpr std::size_t sampleBytes = 1 << 20;

/// The one that most lines hold. A comma yields to a tab or a semicolon, beside which it is a decimal point.
char findSeparator(std::string_view text) {
    constexpr std::string_view separators = "\t;|, ";
    std::array<int, separators.size()> holders{};
    int count = 0;
    int digitRows = 0;
    Lines lines(text.substr(0, sampleBytes));
    while (const auto line = lines.next()) {
        const std::string_view row = trimmed(*line);
        if (count == 0 && row.size() == 5 && row.starts_with("sep=")) return row.back();
        count += row.empty() ? 0 : 1;
        digitRows += row.size() > 1 && row.find_first_not_of("0123456789.#@%SG") == std::string_view::npos ? 1 : 0;
        for (std::size_t i = 0; i < separators.size(); ++i)
            holders[i] += (i == 0 ? *line : row).find(separators[i]) != std::string_view::npos ? 1 : 0;
    }
    const auto* best = std::max_element(holders.begin(), holders.end() - 1);
    if (*best * 2 <= holders.back()) best = &holders.back();
    if (digitRows > *best) return noSeparator;
    return *best == 0 ? ',' : separators[best - holders.begin()];
}

/// Takes the next field off `line`, without its quotes.
std::string_view takeField(std::string_view& line, char separator) {
    std::size_t end = separator == noSeparator ? 1 : 0;
    for (bool quoted = false; separator != noSeparator && end < line.size(); ++end) {
        if (line[end] == separator && !quoted) break;
        quoted ^= line[end] == '"';
    }
    std::string_view field = line.substr(0, end);
    line.remove_prefix(end);
    if (field.size() == 1 && field[0] > ' ') return field;
    field = trimmed(field);
    if (field.size() > 1 && field.front() == '"' && field.back() == '"') field = field.substr(1, field.size() - 2);
    return trimmed(field);
}

struct Value {
    std::string text;
    std::optional<double> number;
    std::int64_t uses = 0;
};

struct Row {
    int line = 0;
    std::vector<SwatchId> cells; ///< Indices of values, of which 0 is the blank.

    bool blank() const { return std::ranges::none_of(cells, std::identity()); }
};

class Table {
public:
    explicit Table(NormaliseField normalise) : normalise_(normalise) {}

    Status parse(std::string_view text) {
        const char separator = findSeparator(text);
        std::int64_t total = 0;
        Lines lines(text);
        while (auto line = lines.next()) {
            if (separator == ' ' || separator == noSeparator) line = trimmed(*line);
            if (line->find_first_not_of(' ') == std::string_view::npos || line->starts_with("sep=")) continue;
            Row& row = rows_.emplace_back(Row{lines.number()});
            for (bool more = true; more && row.cells.size() <= maxMapSide + margin;) {
                const std::string_view field = takeField(*line, separator);
                more = !line->empty();
                if (more && separator != noSeparator) line->remove_prefix(1);
                if (separator == ' ' && field.empty()) continue;
                const auto id = intern(field);
                if (!id) return lines.error(concat("the table has more than ", maxSwatches, " different values"));
                row.cells.push_back(*id);
                ++values_[*id].uses;
            }
            if (row.cells.empty()) row.cells.push_back(0);
            total += std::ssize(row.cells);
            if (std::max(row.cells.size(), rows_.size()) > maxMapSide + margin || total > 2 * maxMapCells)
                return lines.error(concat("the table is too large: the limit is ", maxMapSide, " a side"));
        }
        return {};
    }

    /// Takes away all that surrounds the map: titles, notes, headings, row numbers and margins.
    Status trim(std::vector<std::string>& notes) {
        std::int64_t lead = 0;
        for (const Value& value : std::span(values_).subspan(1))
            lead += value.number ? value.uses : -value.uses;
        numeric_ = lead >= 0;

        std::size_t skipped = 0;
        for (int end = 0; end < 2; ++end) { // The bottom, and then the top.
            std::size_t keep = rows_.size();
            for (std::size_t i = keep; i > 1 && (rows_[i - 1].blank() || areWords(rows_[i - 1].cells)); --i)
                if (!rows_[i - 1].blank() || keep < rows_.size()) keep = i - 1;
            skipped += std::count_if(rows_.begin() + keep, rows_.end(), [](const Row& row) { return !row.blank(); });
            rows_.resize(keep);
            std::ranges::reverse(rows_);
        }
        if (skipped > 0) notes.push_back(concat("Rows of words left out: ", skipped, '.'));
        if (dropWordColumns()) notes.emplace_back("A column of words was left out.");

        // Where blanks are cells, as when only the walls are typed, a blank row is a row of the map.
        if (!blanksAreCells()) {
            std::erase_if(rows_, [](const Row& row) { return row.blank(); });
            trimMargins();
        }
        if (std::ranges::all_of(rows_, &Row::blank)) return Error{"the table has no cells"};
        if (dropNumbering()) notes.emplace_back("The numbering of the columns or rows was left out.");
        return makeRectangular();
    }

    Status fill(Level& level) {
        level.bounds = {0, 0, static_cast<int>(rows_[0].cells.size()), static_cast<int>(rows_.size())};
        level.layers.emplace_back();
        const auto block = level.addBlock({}, level.bounds.width, level.bounds.height);
        if (!block) return block.error();
        noteRareValues(level);
        std::vector<std::string_view> used;
        Palette palette(level, [&](std::uint32_t id) {
            used.emplace_back(values_[id].text);
            return Swatch{{level.feature(id == 0 ? "blank" : "value=" + values_[id].text)}};
        });
        for (Row& row : rows_) {
            const std::vector<std::uint32_t> ids(row.cells.begin(), row.cells.end());
            if (auto appended = palette.append(ids, **block); !appended) return appended;
            row = {};
        }
        addSymbolRules(used, level);
        return {};
    }

private:
    /// Room for what `trim` takes away.
    static constexpr std::size_t margin = 1000;

    /// Spellings of one number, such as 1, 1.0 and 1,00, are one value.
    std::optional<SwatchId> intern(std::string_view field) {
        if (field.empty()) return 0;
        SwatchId& known = field.size() == 1 ? byCharacter_[static_cast<unsigned char>(field[0])] : bySpelling_[field];
        if (known != 0) return known;
        const auto [shown, lower] = normalise_(field);
        if (shown.empty()) return 0;
        std::string digits = shown.substr(shown.starts_with('+') ? 1 : 0);
        std::ranges::replace(digits, ',', '.');
        Value value{shown, parseNumber<double>(digits)};
        if (value.number && !std::isfinite(*value.number)) value.number.reset();
        if (value.number)
            value.text = std::abs(*value.number) < 1e15 && *value.number == std::floor(*value.number)
                             ? concat(static_cast<std::int64_t>(*value.number))
                             : concat(*value.number);
        const std::string& key = value.number ? value.text : lower;
        const auto [entry, added] = byMeaning_.try_emplace(key, static_cast<SwatchId>(values_.size()));
        if (added && values_.size() == maxSwatches) return std::nullopt;
        if (added) values_.push_back(std::move(value));
        return known = entry->second;
    }

    /// A title or headings: mostly words that the map does not use. A row with a typo is not, and is never dropped.
    bool areWords(std::span<const SwatchId> cells) const {
        std::unordered_map<SwatchId, std::int64_t> here;
        for (const SwatchId id : cells)
            if (id != 0) ++here[id];
        std::int64_t filled = 0;
        std::int64_t words = 0;
        bool longWord = false;
        for (const auto& [id, count] : here) {
            const Value& value = values_[id];
            filled += count;
            const bool foreign =
                value.uses <= 2 || (numeric_ && value.uses == count && (value.text.size() > 1 || value.text == "-"));
            if (value.number || !foreign || isSymbol(value.text)) continue;
            words += count;
            longWord |= value.text.size() > 1;
        }
        return words * 2 > filled && (longWord || words > 1);
    }

    /// From the row `from` down. A row that is too short gives a blank.
    std::vector<SwatchId> column(std::size_t x, std::size_t from = 0) const {
        std::vector<SwatchId> cells;
        for (const Row& row : std::span(rows_).subspan(from))
            cells.push_back(x < row.cells.size() ? row.cells[x] : 0);
        return cells;
    }

    /// Blanks the labels or remarks on either side of a table of numbers.
    bool dropWordColumns() {
        const auto [left, right] = usedColumns();
        if (!numeric_ || right < left + 3) return false;
        bool dropped = false;
        for (const std::size_t x : {left, right - 1}) {
            if (!areWords(column(x))) continue;
            dropped = true;
            for (Row& row : rows_)
                if (x < row.cells.size()) row.cells[x] = 0;
        }
        return dropped;
    }

    static bool isSymbol(std::string_view text) {
        return text.size() == 1 && std::string_view(".#@%23456789SGsg").find(text[0]) != std::string_view::npos;
    }

    /// Whether there is a gap within the rectangle that the values span, other than a whole row or a heading's corner.
    bool blanksAreCells() const {
        if (values_.size() == 2) return true; // The blank and one other.
        const auto [left, right] = usedColumns();
        bool first = true;
        for (const Row& row : rows_) {
            if (row.blank()) continue;
            const std::size_t from = left + (std::exchange(first, false) ? 1 : 0);
            for (std::size_t x = from; x < std::min(right, row.cells.size()); ++x)
                if (row.cells[x] == 0) return true;
        }
        return false;
    }

    /// The first column that holds a value, and one past the last.
    std::pair<std::size_t, std::size_t> usedColumns() const {
        std::size_t left = maxMapSide;
        std::size_t right = 0;
        for (const Row& row : rows_) {
            if (row.blank()) continue;
            const auto& cells = row.cells;
            left = std::min<std::size_t>(left, std::ranges::find_if(cells, std::identity()) - cells.begin());
            right = std::max<std::size_t>(right,
                                          cells.rend() - std::find_if(cells.rbegin(), cells.rend(), std::identity()));
        }
        return {left, right};
    }

    void trimMargins() {
        const std::size_t left = usedColumns().first;
        for (Row& row : rows_) {
            while (row.cells.back() == 0)
                row.cells.pop_back();
            row.cells.erase(row.cells.begin(), row.cells.begin() + static_cast<std::ptrdiff_t>(left));
        }
    }

    /// Whether the cells count up from 0 or 1, to a number that stands hardly anywhere else.
    bool countsUp(std::span<const SwatchId> cells, std::size_t least) const {
        if (cells.size() < least) return false;
        const double first = values_[cells[0]].number.value_or(-1);
        for (std::size_t i = 0; i < cells.size(); ++i)
            if (values_[cells[i]].number != first + static_cast<double>(i)) return false;
        return (first == 0 || first == 1) && (least == 1 || values_[cells.back()].uses <= 2);
    }

    /// A blank corner shows headings for certain. Without one, a count is taken for numbering only in a table of
    /// few other values, since a map of tile numbers may well start 0, 1, 2, 3.
    bool dropNumbering() {
        if (rows_.size() < 2) return false;
        const std::span<const SwatchId> top = rows_[0].cells;
        const bool corner = top[0] == 0 && countsUp(top.subspan(1), 1) && countsUp(column(0, 1), 1);
        const auto common = std::ranges::count_if(values_, [](const Value& value) { return value.uses > 2; });
        const bool heading = corner || (common <= 4 && countsUp(top, 4));
        const bool index = corner || (common <= 4 && countsUp(column(0, heading ? 1 : 0), 4));
        if (heading) rows_.erase(rows_.begin());
        if (index)
            for (Row& row : rows_)
                row.cells.erase(row.cells.begin());
        return heading || index;
    }

    Status makeRectangular() {
        const bool padded = blanksAreCells();
        const auto widthOf = [](const Row& row) { return row.cells.size(); };
        const std::size_t width = widthOf(padded ? *std::ranges::max_element(rows_, {}, widthOf) : rows_[0]);
        if (auto checked = checkMapSize(static_cast<std::int64_t>(width), std::ssize(rows_)); !checked) return checked;
        for (Row& row : rows_) {
            if (!padded && row.cells.size() != width)
                return Error{concat("this row has ", row.cells.size(), " cells, but the first has ", width), row.line};
            row.cells.resize(width);
        }
        return {};
    }

    /// If the table uses only the symbols of a text grid, they have the meanings that they have there.
    static void addSymbolRules(const std::vector<std::string_view>& used, Level& level) {
        const auto isMark = [](std::string_view text) { return text.find_first_of(".#@%") != std::string_view::npos; };
        if (!std::ranges::all_of(used, [](std::string_view text) { return text.empty() || isSymbol(text); }) ||
            std::ranges::none_of(used, isMark))
            return;
        level.addFileRule("value=#");
        for (const std::string_view text : used) {
            if (text == "@" || text == "%") level.addFileRule(concat("value=", text));
            if (text >= "2" && text <= "9") level.addFileRule(concat("value=", text), costTerrain(text[0] - '0'));
        }
    }

    /// A lone S or G is a marker. Any other rare value that is no number may be a typo, so it gets a note.
    void noteRareValues(Level& level) const {
        std::vector<std::int64_t> uses(values_.size());
        for (const Row& row : rows_)
            for (const SwatchId id : row.cells)
                ++uses[id];
        int listed = 0;
        for (int y = 0; y < std::ssize(rows_); ++y)
            for (int x = 0; const SwatchId id : rows_[y].cells) {
                const Cell cell{x++, y};
                const std::string& text = values_[id].text;
                if (uses[id] > 2 || values_[id].number) continue;
                if (const bool start = equalIgnoringCase(text, "S"); start || equalIgnoringCase(text, "G"))
                    level.objects.push_back({start ? "start" : "goal", {cell.x + 0.5, cell.y + 0.5}});
                else if (!isSymbol(text) && ++listed <= 5)
                    level.notes.push_back(concat("The cell ", toString(cell), ", on line ", rows_[y].line,
                                                 id == 0 ? ", is blank." : concat(", holds \"", text, "\".")));
            }
    }

    NormaliseField normalise_;
    std::vector<Row> rows_;
    std::vector<Value> values_{1};
    bool numeric_ = false; ///< At least half of the cells hold numbers.
    std::array<SwatchId, 256> byCharacter_{};
    std::unordered_map<std::string_view, SwatchId> bySpelling_;
    std::unordered_map<std::string, SwatchId> byMeaning_;
};

} // namespace

FieldText normaliseAscii(std::string_view field) {
    return {std::string(field), lowerAscii(field)};
}

Status readTable(std::string_view text, Level& level, NormaliseField normalise) {
    Table table(normalise);
    if (auto parsed = table.parse(text); !parsed) return parsed;
    if (auto trimmedOff = table.trim(level.notes); !trimmedOff) return trimmedOff;
    return table.fill(level);
}

bool isNumberTable(std::string_view text) {
    int tableRows = 0;
    int gridRows = 0;
    Lines lines(text.substr(0, sampleBytes));
    while (const auto line = lines.next()) {
        const auto holds = [&](const char* any) { return line->find_first_of(any) != std::string_view::npos; };
        const auto holdsOnly = [&](const char* all) { return line->find_first_not_of(all) == std::string_view::npos; };
        const auto bits = std::ranges::count_if(*line, [](char c) { return c == '0' || c == '1'; });
        if (holds("01") && !holds("#@%") && (bits >= 3 || holdsOnly("0123456789.,;|+-eE\" \t")))
            ++tableRows;
        else if (holds(".#@%") && holdsOnly(".#@%23456789SGsg,; \t"))
            ++gridRows;
    }
    return tableRows > gridRows;
}

} // namespace gridwright::levels
