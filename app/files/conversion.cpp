#include "app/files/conversion.h"

#include "app/files/disk.h"
#include "app/files/stamp.h"
#include "app/files/writers.h"

#include <gridwright/base/text.h>
#include <gridwright/scenario/baseline.h>

#include <QFileInfo>

#include <filesystem>

namespace gridwright {
namespace {

/// Also through a symbolic or a hard link.
bool isSameFile(const QString& a, const QString& b) {
    std::error_code missing;
    return std::filesystem::equivalent(QFile::encodeName(a).constData(), QFile::encodeName(b).constData(), missing);
}

/// What the file becomes if it is opened and exported again. Empty if it does not open.
std::string rewritten(const QString& path) {
    const auto scenario = openFile(path);
    auto exported = scenario ? exportTo(*scenario, path) : scenario.error();
    return exported ? std::move(exported->bytes) : std::string();
}

Status checkKindsKept(const Scenario& result, const QString& path) {
    const auto old = openFile(path);
    if (!old) return Error{concat("what it holds is not known, since it does not open (", old.error().message, ')')};
    const std::vector<std::string_view> kept = kindsOfContent(result);
    std::vector<std::string> lost;
    for (const std::string_view kind : kindsOfContent(*old))
        if (std::ranges::find(kept, kind) == kept.end()) lost.emplace_back(kind);
    if (!lost.empty()) return Error{"it holds what the result lacks: " + joinWords(lost, ", ")};
    if (changedSinceImport(old->map, old->world, *old->baseline))
        return Error{"its level has been changed since it was imported, and only Re-import in the editor keeps that"};
    return {};
}

/// Gives the reason why `out`, which exists, should not be replaced by `result`.
Status checkReplaceable(const OpenedFile& opened, const QString& in, const QString& out, std::string_view result,
                        const QString& origin) {
    if (isSameFile(in, out)) return Error{"it is the input itself"};
    if (std::ranges::any_of(opened.sources, [&](const QString& source) { return isSameFile(source, out); }))
        return Error{"the input is made from it"};
    const auto file = readFile(out);
    if (!file) return Error{concat("what it holds is not known (", file.error().message, ')')};
    const std::string_view bytes(file->constData(), file->size());
    if (bytes.empty() || bytes == result) return {};
    const FileStamp stamp = checkStamp(out, bytes, origin);
    if (stamp == FileStamp::Fits) return {};
    if (isScenarioFile(out)) return checkKindsKept(opened.scenario, out);

    // What people write or edit by hand may look like an export, so the form counts only where no stamp can be kept.
    // Tiled lays a level out in its own way, so for a copied .tmx the form is proof enough.
    const bool formCounts = stamp == FileStamp::Unsupported || (stamp == FileStamp::Missing && hasSuffix(out, "tmx"));
    if (formCounts && hasExportedForm(out, bytes)) return {};
    if (hasSuffix(out, "scxml") && rewritten(out) == result) return {}; // The same chart, and nothing of it is lost.
    return Error{"Gridwright did not write it, or it has been changed since"};
}

} // namespace

Result<std::vector<std::string>> convertFile(const OpenedFile& opened, const QString& in, const QString& out,
                                             bool force) {
    if (const Status hasMap = checkHoldsMap(in); !hasMap)
        if (const FileFormat* format = findFormat(out); format && format->write && format->holds == Holds::Map)
            return hasMap.error();
    auto exported = exportTo(opened.scenario, out);
    if (!exported) return exported.error();
    // A scenario is worked on, so its stamp counts only if it was made from this same input.
    const QString origin = isScenarioFile(out) ? QFileInfo(in).canonicalFilePath() : QString();
    if (!force && QFileInfo::exists(out))
        if (const Status replaceable = checkReplaceable(opened, in, out, exported->bytes, origin); !replaceable)
            return inFile(out, {concat("not overwritten, because ", replaceable.error().message,
                                       ". Choose another name, or add --force to replace it")});
    if (auto written = writeStamped(out, exported->bytes, origin); !written) return written.error();
    return std::move(exported->losses);
}

bool hasExportedForm(const QString& path, std::string_view bytes) {
    // These cannot be opened as what they were made from.
    if (hasSuffix(path, "png")) return isExportedPng(bytes);
    if (hasSuffix(path, "csv")) return bytes.find_first_not_of("0123456789,\n") == std::string_view::npos;
    if (hasSuffix(path, "dot")) return bytes.starts_with("digraph chart {\n    compound=true;\n");
    if (hasSuffix(path, "mmd")) return bytes.starts_with("stateDiagram-v2\n    state \"");
    return rewritten(path) == bytes;
}

} // namespace gridwright
