// Exporting from the window: file names, pictures and animations. Qt's reader, which is not giflib, decodes the GIFs.
#include "support/editor/machines_editor.h"
#include "support/editor/paths_editor.h"
#include "support/editor/world_editor.h"
#include "support/test_main.h"

#include "app/files/disk.h"
#include "app/files/formats.h"
#include "app/files/streamed_files.h"
#include "widgets/kit/gif_writer.h"
#include "widgets/kit/picture_dialog.h"

#include <gridwright/base/random.h>

#include <QBuffer>
#include <QCheckBox>
#include <QDialogButtonBox>
#include <QDir>
#include <QDockWidget>
#include <QImageReader>
#include <QPainter>
#include <QProgressDialog>
#include <QSpinBox>
#include <QSvgRenderer>

namespace exporting_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

constexpr int png = static_cast<int>(PictureSpec::Format::Png);
constexpr int svg = static_cast<int>(PictureSpec::Format::Svg);
constexpr int gif = static_cast<int>(PictureSpec::Format::Gif);
constexpr int frames = static_cast<int>(PictureSpec::Format::Frames);
constexpr const char* exportCommand = "Picture or Animation";

struct Animation {
    explicit Animation(QByteArray bytes) {
        QBuffer buffer(&bytes);
        QImageReader reader(&buffer, "gif");
        loops = reader.loopCount() == -1;
        for (QImage image; reader.read(&image);) {
            images << image.convertToFormat(QImage::Format_RGB32);
            delays << reader.nextImageDelay();
        }
    }

    int milliseconds() const { return std::accumulate(delays.begin(), delays.end(), 0); }

    QImage at(int millisecond) const {
        for (qsizetype i = 0; i < images.size(); ++i) {
            millisecond -= delays[i];
            if (millisecond < 0) return images[i];
        }
        return {};
    }

    QList<QImage> images;
    QList<int> delays;
    bool loops = false;
};

/// Whether every flat area is exact, and every other pixel near.
bool looksLike(const QImage& decoded, const QImage& drawn) {
    if (decoded.size() != drawn.size()) return false;
    for (int y = 1; y < drawn.height(); ++y)
        for (int x = 1; x < drawn.width(); ++x) {
            const QRgb got = decoded.pixel(x, y);
            const QRgb wanted = drawn.pixel(x, y);
            if (got == wanted) continue;
            const int error = std::max({std::abs(qRed(got) - qRed(wanted)), std::abs(qGreen(got) - qGreen(wanted)),
                                        std::abs(qBlue(got) - qBlue(wanted))});
            bool flat = true;
            for (int i = 0; i < 9 && flat; ++i)
                flat = drawn.valid(x + i % 3 - 1, y + i / 3 - 1) && drawn.pixel(x + i % 3 - 1, y + i / 3 - 1) == wanted;
            if (flat || error > 48) return false;
        }
    return true;
}

QImage mainPicture(Editor& editor) {
    return pictureOf(*editor.workspace().centralWidget());
}

/// Picks a view by its title, and a GIF's speed, and then does as `fill`.
Answers::Answer fillFor(const QString& view, const QList<std::pair<QString, int>>& fields, double speed = 10) {
    return [=](QDialog& dialog) {
        auto* views = dialog.findChild<QComboBox*>("View");
        QVERIFY2(views->findText(view) >= 0, qPrintable(view));
        views->setCurrentText(view);
        dialog.findChild<QDoubleSpinBox*>("Speed")->setValue(speed + 1); // So that the next is a choice.
        dialog.findChild<QDoubleSpinBox*>("Speed")->setValue(speed);
        fill(fields)(dialog);
    };
}

void exportWith(Editor& editor, const Answers::Answer& choices, const QString& path) {
    const Answers answers{choices, choose(path)};
    editor.trigger(exportCommand);
}

