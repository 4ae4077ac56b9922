import doctest
import importlib.metadata
import shutil
from pathlib import Path

import gridwright as gw


def test_the_examples_give_what_the_manual_shows(root, vault, tmp_path, monkeypatch):
    shutil.copy(vault, tmp_path)
    monkeypatch.chdir(tmp_path)
    page = (root / "docs/python.md").read_text().replace("```", "\n")
    failed, attempted = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(page, {}, "python.md", None, 0))
    assert failed == 0 and attempted > 20


def test_the_installed_wheel_is_what_is_tested(root):
    assert not Path(gw.__file__).is_relative_to(root)
    assert gw.__version__ == importlib.metadata.version("gridwright")
