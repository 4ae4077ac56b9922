#include "app/editor/document_file.h"

#include "app/editor/workspaces.h"
#include "app/files/examples.h"
#include "app/files/formats.h"
#include "app/files/session_files.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/app_log.h"
#include "widgets/kit/file_dialogs.h"
#include "widgets/kit/text.h"
#include "widgets/map/map_dialogs.h"
#include "widgets/schedule/tasks/task_form.h"

#include <QFileInfo>
#include <QSettings>

namespace gridwright {
namespace {

constexpr QLatin1StringView recentKey("files/recent");
constexpr QLatin1StringView workspaceEntry("workspace");

QString filterOf(const FileFormat& format) {
    return QString("%1 (*.%2)").arg(format.name, format.suffix);
}

void remember(const QString& path) {
    QStringList recent = DocumentFile::recentFiles();
    recent.removeAll(path);
    recent.prepend(path);
    QSettings().setValue(recentKey, recent.mid(0, 10));
    rememberFolderOf(path);
}

/// Puts all that has been typed into the document.
void commitTyping(const QWidget& window) {
    finishTyping();
    for (TaskForm* form : window.findChildren<TaskForm*>())
        form->keepDraft();
}

} // namespace

DocumentFile::DocumentFile(Document& document, QWidget& window)
    : document_(document), window_(window), import_(document, window), recovery_(document) {
    connect(&recovery_, &Recovery::failed, this, &DocumentFile::failed);
    connect(&shared_, &SharedItems::offered, this, &DocumentFile::offered);
    connect(&import_, &MapImport::offered, this, &DocumentFile::offered);
    connect(&import_, &MapImport::sourceChanged, this, [this](const QString& text, QAction* reimport) {
        if (!isOwnSource() || needsMapping(path_)) emit offered(text, reimport);
    });
    connect(&runFile_, &RunFile::openRequested, this, [this](const QString& path) { open(path); });
    connect(&runFile_, &RunFile::saved, this, [this](const QString& path) {
        remember(path);
        emit noted(tr("Saved the recording as %1.").arg(QFileInfo(path).fileName()));
    });
    document.session().keep(
        workspaceEntry, this,
        [this] {
            return QJsonObject{{"shown", workspace_}, {"on-disk", workspaceOnDisk_}};
        },
        [](const QJsonValue&) {}); // `replaceDocument` needs it sooner.
}

QString DocumentFile::displayName() const {
    return !path_.isEmpty() ? QFileInfo(path_).fileName() : untitledName_.isEmpty() ? tr("untitled") : untitledName_;
}

QStringList DocumentFile::recentFiles() {
    return QSettings().value(recentKey).toStringList();
}

void DocumentFile::setWorkspace(const QString& name) {
    if (std::exchange(workspace_, name) != name) recovery_.schedule();
}

void DocumentFile::storeSession() {
    if (const Status stored = writeSession(path_, document_.session().state()); !stored)
        AppLog::instance().write(tr("The file will not reopen as it was left. %1").arg(toQt(stored.error().message)));
}

void DocumentFile::create() {
    auto map = askNewMap(&window_);
    if (!map || !mayDiscard()) return;
    // Place a start and a goal, so that the paths react to the first brush stroke.
    const Size size = map->grid.size();
    const Cell start{size.width / 8, size.height / 2};
    replaceDocument(
        {.map = *std::move(map), .paths = {{{.start = start, .goal = Cell{size.width - 1 - start.x, start.y}}}}}, {},
        {}, {});
}

void DocumentFile::open() {
    if (const QString path = askOpenPath(&window_, tr("Open"), openFilters()); !path.isEmpty()) open(path);
}

bool DocumentFile::open(const QString& path) {
    // Asking comes first, since saving may change the very file that is to be opened.
    if (!mayDiscard()) return false;
    const QString absolute = QFileInfo(path).absoluteFilePath();
    if (isRunFile(absolute))
        return runFile_.open(absolute, [&](Scenario scenario) {
            remember(absolute);
            replaceDocument(std::move(scenario), absolute, {}, {});
        });
    const Version version = versionOf(absolute);
    auto scenario = import_.open(absolute);
    if (!scenario) return false;
    remember(absolute);
    replaceDocument(*std::move(scenario), absolute, {}, version);
    import_.announce(absolute);
    shared_.follow();
    return true;
}

bool DocumentFile::openExample(const QString& name, const QString& place) {
    if (!mayDiscard()) return false;
    Scenario example = loadExample(name);
    if (!place.isEmpty()) example.workspace = place.toStdString();
    replaceDocument(std::move(example), {}, name, {});
    return true;
}

bool DocumentFile::save() {
    commitTyping(window_);
    if (!isScenarioFile(path_)) return saveAs();
    const Version onDisk = versionOf(path_);
    if (onDisk && onDisk != version_) {
        const QString question =
            tr("%1 has changed on disk since it was opened. Saving would replace those changes.").arg(displayName());
        const int answer =
            ask(&window_, QMessageBox::Warning, question, {tr("Save &As…"), tr("&Replace"), tr("Cancel")});
        if (answer != 1) return answer == 0 && saveAs();
    }
    return saveTo(path_);
}

bool DocumentFile::saveAs() {
    commitTyping(window_);
    const QString suggestion = QFileInfo(displayName()).completeBaseName() + '.' + scenarioSuffix;
    const QString path = askSavePath(&window_, tr("Save As"), {filterOf(fileFormats().front())}, suggestion);
    return !path.isEmpty() && saveTo(path);
}

void DocumentFile::exportMap() {
    const Map map = document_.scenario().map;
    const QFileInfo source(toQt(map.source->path));
    const bool prefersTmx = isTiledOrLdtkFile(source.filePath()); // No other format holds the objects.
    QStringList filters;
    for (const FileFormat& format : fileFormats())
        if (format.write && format.suffix != scenarioSuffix)
            filters.insert(prefersTmx && format.suffix == "tmx" ? 0 : filters.size(), filterOf(format));
    QString name = QFileInfo(displayName()).completeBaseName();
    if (source.fileName() == name + ".tmx") name += "-export";
    const QString path = askSavePath(&window_, tr("Export Map"), filters, name,
                                     [&](const QString& chosen) { return checkNotSource(map, chosen); });
    if (path.isEmpty()) return;
    const auto losses = *waitForResult(
        &window_, tr("Exporting…"), [&](Progress&) { return exportFile(document_.scenario(), path); },
        OnCancel::NoButton);
    if (!losses) return showError(&window_, toQt(losses.error().message));
    if (path == path_) noticedVersion_ = versionOf(path); // Reloading it would drop what the format cannot hold.
    emit noted(exportedNote(path, *losses));
}

bool DocumentFile::mayDiscard() {
    commitTyping(window_);
    if (document_.isModified()) {
        const int answer = ask(&window_, QMessageBox::Warning, tr("Save the changes to %1?").arg(displayName()),
                               {tr("&Save"), tr("&Discard"), tr("Cancel")});
        if (answer == 0 ? !save() : answer != 1) return false;
    }
    return runFile_.mayDiscard(displayName());
}

void DocumentFile::offerRecovery() {
    for (auto& folder : RecoveryFolder::abandoned()) {
        const QString origin = folder->origin();
        const QString question = tr("Gridwright stopped with unsaved changes to %1, on %2.")
                                     .arg(origin.isEmpty() ? tr("a new scenario") : origin,
                                          QLocale().toString(folder->written(), QLocale::ShortFormat));
        const int answer =
            ask(&window_, QMessageBox::Question, question, {tr("&Recover"), tr("&Discard"), tr("&Later")});
        if (answer == 1) folder->remove();
        if (answer != 0) continue;
        auto scenario = read(folder->scenarioPath());
        if (scenario && !*scenario) showError(&window_, toQt(scenario->error().message));
        if (!scenario || !*scenario || !mayDiscard()) continue;

        // If the file was saved after the crash, Save has to ask before it replaces that.
        const Version version = versionOf(origin);
        replaceDocument(**std::move(scenario), origin, {}, version, folder->session());
        if (version && version->modified > folder->written()) version_.reset();
        document_.history().resetClean();
        return recovery_.takeOver(std::move(folder));
    }
}

std::optional<Result<Scenario>> DocumentFile::read(const QString& path) {
    return waitForResult(
        &window_, tr("Opening %1…").arg(QFileInfo(path).fileName()), [path](Progress&) { return openWithSource(path); },
        OnCancel::Abandon);
}

bool DocumentFile::saveTo(const QString& path) {
    std::string key;
    const auto write = [&, shown = workspace_](Progress&) {
        Scenario scenario = document_.scenario();
        scenario.workspace = key = workspaceKey(scenario, shown);
        return exportFile(scenario, path);
    };
    const auto saved = *waitForResult(&window_, tr("Saving…"), write, OnCancel::NoButton);
    if (!saved) {
        showError(
            &window_,
            tr("%1\n\nNothing on disk was changed, and your work is still open.").arg(toQt(saved.error().message)));
        return false;
    }
    remember(path);
    if (path != path_) storeSession();
    setFile(path, versionOf(path));
    document_.history().setClean();
    workspaceOnDisk_ = toQt(key);
    storeSession();
    shared_.remind();
    return true;
}

void DocumentFile::replaceDocument(Scenario scenario, const QString& path, const QString& untitledName,
                                   const Version& version, const std::optional<QJsonObject>& recovered) {
    storeSession();
    const QJsonObject session = recovered ? *recovered : readSession(path);
    // If the file has since been saved from another workspace, as on another machine, it opens in that one.
    const QJsonValue left = session[workspaceEntry];
    const bool isCurrent = left["shown"].isString() && (recovered || left["on-disk"] == toQt(scenario.workspace));
    if (isRunFile(path))
        workspace_ = isCurrent && left["shown"] != "paths" ? left["shown"].toString() : workspaceForRun(scenario);
    else
        workspace_ = isCurrent ? left["shown"].toString() : openingWorkspace(scenario);
    workspaceOnDisk_ = isCurrent ? left["on-disk"].toString() : toQt(scenario.workspace);
    document_.session().open(session);

    untitledName_ = untitledName;
    setFile(path, version);
    document_.replace(std::move(scenario));
    emit opened();
}

void DocumentFile::setFile(const QString& path, const Version& version) {
    path_ = path;
    version_ = noticedVersion_ = version;
    recovery_.setOrigin(path);
    watch_.watch(version ? QStringList{path} : QStringList());
    emit nameChanged();
}

bool DocumentFile::isOwnSource() const {
    return QFileInfo(toQt(document_.map().source->path)) == QFileInfo(path_);
}

void DocumentFile::followDisk() {
    if (isRunFile(path_)) return; // `runFile_` follows it.
    if (userIsBusy()) return watch_.postpone();
    const Version onDisk = versionOf(path_);
    if (std::exchange(noticedVersion_, onDisk) == onDisk) return;
    if (!onDisk) {
        document_.history().resetClean();
        return emit failed(tr("%1 is no longer on disk. Save to keep it.").arg(displayName()));
    }
    if (needsMapping(path_)) return; // A re-import is offered instead, which keeps the rest of the scenario.
    commitTyping(window_);
    const QString question =
        tr("%1 has changed on disk. Reloading it would take the place of your unsaved changes.").arg(displayName());
    if (document_.isModified() &&
        ask(&window_, QMessageBox::Warning, question, {tr("&Keep Mine"), tr("&Reload"), tr("Cancel")}) != 1)
        return;
    auto scenario = read(path_);
    if (!scenario || !*scenario) {
        document_.history().resetClean(); // What is open is now the only good copy.
        if (scenario) emit failed(tr("Not reloaded. %1").arg(toQt(scenario->error().message)));
        return;
    }
    version_ = onDisk;
    workspaceOnDisk_ = toQt((*scenario)->workspace);
    document_.reload(**std::move(scenario));
    emit noted(tr("%1 changed on disk, and was reloaded. Undo brings back the version before.").arg(displayName()));
}

} // namespace gridwright