void typeOver(QDialog& dialog, const QString& field, const QString& text) {
    auto* box = dialog.findChild<QAbstractSpinBox*>(field);
    box->selectAll();
    QTest::keyClicks(box, text);
}

QString textOf(const QDialog& dialog, const QString& label) {
    return dialog.findChild<QLabel*>(label)->text();
}

QStringList filesIn(const QString& folder) {
    return QDir(folder).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
}

/// Shows the step as its colour, but only after a timer and then a Job.
class LaggingView : public QWidget, public Scrubber {
public:
    LaggingView() : timer_(this) {
        job_.setParent(this);
        timer_.setSingleShot(true);
        timer_.callOnTimeout([this] {
            job_.start([this, step = wanted_](Progress&, const Job::Deliver& deliver) {
                QThread::msleep(20);
                deliver([this, step] { shown_ = step; });
            });
        });
    }

    void seek(int step) override {
        wanted_ = step;
        timer_.start(20);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override { QPainter(this).fillRect(rect(), QColor(shown_, 0, 0)); }

private:
    int wanted_ = 0;
    int shown_ = 0;
    QTimer timer_;
    Job job_;
};

} // namespace

class ExportingTest : public QObject {
    Q_OBJECT

private slots:
    void aTiledLevelIsOfferedAsTmxButNeverOverItself() {
        const Home home;
        const std::string level = "<map width='2' height='1' tilewidth='8' tileheight='8'><layer name='Walls'>"
                                  "<data encoding='csv'>1,0</data></layer></map>";
        const QString source = home.put("town.tmx", level);
        PathsEditor editor(home);
        {
            const Answers answers{choose(source)};
            editor.trigger("Open");
        }
        QTRY_COMPARE(editor.rows(), "#.\n");
        const auto checkOffer = [&](QDialog& dialog) {
            const QString offered = dialog.findChild<QLineEdit*>("fileNameEdit")->text();
            choose(source)(dialog);
            QCOMPARE(offered, "town-export.tmx");
        };
        {
            const Answers answers{checkOffer, click("Choose Another Name", "was imported from this file"),
                                  choose(home.path("copy"))};
            editor.trigger("Map");
        }
        QVERIFY(QFile::exists(home.path("copy.tmx")));
        QCOMPARE(*readText(source), level);
        for (const char* other : {"a.ldtk", "a.world", "a.tmj"})
            QVERIFY(isTiledOrLdtkFile(other));
    }

    void anExportGetsItsSuffixAndAsksBeforeReplacing() {
        const Home home;
        PathsEditor editor(home, "S.G\n");
        home.put("map.v2", "someone else's");
        for (const auto& [command, typed, written] :
             {std::tuple{"Trace of the Selected Search", "map.v2", "map.v2.trace.json"},
              {"Trace of the Selected Search", "a.json", "a.trace.json"},
              {"Trace of the Selected Search", "b.trace", "b.trace.json"},
              {"Trace of the Selected Search", "c.trace.json", "c.trace.json"},
              {"Map", "map.v2", "map.v2.map"},
              {"Map", "map.v2.TXT", "map.v2.TXT"},
              {"Save As", "map.v2", "map.v2.gridwright"}}) {
            const Answers answers{choose(home.path(typed))};
            editor.trigger(command);
            QVERIFY2(QFile::exists(home.path(written)), written);
        }
        QCOMPARE(*readText(home.path("map.v2")), "someone else's");

        const QString taken = home.put("map.v2.trace.json", "earlier");
        const Answers answers{choose(home.path("map.v2")),
                              click("Choose Another Name", "map.v2.trace.json already"),
                              choose(home.path("map.v2")),
                              click("Cancel"),
                              choose(home.path("map.v2")),
                              click("Replace"),
                              choose(taken)};
        editor.trigger("Trace of the Selected Search");
        QCOMPARE(*readText(taken), "earlier");
        editor.trigger("Trace of the Selected Search");
        editor.trigger("Import Trace");
        QCOMPARE(editor.results().back().name, "map.v2");
    }

