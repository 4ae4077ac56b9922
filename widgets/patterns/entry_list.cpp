#include "widgets/patterns/gallery_views.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"

#include <QCoreApplication>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>

namespace gridwright {
namespace {

constexpr int positionRole = Qt::UserRole;

bool hasAll(const QString& text, const QStringList& words) {
    return std::ranges::all_of(words, [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
}

QString searchableText(const GalleryEntry& entry) {
    QStringList texts =
        toQtList(std::array{entry.name, entry.title, entry.group, entry.summary, entry.explanation, entry.avoid});
    for (const SourceFile& source : entry.sources)
        texts << toQt(source.path);
    if (findExperiment(entry.name)) texts << tr("experiment");
    return texts.join(' ');
}

} // namespace

EntryList::EntryList(const Gallery& gallery)
    : gallery_(gallery), search_(new QLineEdit), list_(new QListWidget),
      noMatches_(makePlainLabel(tr("No entry has all those words."))) {
    search_->setPlaceholderText(tr("Search (Ctrl+F)"));
    search_->setAccessibleName(tr("Search the gallery"));
    search_->setClearButtonEnabled(true);
    search_->installEventFilter(this);
    list_->setAccessibleName(tr("Entries"));
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setIconSize({16, 16});
    noMatches_->setMargin(6);
    stackIn(this, Qt::Vertical, {search_, noMatches_, list_}, 2);
    connect(search_, &QLineEdit::textChanged, this, &EntryList::fill);
    connect(list_, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        if (!item || !item->data(positionRole).isValid()) return;
        current_ = &gallery_[item->data(positionRole).toInt()];
        emit selected(*current_);
    });
    fill();
}

void EntryList::beginSearch() {
    search_->setFocus();
    search_->selectAll();
}

/// The arrows go through the matches while the search field keeps the focus.
bool EntryList::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::KeyPress) return false;
    const int key = static_cast<QKeyEvent*>(event)->key();
    return (key == Qt::Key_Up || key == Qt::Key_Down) && QCoreApplication::sendEvent(list_, event);
}

void EntryList::fill() {
    const QStringList words = search_->text().split(' ', Qt::SkipEmptyParts);
    QFont bold = font();
    bold.setBold(true);
    QPixmap blank(16, 16);
    blank.fill(Qt::transparent);
    list_->setCurrentItem(nullptr);
    list_->clear();
    std::string_view group;
    const GalleryEntry* best = nullptr;
    const auto named = [&](const GalleryEntry& entry) { return hasAll(toQt(entry.name + ' ' + entry.title), words); };
    for (const GalleryEntry& entry : gallery_) {
        if (!hasAll(searchableText(entry), words)) continue;
        if (std::exchange(group, entry.group) != entry.group) {
            auto* heading = new QListWidgetItem(toQt(group), list_);
            heading->setFlags(Qt::NoItemFlags);
            heading->setFont(bold);
            heading->setSizeHint({0, fontMetrics().height() + 10});
        }
        const bool measured = findExperiment(entry.name) != nullptr;
        auto* item = new QListWidgetItem(measured ? icon("experiment") : QIcon(blank), toQt(entry.title), list_);
        item->setData(positionRole, static_cast<int>(&entry - gallery_.data()));
        item->setToolTip(plainToolTip(toQt(entry.summary) + (measured ? tr(" It has an experiment.") : QString())));
        if (!best || (named(entry) && !named(*best))) best = &entry;
    }
    noMatches_->setVisible(best == nullptr);
    if (!best) return;
    const std::string& title = (words.isEmpty() && current_ ? current_ : best)->title;
    list_->setCurrentItem(list_->findItems(toQt(title), Qt::MatchExactly).back());
}

} // namespace gridwright
