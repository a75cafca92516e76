"""No import runs in a circle, those inside functions and those for type checking included."""

import ast
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "ssrdesk"


def import_graph(package):
    paths = {
        ".".join(path.relative_to(package.parent).with_suffix("").parts).removesuffix(".__init__"): path
        for path in package.rglob("*.py")
    }
    graph = {module: set() for module in paths}
    for module, path in paths.items():
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                graph[module] |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{module} has a relative import"
                names = (f"{node.module}.{alias.name}" for alias in node.names)
                graph[module] |= {name if name in paths else node.module for name in names}
    return graph


def a_circle(graph):
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return error.args[1]
    return []


def test_no_import_runs_in_a_circle():
    graph = import_graph(PACKAGE)
    assert "ssrdesk.store.store" in graph["ssrdesk.library"]
    assert a_circle(graph) == []


def test_a_circle_through_a_function_and_a_type_is_seen(tmp_path):
    (package := tmp_path / "toy").mkdir()
    (package / "a.py").write_text("def late():\n    from toy import b")
    (package / "b.py").write_text("if TYPE_CHECKING:\n    from toy.a import late")
    assert set(a_circle(import_graph(package))) == {"toy.a", "toy.b"}
