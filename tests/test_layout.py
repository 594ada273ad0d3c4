"""What keeps the core easy to find one's way in. import-linter holds its packages to their order."""

import ast
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

CORE = Path(__file__).parents[1] / "core" / "hulldown"
MODULES = sorted(path.relative_to(CORE) for path in CORE.rglob("*.py") if not path.name.startswith("__"))


def test_no_folder_has_over_twenty_modules():
    assert [str(folder) for folder, count in Counter(path.parent for path in MODULES).items() if count > 20] == []


def test_no_folder_is_spelt_as_a_prefix():
    families = Counter(path.parent / path.stem.partition("_")[0] for path in MODULES)
    assert [str(family) for family, count in families.items() if count > 1] == []


def test_no_imports_go_in_a_circle():
    """`hulldown` itself only names the public API, and imports each part when it is first used."""
    graph = grimp.build_graph("hulldown", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules - {"hulldown"}}
    assert len(list(TopologicalSorter(imports).static_order())) >= len(MODULES)


def test_no_text_or_list_is_multiplied_by_a_truth():
    def is_trick(node):
        if not (isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult)):
            return False
        truth = isinstance(node.right, ast.Compare | ast.BoolOp) or ast.unparse(node.right).startswith(
            ("bool(", "not ")
        )
        return truth and (
            isinstance(node.left, ast.List | ast.Tuple | ast.JoinedStr) or ast.unparse(node.left)[0] in "'\""
        )

    trees = {path: ast.parse((CORE / path).read_text(encoding="utf-8")) for path in MODULES}
    assert [f"{path}:{node.lineno}" for path, tree in trees.items() for node in ast.walk(tree) if is_trick(node)] == []
