#include "widgets/schedule/messages/message_docks.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/table_model.h"
#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"

#include <QComboBox>
#include <QLineEdit>

namespace gridwright {
namespace {

using namespace std::chrono_literals;

enum class Shown : std::uint8_t { All, Output, Messages, Errors };

QString textOf(const LogEntry& entry, const History& history) {
    if (entry.kind == LogKind::Error) {
        const auto count = history.countOf(entry);
        return (count == 1 ? QString() : tr("(%1 times) ").arg(count)) + toQt(entry.describe());
    }
    if (entry.kind == LogKind::Log) return toQt(entry.text);
    if (entry.kind == LogKind::World) return QString("%1 ← %2").arg(toQt(entry.subject), toQt(entry.text));
    const QStringList verbs{{}, tr("posted"), tr("queued"), tr("cached")};
    return QString("%1 “%2” %3")
        .arg(verbs.value(static_cast<int>(entry.kind)), toQt(entry.subject), toQt(entry.text))
        .trimmed();
}

} // namespace

MessageLog::MessageLog(Document& document) : RunView(document, 100ms), filter_(new QLineEdit), kinds_(new QComboBox) {
    table_ = makeTable(
        tr("Log"), [this] { return rows_.size(); },
        {{tr("Tick"), {}, [this](int row) { return qint64{rows_[row]->tick}; }, 0},
         {tr("Time"), tr("In unscaled seconds"), [this](int row) { return toSeconds(rows_[row]->time); }, 2},
         {tr("Entry"), tr("Click an error to go to its line"),
          [this](int row) { return textOf(*rows_[row], shown().history()); }}},
        {}, 2);
    table_->setRowData(Qt::ForegroundRole, [this](int row) {
        const LogKind kind = rows_[row]->kind;
        return kind == LogKind::Log ? QVariant() : kind == LogKind::Error ? problemColour() : palette().link().color();
    });
    wrapColumn(*table_, 2);
    describeField(filter_, tr("Filter"), tr("Show only the entries that contain this text"));
    describeField(kinds_, tr("Kinds"), tr("Show only entries of this kind"));
    filter_->setPlaceholderText(tr("Filter"));
    filter_->setClearButtonEnabled(true);
    kinds_->addItems({tr("All"), tr("Output"), tr("Messages"), tr("Errors")});
    stackIn(this, Qt::Vertical, {table_, stacked(Qt::Horizontal, {filter_, kinds_})});

    connect(filter_, &QLineEdit::textChanged, this, &MessageLog::refreshSoon);
    connect(kinds_, &QComboBox::currentIndexChanged, this, &MessageLog::refreshSoon);
    connect(&document, &Document::replaced, this, [this] {
        filter_->clear();
        kinds_->setCurrentIndex(0);
        table_->followLastRow();
    });
    onRowChosen(*table_, [this](int row) {
        const LogEntry entry = *rows_[row];
        if (entry.kind == LogKind::Error) emit placeChosen(entry.diagnostic());
    });
    table_->followLastRow();
}

bool MessageLog::passes(const LogEntry& entry, const QString& filter) const {
    const Shown kind = entry.kind == LogKind::Log     ? Shown::Output
                       : entry.kind == LogKind::Error ? Shown::Errors
                                                      : Shown::Messages;
    const auto wanted = static_cast<Shown>(kinds_->currentIndex());
    return (wanted == Shown::All || wanted == kind) &&
           (filter.isEmpty() || textOf(entry, shown().history()).contains(filter, Qt::CaseInsensitive));
}

void MessageLog::refresh() {
    rows_.clear();
    const auto list = [this, filter = filter_->text()](const auto& entries) {
        for (std::size_t i = 0; i < entries.size(); ++i)
            if (passes(entries[i], filter)) rows_.push_back(&entries[i]);
    };
    const History& history = shown().history();
    if (static_cast<Shown>(kinds_->currentIndex()) == Shown::Errors)
        list(history.errors);
    else
        list(history.log);
    table_->setHint(history.log.empty() ? tr("What scripts log, messages and errors appear here.")
                                        : tr("No entry matches."));
    refreshTables();
}

} // namespace gridwright
