// Opens a 4096 x 4096 zlib .tmx in gridwright-cli, in the window up to its first frame with art, and in Tiled, each as
// a process of its own. The times are the child's CPU time. The targets are a tenth of Tiled's time, and less memory.
#include "large_tmx.h"

#include <QFile>
#include <QFileInfo>
#include <QTemporaryDir>

#include <benchmark/benchmark.h>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace {

void timeChild(benchmark::State& state, std::vector<std::string> command, int expectedStatus) {
    std::vector<char*> arguments(command.size() + 1);
    std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
    qputenv("QT_QPA_PLATFORM", "offscreen");
    while (state.KeepRunning()) {
        const pid_t child = fork();
        if (child == 0) {
            for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
                dup2(open("/dev/null", O_WRONLY), stream);
            execvp(arguments[0], arguments.data());
            _exit(127);
        }
        int status = 0;
        rusage usage{};
        wait4(child, &status, 0, &usage);
        if (!WIFEXITED(status) || WEXITSTATUS(status) != expectedStatus) state.SkipWithError("it did not run");
        const auto seconds = [](timeval time) { return time.tv_sec + time.tv_usec / 1e6; };
        state.SetIterationTime(seconds(usage.ru_utime) + seconds(usage.ru_stime));
        state.counters["peak_MiB"] = usage.ru_maxrss / 1024.0;
    }
}

void measure(benchmark::State& state, std::vector<std::string> command, int expectedStatus) {
    const QTemporaryDir folder;
    const QString map = gridwright::testing::writeLargeTmx(folder.path(), static_cast<int>(state.range(0)),
                                                           static_cast<int>(state.range(1)));
    std::ranges::replace(command, std::string("MAP"), map.toStdString());
    timeChild(state, std::move(command), expectedStatus);
}

std::string ownFolder() {
    return QFileInfo(QFile::symLinkTarget("/proc/self/exe")).path().toStdString();
}

void openInGridwright(benchmark::State& state) {
    measure(state, {ownFolder() + "/../bin/gridwright-cli", "info", "MAP"}, 0);
}

void openInWindow(benchmark::State& state) {
    measure(state, {ownFolder() + "/art_bench", "open", "MAP"}, 0);
}

/// Tiled cannot be asked only to open a map, so it exports to a place where it fails at once.
void openInTiled(benchmark::State& state) {
    measure(state, {"tiled", "--export-map", "tmx", "MAP", "/dev/null/a.tmx"}, 1);
}

/// Each object has a name and a value of its own, which is the most work. The target is linear time.
void openManyObjects(benchmark::State& state) {
    const QTemporaryDir folder;
    QFile map(folder.filePath("objects.tmx"));
    map.open(QFile::WriteOnly);
    map.write("<map width='1024' height='1024' tilewidth='16' tileheight='16'><objectgroup name='Collision'>");
    for (int i = 0; i < state.range(0); ++i)
        map.write(QString("<object id='%1' name='wall %1' x='%2' y='%3' width='32' height='16'><properties>"
                          "<property name='health' value='%1'/></properties></object>")
                      .arg(i + 1)
                      .arg(i % 256 * 64)
                      .arg(i / 256 * 64)
                      .toUtf8());
    map.write("</objectgroup></map>");
    map.close();
    timeChild(state, {ownFolder() + "/../bin/gridwright-cli", "info", map.fileName().toStdString()}, 0);
}

void options(benchmark::internal::Benchmark* benchmark) {
    benchmark->ArgNames({"kinds", "layers"})->Args({1, 1})->Args({200, 1})->Args({200, 2});
    benchmark->Iterations(1)->UseManualTime()->Unit(benchmark::kMillisecond);
}

} // namespace

BENCHMARK(openInGridwright)->Apply(options);
BENCHMARK(openInWindow)->Apply(options);
BENCHMARK(openInTiled)->Apply(options);
BENCHMARK(openManyObjects)->Arg(12'500)->Arg(50'000)->Iterations(1)->UseManualTime()->Unit(benchmark::kMillisecond);
BENCHMARK_MAIN();
