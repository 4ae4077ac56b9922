#include "widgets/patterns/gallery_views.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/text.h"
#include "widgets/kit/text_zoom.h"
#include "widgets/kit/theme.h"

#include <QCoreApplication>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>

namespace gridwright {
namespace {

constexpr int positionRole = Qt::UserRole;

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
    noMatches_->setMargin(6);
    stackIn(this, Qt::Vertical, {search_, noMatches_, list_}, 2);
    connect(search_, &QLineEdit::textChanged, this,
            [this](const QString& query) { fill(query.isEmpty() ? current_ : nullptr); });
    connect(list_, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        if (!item || !item->data(positionRole).isValid()) return;
        current_ = &gallery_[item->data(positionRole).toInt()];
        emit selected(*current_);
    });
    followFont(this, [this] { fill(current_); });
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

void EntryList::fill(const GalleryEntry* preferred) {
    const std::vector<const GalleryEntry*> matches = searchGallery(gallery_, search_->text().toStdString());
    const bool grouped = search_->text().trimmed().isEmpty();
    const int line = fontMetrics().height();
    QFont bold = font();
    bold.setBold(true);
    QPixmap blank(line, line);
    blank.fill(Qt::transparent);
    list_->setIconSize(blank.size());
    list_->setCurrentItem(nullptr);
    list_->clear();
    std::string_view group;
    QListWidgetItem* chosen = nullptr;
    for (const GalleryEntry* entry : matches) {
        if (grouped && std::exchange(group, entry->group) != entry->group) {
            auto* heading = new QListWidgetItem(toQt(group), list_);
            heading->setFlags(Qt::NoItemFlags);
            heading->setFont(bold);
            heading->setSizeHint({0, line * 5 / 3});
        }
        const bool measured = findExperiment(entry->name) != nullptr;
        auto* item = new QListWidgetItem(measured ? icon("experiment") : QIcon(blank), toQt(entry->title), list_);
        item->setData(positionRole, static_cast<int>(entry - gallery_.data()));
        item->setToolTip(plainToolTip(toQt(entry->summary) + (measured ? tr(" It has an experiment.") : QString())));
        if (!chosen || entry == preferred) chosen = item;
    }
    noMatches_->setVisible(matches.empty());
    list_->setCurrentItem(chosen);
}

} // namespace gridwright