    void aGifOfFewColoursReadsBackExactly() {
        for (int seed = 0; seed < 60; ++seed) {
            Random random(seed);
            const auto anyColour = [&] { return 0xff000000 | static_cast<QRgb>(random.next()); };
            QImage image(random.between(1, 90), random.between(1, 60), QImage::Format_RGB32);
            image.fill(anyColour());
            QBuffer buffer;
            buffer.open(QIODevice::WriteOnly);
            GifWriter writer(buffer, seed % 2 == 0);
            const double seconds = 1.0 / random.between(1, 50);
            QList<QImage> drawn;
            for (int count = random.between(1, 12); count > 0; --count) {
                std::vector<QRgb> colours(random.chance(0.3) ? 254 : random.between(1, 9));
                std::ranges::generate(colours, anyColour);
                for (int dots = random.chance(0.3) ? 0 : random.below(random.chance(0.5) ? 4 : 4000); dots > 0; --dots)
                    image.setPixel(random.below(image.width()), random.below(image.height()),
                                   colours[random.below(static_cast<int>(colours.size()))]);
                drawn << image;
                QVERIFY(writer.add(image, GifWriter::Seconds(seconds)));
            }
            QVERIFY(writer.finish());

            const Animation read(buffer.data());
            QCOMPARE(read.loops, seed % 2 == 0);
            QVERIFY(std::ranges::min(read.delays) >= 20);
            QVERIFY(std::abs(read.milliseconds() - 1000 * seconds * drawn.size()) < 5.01);
            for (int frame = 0; frame < drawn.size(); ++frame)
                QCOMPARE(read.at(static_cast<int>((frame + 0.5) * seconds * 1000)), drawn[frame]);
            drawn.erase(std::unique(drawn.begin(), drawn.end()), drawn.end());
            QCOMPARE(read.images.size(), drawn.size());
        }
    }

    void aGifKeepsSmallFlatAreasAmongThousandsOfShadesAndOutlastsOneDelay() {
        Random random(1);
        QImage image(200, 100, QImage::Format_RGB32);
        for (int i = 0; i < 200 * 100; ++i)
            image.setPixel(i % 200, i / 200, qRgb(random.below(128), random.below(128), random.below(128)));
        for (int area = 0; area < 40; ++area)
            QPainter(&image).fillRect(5 * area, 50, 3, 3, QColor(60 + area, 60, 60));
        QBuffer buffer;
        buffer.open(QIODevice::WriteOnly);
        GifWriter writer(buffer, true);
        QVERIFY(writer.add(image, GifWriter::Seconds(1000)) && writer.finish());
        const Animation read(buffer.data());
        QCOMPARE(read.milliseconds(), 1'000'000);
        QVERIFY(looksLike(read.images.front(), image) && looksLike(read.images.back(), image));
    }

