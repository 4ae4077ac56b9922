import copy
import pickle

import numpy as np
import pytest

import gridwright as gw

GRID = np.array([[1, 2, 0, 4], [5, 0, 7, 8], [9, 1, 2, 3]])


@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", "u4", "i8", "u8", "f2", "f4", "f8", "g", ">f4", ">i4"])
def test_any_number_type(dtype):
    assert gw.Map(GRID.astype(dtype)).costs().tolist() == GRID.tolist()


@pytest.mark.parametrize("view", [GRID.T, GRID[::-1], GRID[::2, 1::2], np.asfortranarray(GRID), GRID > 0,
                                  np.broadcast_to(GRID[0], (5, 4)), GRID.tolist()])
def test_any_layout(view):
    assert np.array_equal(gw.Map(view).costs(), view)


def test_a_grid_is_y_x_and_a_cell_is_x_y():
    level = gw.Map(GRID)
    assert (level.width, level.height) == (4, 3)
    assert level.cost((3, 0)) == GRID[0, 3]
    level.set_cost((1, 0), 0.1, width=3, height=2)
    assert level.cost((3, 1)) == 0.1
    assert np.array_equal(level.costs() < 1, [[0, 1, 1, 1], [0, 1, 1, 1], [0, 0, 0, 0]])


def test_infinity_and_masked_cells_are_walls_and_the_array_is_left_alone():
    grid = np.array([[1, np.inf, 2]], np.float32)
    assert gw.Map(grid).costs().tolist() == [[1, 0, 2]]
    assert grid[0, 1] == np.inf
    assert gw.Map(np.ma.masked_equal([[1, -1, 2]], -1)).costs().tolist() == [[1, 0, 2]]


@pytest.mark.parametrize("cost", [-1, np.nan, -np.inf, 1001, 0.001, 1e300])
def test_a_bad_cost_is_named_by_its_cell(cost):
    with pytest.raises(gw.ArgumentError, match="2,1"):
        gw.Map([[1, 1, 1], [1, 1, cost]])


@pytest.mark.parametrize("costs, error", [
    ([1, 2], gw.ArgumentError), (np.ones((2, 2, 2)), gw.ArgumentError), (np.ones((0, 3)), gw.ArgumentError),
    (np.ones((1, 20000)), gw.ArgumentError), (np.arange(1, 401).reshape(20, 20), gw.ArgumentError),
    ([["a"]], TypeError), ([[1j]], TypeError), (None, TypeError)])
def test_a_bad_grid(costs, error):
    with pytest.raises(error):
        gw.Map(costs)


def test_a_bad_rule_lists_the_choices():
    with pytest.raises(ValueError, match="'one-corner'"):
        gw.Map(GRID, diagonal="sometimes")


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda level: pickle.loads(pickle.dumps(level))])
def test_a_clone_keeps_edits_and_rules_and_is_apart(clone):
    level = gw.Map(np.ones((3, 3)), diagonal="never", step_cost="enter")
    level.set_cost((2, 2), 5)
    other = clone(level)
    level.set_cost((2, 2), 0)
    assert gw.Pathfinder(other).find((0, 0), (2, 2)).cost == 3 + 5


def test_a_pickle_keeps_hexagons(example):
    level = gw.Map.open(example("hex-tactics"))
    assert "hex" in level.to_scenario()
    assert pickle.loads(pickle.dumps(level)).to_scenario() == level.to_scenario()


def test_a_bad_file_is_named(tmp_path):
    (tmp_path / "broken.gridwright").write_text('{\n"gridwright": ]')
    with pytest.raises(gw.DataError, match=r"broken\.gridwright.*2"):
        gw.Map.open(tmp_path / "broken.gridwright")
    with pytest.raises(FileNotFoundError):
        gw.Map.open(tmp_path / "missing.gridwright")
