// The movement rules, with a picture of what each diagonal rule allows.
#pragma once

#include "widgets/document/document.h"

#include <QWidget>

class QButtonGroup;
class QComboBox;

namespace gridwright {

class RulesDock : public QWidget {
    Q_OBJECT

public:
    explicit RulesDock(Document& document);

    /// One for each other tool whose rules can be taken over.
    const QList<QAction*>& presets() const { return presets_; }

private:
    void refresh();

    Document& document_;
    QButtonGroup* diagonals_;
    QComboBox* stepCost_;
    QList<QAction*> presets_;
};

} // namespace gridwright
