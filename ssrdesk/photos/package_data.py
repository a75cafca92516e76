from importlib.util import find_spec
from pathlib import Path


def package_folder(name: str) -> Path:
    """Found without importing the package, which is slow."""
    spec = find_spec(name)
    assert spec and spec.submodule_search_locations, f"{name} is not installed"
    return Path(spec.submodule_search_locations[0])
