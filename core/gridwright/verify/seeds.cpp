#include <gridwright/verify/seeds.h>

#include <gridwright/base/text.h>
#include <gridwright/scenario/schedule.h>

#include <future>
#include <thread>

namespace gridwright {

Result<Seeds> parseSeeds(std::string_view text) {
    const std::size_t dots = text.find("..");
    const auto first = parseNumber<std::uint64_t>(trimmed(text.substr(0, dots)));
    const auto last =
        dots == std::string_view::npos ? first : parseNumber<std::uint64_t>(trimmed(text.substr(dots + 2)));
    if (!first || !last || *first > *last || *last > maxSeed)
        return Error{concat('\'', text, "' is not a range of seeds such as 1..200, from 0 to ", maxSeed)};
    if (*last - *first >= maxRuns) return Error{concat("there can be at most ", maxRuns, " seeds")};
    return Seeds{*first, *last};
}

void runInParallel(std::size_t count, int jobs, Progress& progress,
                   const std::function<std::function<void(std::size_t)>()>& makeWorker) {
    std::atomic<std::size_t> next = 0;
    std::atomic<std::size_t> done = 0;
    const auto work = [&] {
        const auto worker = makeWorker();
        for (std::size_t number = 0; !progress.cancelled() && (number = next++) < count;) {
            worker(number);
            progress.report(static_cast<double>(++done), static_cast<double>(count));
        }
    };
    const std::size_t threads = std::min<std::size_t>(jobs > 0 ? jobs : std::thread::hardware_concurrency(), count);
    std::vector<std::future<void>> others;
    while (others.size() + 1 < threads)
        others.push_back(std::async(std::launch::async, work));
    work();
    for (std::future<void>& other : others)
        other.get();
}

} // namespace gridwright
