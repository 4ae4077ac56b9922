// The scenario's game functions: what each is called and takes, and the stand-in that runs where there is no game.
#pragma once

#include "widgets/document/run_view.h"

class QComboBox;
class QLabel;

namespace gridwright {

class PropertySheet;
class ScriptEditor;

class FunctionsDock : public RunView {
    Q_OBJECT

public:
    explicit FunctionsDock(Document& document);

    /// Goes to a place in a stand-in, and tells whether the item is a game function.
    bool showSource(ItemRef item, int line, int column);

    /// Marks where the debugger stands, and tells whether that is in a stand-in.
    bool showStop(const script::ProgramPtr& program, int line);

    QJsonValue sessionState() const;
    void restoreSession(const QJsonValue& state);

protected:
    void refresh() override;

private:
    /// Null if there are none.
    const HostFunction* chosen() const { return findById(definitions().functions, chosen_); }
    bool choose(ItemRef item);
    void followDocument();
    void add();
    void startRenaming();
    Status change(HostFunction edited);

    QComboBox* choices_;
    PropertySheet* sheet_;
    ScriptEditor* editor_;
    QWidget* form_;
    QLabel* hint_; ///< Takes the form's place while there are no functions.
    QList<QAction*> onFunction_;
    Id<HostFunction> chosen_;
    std::optional<HostFunction> declared_; ///< The one in the form, without its source.
    ItemRef stoppedIn_;
    int stoppedLine_ = 0;
};

} // namespace gridwright
