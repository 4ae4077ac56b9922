// Lets the user choose what a level's cells and objects become, beside a live picture of the result.
#pragma once

#include "widgets/kit/job.h"
#include "widgets/map/view/art_pictures.h"

#include <gridwright/io/levels/mapping.h>

#include <QDialog>

class QLabel;
class QPlainTextEdit;
class QPushButton;
class QTabWidget;

namespace gridwright {

class ImportPreview;
class ObjectsPage;
class TerrainPage;
struct TrialImport;

class ImportDialog : public QDialog {
    Q_OBJECT

public:
    using Level = levels::Level;
    using ReadLevel = std::function<Result<Level>(const QString& path, const std::string& name)>;

    /// Starts from as much of `mapping` as fits the level. `readLevel` is for when the user chooses another, and
    /// `readPicture` for the art. `agentTypes` are those of the scenario that the level is for.
    ImportDialog(QWidget* parent, std::shared_ptr<const Level> level, Mapping mapping, Terrains terrains,
                 ReadLevel readLevel, ReadPictureFile readPicture, const std::vector<AgentType>& agentTypes);
    ~ImportDialog() override;

    /// The user may have chosen another of the file's levels.
    const std::shared_ptr<const Level>& level() const { return level_; }
    Mapping mapping() const;

    /// Starts on the objects, and says that the level no longer has these classes.
    void showGoneClasses(const std::vector<std::string>& names);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QWidget* buildOptions();
    QWidget* buildLevelChoice();
    bool chooseLevel(const std::string& name);
    void showLevel(const std::vector<MappingRule>& rules);

    void startTrial();
    void showTrial(TrialImport& trial);
    void showFailure(const Error& error);
    void highlightSelection();

    std::shared_ptr<const Level> level_;
    Mapping options_; ///< All but the rules for cells and objects, which the pages have.
    Terrains terrains_;
    ReadLevel readLevel_;
    std::optional<int> side_; ///< The last trial's. None until there is one of this level.
    QTabWidget* pages_;
    TerrainPage* terrainPage_;
    ObjectsPage* objectsPage_;
    ImportPreview* preview_;
    QLabel* summary_;
    QPlainTextEdit* notes_;
    QPushButton* import_;
    Job trialJob_;
    Job maskJob_;
};

} // namespace gridwright
