import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[4]


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def example():
    """The path of an example scenario."""
    return lambda name: ROOT / "resources/scenarios" / f"{name}.gridwright"


@pytest.fixture
def vault():
    """The example game's scenario, which declares functions."""
    return ROOT / "docs/example-game/vault.gridwright"


@pytest.fixture
def cli():
    """Runs the command line, and gives its JSON."""
    def run(*arguments):
        command = [os.environ["GRIDWRIGHT_CLI"], *map(str, arguments), "--json"]
        return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    return run