    void returnGivesAShortGifOfTheWholeSearch() {
        const Home home;
        PathsEditor editor(home);
        editor.race().seek(7);
        int stride = 0;
        QString summary;
        {
            const Answers answers{[&](QDialog& dialog) {
                                      stride = dialog.findChild<QSpinBox*>("Stride")->value();
                                      summary = textOf(dialog, "Summary");
                                      QTest::keyClick(&dialog, Qt::Key_Return);
                                  },
                                  choose(home.path("search.v2"))};
            editor.press(Qt::CTRL | Qt::SHIFT | Qt::Key_E);
        }
        QCOMPARE(editor.race().position(), 7);
        QCOMPARE(editor.bannerText(), "Exported search.v2.gif.");
        const QByteArray bytes = *readFile(home.path("search.v2.gif"));
        const Animation read(bytes);
        QVERIFY(read.loops && read.milliseconds() > 3000 && read.milliseconds() < 9000 && bytes.size() < 500'000);
        QVERIFY(read.delays.back() >= 1500 + read.delays.front() - 10);
        QVERIFY2(summary.endsWith(
                     QString(", %1 frames, %2 s").arg(read.images.size()).arg(read.milliseconds() / 1000.0, 0, 'f', 1)),
                 qPrintable(summary));
        QCOMPARE(read.images.size(), (editor.race().length() + stride - 1) / stride + 1);
    }

    void eachFrameOfASearchShowsItsStep() {
        const Home home;
        PathsEditor editor(home);
        const QList<int> steps{3, 10, 17, 24, 26};
        QList<QImage> wanted;
        for (const int step : steps) {
            editor.race().seek(step);
            QTest::qWait(1);
            wanted << mainPicture(editor);
        }
        exportWith(editor, fillFor("Main view", {{"First", 3}, {"Last", 26}, {"Stride", 7}}, 4), home.path("a"));
        const Animation read(*readFile(home.path("a.gif")));
        QCOMPARE(read.delays, (QList<int>{250, 250, 250, 250, 1750}));
        for (int frame = 0; frame < steps.size(); ++frame)
            for (int step = 0; step < steps.size(); ++step)
                QCOMPARE(looksLike(read.images[frame], wanted[step]), frame == step);
    }

    void theExplanationGoesBesideTheMainView() {
        const Home home;
        PathsEditor editor(home);
        editor.race().seek(5);
        QTest::qWait(1);
        const QImage map = mainPicture(editor);
        const QImage words = pictureOf(*editor.workspace().findChild<QDockWidget*>("explanation")->widget());
        editor.race().seek(9);
        exportWith(editor, fillFor("Main view and explanation", {{"Format", frames}, {"First", 4}, {"Last", 5}}),
                   home.path("a"));
        const QImage both(home.path("a-0002.png"));
        QCOMPARE(both.copy(map.rect()), map);
        QCOMPARE(both.copy(words.rect().translated(both.width() - words.width(), 0)), words);
    }

    void framesAreNumberedAndAskBeforeReplacing() {
        const Home home;
        PathsEditor editor(home);
        const QImage atTheEnd = mainPicture(editor);
        QVERIFY(QDir().mkdir(home.path("out")));
        const QString taken = home.put("out/run-0002.png", "earlier");
        const int half = static_cast<int>(editor.race().length() + 1) / 2;
        for (const QString answer : {"Cancel", "Replace All"}) {
            QCOMPARE(*readText(taken), "earlier");
            const Answers answers{fill({{"Format", frames}, {"Stride", half}}), choose(home.path("out/run")),
                                  click(answer, "run-0002.png already")};
            editor.trigger(exportCommand);
        }
        QCOMPARE(filesIn(home.path("out")), (QStringList{"run-0001.png", "run-0002.png", "run-0003.png"}));
        QVERIFY(QImage(home.path("out/run-0001.png")) != QImage(taken));
        QCOMPARE(QImage(home.path("out/run-0003.png")), atTheEnd);
    }

    void aWorldIsRunOnForItsFramesAndPutBack() {
        const Home home;
        WorldEditor editor(home, "traffic");
        editor.runTo(50);
        editor.runTo(20);
        const std::uint64_t hash = editor.run().simulation().hash();
        const QSize size = editor.workspace().centralWidget()->size();
        exportWith(editor, fillFor("Main view", {{"First", 160}, {"Last", 280}, {"Stride", 40}}), home.path("a"));
        editor.settle();
        QCOMPARE(editor.run().simulation().hash(), hash);
        QCOMPARE(editor.run().length(), 50);

        editor.workspace().centralWidget()->setFixedSize(size); // The banner's note has taken some of its room.
        const Animation read(*readFile(home.path("a.gif")));
        QCOMPARE(read.images.size(), 4);
        for (int tick = 160; tick <= 280; tick += 40) {
            editor.runTo(tick);
            const QImage wanted = mainPicture(editor);
            for (int frame = 0; frame < 4; ++frame)
                QCOMPARE(looksLike(read.images[frame], wanted), 160 + 40 * frame == tick);
        }
    }

    void aRunThatIsPausedInAScriptStaysSoAndItsBreakpointStopsNoFrame() {
        const Home home;
        ScheduleEditor editor(home, "\"tasks\": [{\"name\": \"t\", \"delay\": 0.1, \"source\": \"log(1)\\nlog(2)\"}]");
        editor.breakAt({{"task 't'", 2}});
        editor.press(Qt::Key_F5);
        QTRY_VERIFY(editor.run().simulation().pausedInScript() && !editor.run().isPlaying());
        editor.run().act(RunCode{"log(3)"});
        editor.settle();
        const QString position = editor.run().describePosition();
        const QString logged = editor.column("Log", 2);

        exportWith(editor, fillFor("Log", {{"Last", 40}, {"Stride", 20}}), home.path("log"));
        editor.settle();
        QCOMPARE(editor.run().describePosition(), position);
        QCOMPARE(editor.column("Log", 2), logged);
        QCOMPARE(editor.run().frame().pendingInputs.size(), 1U);
        QCOMPARE(Animation(*readFile(home.path("log.gif"))).images.size(), 2); // Empty, and then with all three lines.
        editor.pressAndSettle(Qt::CTRL | Qt::Key_Home);
        editor.press(Qt::Key_F5);
        QTRY_COMPARE(editor.run().describePosition(), position);
    }

    void aRunThatWasPlayingPlaysOn() {
        const Home home;
        WorldEditor editor(home, "traffic");
        editor.press(Qt::Key_F5);
        QTRY_VERIFY(editor.run().position() > 2);
        const Answers answers{[&](QDialog& dialog) {
            QTRY_VERIFY(textOf(dialog, "Summary").contains("frames"));
            QVERIFY(!editor.run().isPlaying());
            QTest::keyClick(&dialog, Qt::Key_Escape);
        }};
        editor.trigger(exportCommand);
        const qint64 length = editor.run().length();
        QTRY_VERIFY(editor.run().isPlaying() && editor.run().length() > length + 2);
    }

    void aChartHasAFrameForEachEvent() {
        const Home home;
        MachinesEditor editor("traffic-light");
        editor.run().setBreakpoints({{editor.run().chart(), {editor.state("Dark").id}}});
        editor.settle();
        editor.run().live().setBreakpoints(&Breakpoints::armed, Breakpoints::Armed::None);
        QList<QImage> wanted{mainPicture(editor)};
        for (int event = 1; event <= 8; ++event) {
            editor.after(Qt::Key_F10);
            wanted << mainPicture(editor);
        }
        editor.run().live().setBreakpoints(&Breakpoints::armed, Breakpoints::Armed::Charts);
        const QString active = editor.active();
        exportWith(editor, fill({{"Format", frames}}), home.path("a"));
        QCOMPARE(editor.active(), active);
        QCOMPARE(editor.bannerText(), "Exported 9 frames, from a-0001.png.");
        for (int event = 0; event <= 8; ++event)
            QCOMPARE(QImage(home.path(QString("a-000%1.png").arg(event + 1))), wanted[event]);
    }

    void theTimingDiagramMovesInEveryFrame() {
        const Home home;
        MachinesEditor editor("traffic-light");
        exportWith(editor, fillFor("Timing", {{"Last", 8}}), home.path("a"));
        QCOMPARE(Animation(*readFile(home.path("a.gif"))).images.size(), 9);
    }

    void aViewThatLagsIsWaitedFor() {
        const Home home;
        LaggingView view;
        view.resize(20, 20);
        const PictureSpec spec{{&view}, PictureSpec::Format::Gif, {20, 20}, 1, 4};
        QVERIFY(*writePicture(&view, spec, view, home.path("a.gif"), writeFiles));
        QList<int> shown;
        for (const QImage& image : Animation(*readFile(home.path("a.gif"))).images)
            shown << qRed(image.pixel(5, 5));
        QCOMPARE(shown, (QList<int>{1, 2, 3, 4}));
    }

    void everyViewOfEveryWorkspaceHasAPreviewAndTheDocksGoBack() {
        const Home home;
        WorldEditor editor(home, "guards");
        for (const Qt::Key key : {Qt::Key_1, Qt::Key_2, Qt::Key_3, Qt::Key_4, Qt::Key_5}) {
            editor.pressAndSettle(Qt::CTRL | key);
            const auto inSight = [&] {
                QList<QRect> areas;
                for (const QDockWidget* dock : editor.workspace().docks())
                    areas << (dock->visibleRegion().isEmpty() ? QRect() : dock->geometry());
                return areas;
            };
            const QList<QRect> before = inSight();
            const Answers answers{[&](QDialog& dialog) {
                auto* views = dialog.findChild<QComboBox*>("View");
                auto* preview = dialog.findChild<QLabel*>("Preview");
                QVERIFY(views->count() >= editor.workspace().docks().size() + 2);
                dialog.findChild<QComboBox*>("Format")->setCurrentIndex(png);
                for (int view = 1; view < views->count(); ++view) {
                    preview->clear();
                    QTest::keyClick(views, Qt::Key_Down);
                    QTRY_VERIFY2(!preview->pixmap().isNull(), qPrintable(views->currentText()));
                    for (const QWidget* part : static_cast<PictureDialog&>(dialog).spec().parts)
                        QVERIFY2(part->isVisible() && editor.rect().contains(part->mapTo(&editor, QPoint())),
                                 qPrintable(views->currentText()));
                }
                dialog.reject();
            }};
            editor.trigger(exportCommand);
            editor.settle();
            QCOMPARE(inSight(), before);
        }
    }

    void aLargerPictureIsDrawnAnewAndASlideGetsMargins() {
        const Home home;
        PathsEditor editor(home);
        exportWith(editor, fillFor("Main view", {{"Format", png}}), home.path("first")); // Its note takes room.
        QWidget& workspace = editor.workspace();
        QTest::qWait(1);
        const QImage sharp = pictureOf(*editor.workspace().centralWidget(), 2);
        const QRect place = editor.workspace().centralWidget()->geometry();
        exportWith(editor, fillFor("Whole workspace", {{"Size", 1}}), home.path("whole"));
        const QImage whole(home.path("whole.png"));
        QCOMPARE(whole.size(), workspace.size() * 2);
        QImage middle = whole.copy(QRect(place.topLeft() * 2, place.size() * 2));
        middle.setDevicePixelRatio(2);
        QCOMPARE(middle, sharp);

        exportWith(
            editor,
            [](QDialog& dialog) {
                QTest::keyClick(dialog.findChild<QCheckBox*>("Proportions"), Qt::Key_Space);
                fill({{"Size", 5}})(dialog);
            },
            home.path("half"));
        const QImage half(home.path("half.png"));
        QCOMPARE(half.size(), QSize(960, 1080));
        for (const int y : {10, 1070})
            QCOMPARE(half.pixelColor(480, y), workspace.palette().window().color());
    }

    void anSvgHasTextAndTheChosenSize() {
        const Home home;
        PathsEditor editor(home);
        exportWith(editor, fillFor("Frontier", {{"Format", svg}, {"Width", 700}}), home.path("plot"));
        QVERIFY(readFile(home.path("plot.svg"))->contains("stack or open"));
        QCOMPARE(QSvgRenderer(home.path("plot.svg")).viewBox().width(), 700);

        const QImage wanted = mainPicture(editor);
        const QPoint start = editor.view()->mapTo(editor.workspace().centralWidget(), editor.at({0, 0}));
        exportWith(editor, fillFor("Main view", {{"Size", 1}}), home.path("map"));
        QImage drawn(wanted.size() * 2, QImage::Format_RGB32);
        QPainter painter(&drawn);
        QSvgRenderer(home.path("map.svg")).render(&painter);
        QCOMPARE(drawn.pixel(start * 2), wanted.pixel(start));
    }

    void limitsAreRefusedAndChoicesRemembered() {
        const Home home;
        WorldEditor editor(home, "traffic");
        const double aspect =
            1.0 * editor.workspace().centralWidget()->width() / editor.workspace().centralWidget()->height();
        const auto refuses = [](QDialog& dialog, const QString& says) {
            return !dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok)->isEnabled() &&
                   textOf(dialog, "Problem").contains(says);
        };
        exportWith(
            editor,
            [&](QDialog& dialog) {
                typeOver(dialog, "Width", "4097");
                QVERIFY(refuses(dialog, "from 16 to 4096 pixels"));
                typeOver(dialog, "Width", "300");
                QCOMPARE(dialog.findChild<QSpinBox*>("Height")->value(), qRound(300 / aspect));
                typeOver(dialog, "Stride", "2");
                typeOver(dialog, "Last", "20000");
                QVERIFY(refuses(dialog, "10001 frames, and the limit is 9999"));
                typeOver(dialog, "Last", "0");
                QVERIFY(refuses(dialog, "must end after it begins"));
                typeOver(dialog, "Last", "6");
                QTest::keyClick(dialog.findChild<QCheckBox*>("Loop"), Qt::Key_Space);
                QTest::keyClick(&dialog, Qt::Key_Return);
            },
            home.path("a"));
        editor.settle();
        exportWith(editor, fill({}), home.path("b"));
        for (const char* name : {"a.gif", "b.gif"}) {
            const Animation read(*readFile(home.path(name)));
            QVERIFY(!read.loops && read.images.front().width() == 300);
            QCOMPARE(read.milliseconds(), 4 * 50 + 1500); // The speed stopped following when the stride was typed.
        }
    }

