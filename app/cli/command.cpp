#include "app/cli/command.h"

#include "app/files/formats.h"

#include <cstdio>
#include <unistd.h>

namespace gridwright::cli {

Result<Scenario> openArgument(const Arguments& arguments, const std::string& name) {
    return openFile(QString::fromStdString(arguments.at(name)));
}

std::string table(const std::vector<std::vector<std::string>>& rows) {
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column + 1 < row.size(); ++column)
            widths[column] = std::max(widths[column], row[column].size());
    }
    std::string text;
    for (const auto& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            text += row[column];
            if (column + 1 < row.size()) text.append(widths[column] - row[column].size() + 2, ' ');
        }
        text += '\n';
    }
    return text;
}

std::string fixed(double number, int decimals) {
    return QString::number(number, 'f', decimals).toStdString();
}

void showProgress(const std::string& text) {
    if (isatty(STDERR_FILENO)) std::fprintf(stderr, "\r\033[K%s", text.c_str());
}

} // namespace gridwright::cli
