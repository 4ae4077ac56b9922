import heapq
import itertools
import math
import pickle

import numpy as np
import pytest

import gridwright as gw

# How many of the two cells beside a diagonal step must be free.
FREE_CORNERS = {"never": 3, "no-corner-cutting": 2, "one-corner": 1, "always": 0}


def step(grid, a, b, diagonal, step_cost):
    (ax, ay), (bx, by) = a, b
    if not (0 <= bx < grid.shape[1] and 0 <= by < grid.shape[0] and grid[by, bx]):
        return math.inf
    if max(abs(ax - bx), abs(ay - by)) != 1:
        return math.inf
    if ax != bx and ay != by and np.count_nonzero([grid[ay, bx], grid[by, ax]]) < FREE_CORNERS[diagonal]:
        return math.inf
    return math.dist(a, b) * (grid[by, bx] if step_cost == "enter" else (grid[ay, ax] + grid[by, bx]) / 2)


def dijkstra(grid, start, *rules):
    settled, queue = {}, [(0, start)]
    while queue:
        cost, (x, y) = heapq.heappop(queue)
        if (x, y) not in settled and cost < math.inf:
            settled[x, y] = cost
            for to in itertools.product((x - 1, x, x + 1), (y - 1, y, y + 1)):
                heapq.heappush(queue, (cost + step(grid, (x, y), to, *rules), to))
    return settled


def random_grid(costs):
    grid = np.random.default_rng(7).choice(costs, (13, 21))
    grid[4:7, 9:12] = 1
    return grid


@pytest.mark.parametrize("algorithm", ["auto", "astar", "dijkstra"])
@pytest.mark.parametrize("rules", list(itertools.product(FREE_CORNERS, ["mean", "enter"])), ids=str)
@pytest.mark.parametrize("costs", [[0, 1, 1], [0, 0, 0.5, 1, 3, 8]], ids=str)
def test_paths_are_legal_and_as_cheap_as_dijkstras(algorithm, rules, costs):
    grid, start = random_grid(costs), (10, 5)
    best = dijkstra(grid, start, *rules)
    finder = gw.Pathfinder(gw.Map(grid, diagonal=rules[0], step_cost=rules[1]), algorithm)
    for goal in itertools.product(range(21), range(13)):
        path = finder.find(start, goal)
        cells = list(map(tuple, path.cells.tolist()))
        assert path.cost == pytest.approx(best.get(goal, math.inf), rel=1e-4)
        assert bool(path) == path.found == (goal in best) == (not path.reason)
        if path:
            assert (cells[0], cells[-1]) == (start, goal)
            assert sum(step(grid, a, b, *rules) for a, b in itertools.pairwise(cells)) == pytest.approx(best[goal])
        else:
            assert path.cells.shape == (0, 2)


@pytest.mark.parametrize("threads", [1, 2, 5])
@pytest.mark.parametrize("options", [{}, {"partial": True}, {"waypoints": True}], ids=str)
def test_a_batch_gives_what_single_queries_do(threads, options):
    finder = gw.Pathfinder(gw.Map(random_grid([0, 1, 3])), "astar")
    queries = np.random.default_rng(3).integers(0, [21, 13, 21, 13], (501, 4))
    paths = finder.find_many(queries[:, :2], queries[:, 2:], threads=threads, **options)
    singles = [finder.find(query[:2], query[2:], **options) for query in queries]
    assert 0 < paths.found.sum() < len(paths) == 501
    assert paths.costs.tolist() == [path.cost for path in singles]
    assert paths.found.tolist() == [path.found for path in singles]
    assert [cells.tolist() for cells in paths] == [path.cells.tolist() for path in singles]
    assert np.array_equal(paths[-1], singles[-1].cells)


@pytest.mark.parametrize("threads", [1, 3])
def test_costs_from_one_cell_to_many(threads):
    grid = random_grid([0, 1, 1, 1])
    best = dijkstra(grid, (10, 5), "no-corner-cutting", "mean")
    finder = gw.Pathfinder(gw.Map(grid))
    finder.prepare()
    paths = finder.find_many((10, 5), np.asfortranarray(list(best)), cells=False, threads=threads)
    assert paths.costs == pytest.approx(list(best.values()), rel=1e-4)
    assert len(paths.cells) == 0


def test_an_empty_batch():
    paths = gw.Pathfinder(gw.Map([[1]])).find_many([], [], threads=2)
    assert len(paths) == 0 and list(paths) == [] and paths.cells.shape == (0, 2)


def test_an_edit_reaches_a_pathfinder_and_a_partial_path_stops_at_it():
    finder = gw.Pathfinder(gw.Map(np.ones((1, 6))))
    before = finder.find((0, 0), (5, 0))
    finder.map.set_cost((3, 0), math.inf)
    after = finder.find((0, 0), (5, 0), partial=True)
    assert not after and after.cost == 2 and after.cells.tolist() == [[0, 0], [1, 0], [2, 0]]
    assert before.cells[:, 0].tolist() == [0, 1, 2, 3, 4, 5]


def test_a_cell_off_the_map_has_no_path():
    path = gw.Pathfinder(gw.Map([[1]])).find((0, 0), (-1, 7))
    assert not path and path.cost == math.inf and "map" in path.reason


@pytest.mark.parametrize("cell, error", [((0.5, 0), TypeError), ((0, 0, 0), TypeError), (0, TypeError),
                                         ("ab", TypeError), ((2**32, 0), gw.ArgumentError)])
def test_a_bad_cell(cell, error):
    with pytest.raises(error):
        gw.Pathfinder(gw.Map([[1]])).find((0, 0), cell)


@pytest.mark.parametrize("goals, options, error", [
    ([[0.5, 0]], {}, TypeError), ([[0, 0, 0]], {}, gw.ArgumentError), ([[2**32, 0]], {}, gw.ArgumentError),
    ([[0, 0]] * 3, {}, gw.ArgumentError), ([[0, 0]], {"threads": 0}, gw.ArgumentError)])
def test_a_bad_batch(goals, options, error):
    with pytest.raises(error):
        gw.Pathfinder(gw.Map([[1]])).find_many([[0, 0]] * 2, goals, **options)


def test_a_misspelt_algorithm():
    with pytest.raises(gw.ArgumentError, match="astar"):
        gw.Pathfinder(gw.Map([[1]]), "astra")


def test_a_pathfinder_and_its_answers_pickle():
    finder = pickle.loads(pickle.dumps(gw.Pathfinder(gw.Map([[1, 3]]), "dijkstra")))
    assert finder.algorithm == "dijkstra"
    assert pickle.loads(pickle.dumps(finder.find((0, 0), (1, 0)))).cost == 2
    assert pickle.loads(pickle.dumps(finder.find_many((0, 0), (1, 0))))[0].tolist() == [[0, 0], [1, 0]]
