"""Both `neat` packages work, wherever neat-python is. A stand-in has its shape."""

import subprocess
import sys

import pytest

PLACES = {
    "before ours": "sys.path.insert(0, THEIRS)",
    "after ours": "sys.path.append(THEIRS)",
    "imported first": "sys.path.append(THEIRS); import neat",
    "behind the finder of an editable install": """
from importlib.machinery import PathFinder
class Editable:
    def find_spec(name, path, target=None):
        return PathFinder.find_spec(name, [THEIRS]) if name == "neat" else None
sys.meta_path.append(Editable)
""",
}


@pytest.mark.parametrize("place", PLACES)
def test_both_packages_import(place, tmp_path, pytestconfig):
    (tmp_path / "neat").mkdir()
    (tmp_path / "neat" / "__init__.py").write_text("from neat.config import Config")
    (tmp_path / "neat" / "config.py").write_text("Config = 'theirs'")
    program = f"""
import sys
THEIRS = {str(tmp_path)!r}
{PLACES[place]}
import players, neat.evolution
print(neat.Config, neat.evolution.__name__)
"""
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=pytestconfig.rootpath)
    assert printed.split() == [b"theirs", b"neat.evolution"]