    void cancelLeavesOlderFilesWhole() {
        const Home home;
        WorldEditor editor(home, "traffic");
        QVERIFY(QDir().mkdir(home.path("out")));
        QTimer canceller;
        canceller.callOnTimeout([&] {
            auto* progress = editor.findChild<QProgressDialog*>();
            if (progress && progress->value() > 2)
                QTest::mouseClick(progress->findChild<QPushButton*>(), Qt::LeftButton);
        });
        canceller.start(5);
        for (const auto& [format, older, replace] :
             {std::tuple{gif, "a.gif", "Replace"}, {frames, "a-0001.png", "Replace All"}}) {
            const QString path = home.put(QString("out/") + older, "older");
            const Answers answers{fill({{"Format", format}, {"Last", 5000}, {"Stride", 1}}), choose(home.path("out/a")),
                                  click(replace)};
            editor.trigger(exportCommand);
            editor.settle();
            QCOMPARE(*readText(path), "older");
            QCOMPARE(editor.run().length(), 0);
        }
        QCOMPARE(filesIn(home.path("out")), (QStringList{"a-0001.png", "a.gif"}));
    }

    void aFailureNamesTheFileAndReplacesNone() {
        const Home home;
        PathsEditor editor(home);
        QVERIFY(QDir().mkpath(home.path("out/a-0003.png")));
        const QString older = home.put("out/a-0001.png", "older");
        const Answers answers{fill({{"Format", frames}, {"Last", 3}}), choose(home.path("out/a")),
                              click("Replace All")};
        editor.trigger(exportCommand);
        QVERIFY2(editor.bannerText().contains("a-0003.png: cannot write it"), qPrintable(editor.bannerText()));
        QCOMPARE(*readText(older), "older");
        QCOMPARE(filesIn(home.path("out")), (QStringList{"a-0001.png", "a-0003.png"}));
    }
};

GRIDWRIGHT_TEST("exporting_test", ExportingTest)

} // namespace exporting_test

#include "exporting_test.moc"
