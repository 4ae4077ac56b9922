#include "widgets/document/sharing_dialog.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/file_dialogs.h"
#include "widgets/kit/table_model.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>

namespace gridwright {
namespace {

QString sharingText(Sharing state) {
    switch (state) {
    case Sharing::OnlyHere: return tr("Only here");
    case Sharing::OnlyInLibrary: return tr("Only in the library");
    case Sharing::Namesakes: return tr("In both, but not shared");
    case Sharing::InStep: return tr("Shared");
    case Sharing::ChangedHere: return tr("Shared, and changed here");
    case Sharing::ChangedInLibrary: return tr("Shared, and changed in the library");
    case Sharing::ChangedInBoth: return tr("Shared, and changed in both");
    case Sharing::GoneFromLibrary: return tr("Shared, but not found in the library");
    }
    return {};
}

QStringList libraryFilters() {
    return {tr("Gridwright scenario (*.gridwright)")};
}

} // namespace

SharingDialog::SharingDialog(QWidget* parent, Document& document, QString ownPath, Disk disk)
    : QDialog(parent), document_(document), ownPath_(std::move(ownPath)), disk_(disk), libraries_(new QComboBox),
      take_(makeButton(tr("&Take from Library"), tr("Copy the selected items here, and follow the library's changes"),
                       [this] { take(); })),
      give_(makeButton(tr("&Save to Library"), tr("Write the selected items to the library, for other scenarios"),
                       [this] { give(); })),
      stop_(makeButton(tr("Sto&p Sharing"), tr("Keep the selected items as this scenario's own"), [this] { stop(); })),
      note_(makePlainLabel()) {
    setWindowTitle(tr("Shared Items"));
    note_->setObjectName("note");
    libraries_->setAccessibleName(tr("Library"));
    libraries_->setPlaceholderText(tr("No library yet"));
    for (const Library& library : document.scenario().libraries->files)
        libraries_->addItem(QFileInfo(toQt(library.path)).fileName(), toQt(library.path));
    libraries_->setCurrentIndex(0);

    auto* top = new QHBoxLayout;
    top->addWidget(libraries_, 1);
    top->addWidget(makeButton(tr("&Open Library…"), tr("Share with a scenario that exists"),
                              [this] { addLibrary(askOpenPath(this, tr("Open Library"), libraryFilters()), false); }));
    top->addWidget(makeButton(tr("&New Library…"), tr("Make an empty scenario to hold what is shared"), [this] {
        addLibrary(askSavePath(this, tr("New Library"), libraryFilters(), "library.gridwright"), true);
    }));
    auto* bottom = new QHBoxLayout;
    for (QPushButton* button : {take_, give_, stop_})
        bottom->addWidget(button);
    bottom->addStretch();
    bottom->addWidget(makeButton(tr("Close"), tr("Close this dialog"), [this] { accept(); }));
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(makePlainLabel(tr("A library is another scenario. A fix that is saved there reaches every "
                                        "scenario that shares the item. Each keeps a copy, and so opens alone.")));
    layout->addLayout(top);
    layout->addWidget(buildTable(), 1);
    layout->addWidget(note_);
    layout->addLayout(bottom);
    resize(fontMetrics().height() * QSize(38, 28));

    connect(libraries_, &QComboBox::activated, this, &SharingDialog::readLibrary);
    readLibrary();
}

QWidget* SharingDialog::buildTable() {
    table_ =
        new DataTable(tr("Items"), [this] { return rows_.size(); },
                      {{.title = tr("Name"), .value = [this](int row) { return toQt(rows_[row].first.name); }},
                       {.title = tr("Kind"), .value = [this](int row) { return toQt(rows_[row].first.kind); }},
                       {.title = tr("State"), .value = [this](int row) { return sharingText(rows_[row].second); }}});
    table_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &SharingDialog::refreshButtons);
    return table_;
}

QPushButton* SharingDialog::makeButton(const QString& text, const QString& tip,
                                       const std::function<void()>& onClicked) {
    auto* button = new QPushButton(text);
    button->setToolTip(tip);
    button->setAutoDefault(false);
    connect(button, &QPushButton::clicked, this, onClicked);
    return button;
}

QString SharingDialog::path() const {
    return libraries_->currentData().toString();
}

