// Opens a 4096 x 4096 zlib .tmx in gridwright-cli and in Tiled, each as a process of its own. The times are the
// child's CPU time. The targets are a tenth of Tiled's time and half of its memory.
#include <gridwright/base/random.h>

#include <QFile>
#include <QFileInfo>
#include <QTemporaryDir>

#include <benchmark/benchmark.h>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace {

constexpr int side = 4096;

/// Three cells in ten hold one of `kinds` tiles, at random, which compresses worse than any real level.
void writeMap(const QString& path, int kinds) {
    gridwright::Random random(1);
    std::vector<std::uint32_t> tiles(std::size_t{side} * side);
    for (std::uint32_t& tile : tiles)
        tile = random.chance(0.3) ? random.between(1, kinds) : 0;
    const QByteArray data = qCompress(reinterpret_cast<const uchar*>(tiles.data()), std::ssize(tiles) * 4, 3).mid(4);
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly)) qFatal("Cannot write %s", qPrintable(path));
    file.write(
        QString(R"(<map version="1.8" orientation="orthogonal" width="%1" height="%1" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="t" tilewidth="8" tileheight="8"><image source="t.png" width="128" height="128"/></tileset>
<layer name="Collision" width="%1" height="%1"><data encoding="base64" compression="zlib">%2</data></layer></map>)")
            .arg(side)
            .arg(QString(data.toBase64()))
            .toUtf8());
}

void measure(benchmark::State& state, std::vector<std::string> command, int expectedStatus) {
    const QTemporaryDir folder;
    const QString map = folder.filePath("a.tmx");
    writeMap(map, static_cast<int>(state.range()));
    std::ranges::replace(command, std::string("MAP"), map.toStdString());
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

void openInGridwright(benchmark::State& state) {
    const QString folder = QFileInfo(QFile::symLinkTarget("/proc/self/exe")).path();
    measure(state, {folder.toStdString() + "/../bin/gridwright-cli", "info", "MAP"}, 0);
}

/// Tiled cannot be asked only to open a map, so it exports to a place where it fails at once.
void openInTiled(benchmark::State& state) {
    measure(state, {"tiled", "--export-map", "tmx", "MAP", "/dev/null/a.tmx"}, 1);
}

void options(benchmark::internal::Benchmark* benchmark) {
    benchmark->ArgName("kinds")->Arg(1)->Arg(200)->Iterations(1)->UseManualTime()->Unit(benchmark::kMillisecond);
}

} // namespace

BENCHMARK(openInGridwright)->Apply(options);
BENCHMARK(openInTiled)->Apply(options);
BENCHMARK_MAIN();