void SharingDialog::addLibrary(const QString& added, bool create) {
    if (added.isEmpty()) return;
    const QFileInfo file(added);
    if (file.exists() && file == QFileInfo(ownPath_))
        return showError(this, tr("A scenario cannot be its own library. Choose another file."));
    if (create) {
        const Status made = waitForWrite(this, added, [&] { return disk_.write({.workspace = "world"}, added); });
        if (!made) return showError(this, toQt(made.error().message));
    }
    if (libraries_->findData(file.absoluteFilePath()) < 0)
        libraries_->addItem(file.fileName(), file.absoluteFilePath());
    libraries_->setCurrentIndex(libraries_->findData(file.absoluteFilePath()));
    readLibrary();
}

void SharingDialog::readLibrary() {
    library_.reset();
    note_->clear();
    if (!path().isEmpty()) {
        auto read = waitForResult(
            this, tr("Reading the library…"),
            [disk = disk_, file = path(), own = ownPath_](Progress&) { return disk.read(file, own); },
            OnCancel::Abandon);
        if (read && !*read) note_->setText(toQt(read->error().message));
        if (read && *read) library_ = **std::move(read);
    }
    refresh();
}

void SharingDialog::refresh() {
    const SharingStates states = path().isEmpty() ? SharingStates()
                                                  : compareWithLibrary(document_.scenario(), path().toStdString(),
                                                                       library_.value_or(Scenario()));
    table_->clearSelection();
    rows_.assign(states.begin(), states.end());
    table_->setHint(path().isEmpty() ? tr("Open a library, or make a new one.")
                                     : tr("Neither file has a type, a brain or a script yet."));
    table_->refresh();
    refreshButtons();
}

void SharingDialog::refreshButtons() {
    using enum Sharing;
    take_->setEnabled(library_ && !selectedUnless({OnlyHere, GoneFromLibrary, InStep}).empty());
    give_->setEnabled(library_ && !selectedUnless({OnlyInLibrary, InStep}).empty());
    stop_->setEnabled(!selectedUnless({OnlyHere, OnlyInLibrary, Namesakes}).empty());
}

std::vector<ItemName> SharingDialog::selectedUnless(std::initializer_list<Sharing> states) const {
    std::vector<ItemName> items;
    for (const QModelIndex& index : table_->selectionModel()->selectedRows())
        if (const auto& [item, state] = rows_[index.row()]; std::ranges::count(states, state) == 0)
            items.push_back(item);
    return items;
}

bool SharingDialog::mayOverwrite(const Result<Exchanged>& exchanged, const QString& where) {
    if (!exchanged) showError(this, toQt(exchanged.error().message));
    if (!exchanged || exchanged->overwritten.empty()) return exchanged.ok();
    const QString question =
        tr("That would replace another version of %1 in %2.").arg(toQt(listTitles(exchanged->overwritten)), where);
    return ask(this, QMessageBox::Warning, question, {tr("&Replace"), tr("Cancel")}) == 0;
}

void SharingDialog::take() {
    if (!library_) return;
    const auto items = selectedUnless({Sharing::OnlyHere, Sharing::GoneFromLibrary});
    const auto taken = takeFromLibrary(document_.scenario(), path().toStdString(), *library_, items);
    if (mayOverwrite(taken, tr("this scenario")))
        submit(tr("Take from a library"), taken->scenario, tr("Took %1.").arg(toQt(listTitles(taken->copied))));
}

void SharingDialog::give() {
    const auto items = selectedUnless({Sharing::OnlyInLibrary});
    readLibrary(); // It is about to be written whole, and someone may have saved it meanwhile.
    if (!library_) return;
    const QString file = path();
    const auto given = giveToLibrary(document_.scenario(), file.toStdString(), *library_, items);
    if (!mayOverwrite(given, libraries_->currentText())) return;
    if (const Status saved = waitForWrite(this, file, [&] { return disk_.write(given->library, file); }); !saved)
        return showError(this, toQt(saved.error().message));
    library_ = given->library;
    submit(tr("Share with a library"), given->scenario,
           tr("Saved %1 to %2.").arg(toQt(listTitles(given->copied)), libraries_->currentText()));
}

void SharingDialog::stop() {
    const auto items = selectedUnless({Sharing::OnlyHere, Sharing::OnlyInLibrary, Sharing::Namesakes});
    Scenario after = document_.scenario();
    stopSharing(after, items);
    submit(tr("Stop sharing"), after, tr("No longer shared: %1.").arg(toQt(listTitles(items))));
}

void SharingDialog::submit(const QString& name, const Scenario& after, const QString& note) {
    if (document_.submit(name, sharingEdit(document_.scenario(), after))) note_->setText(note);
    refresh();
}

} // namespace gridwright
