"""No module imports itself by way of others. Imports inside functions and under TYPE_CHECKING count too."""

from graphlib import CycleError, TopologicalSorter

import grimp
import pytest


def circle_in(package):
    """The modules of one circle of imports; empty if there is none."""
    graph = grimp.build_graph(package, cache_dir=None)
    try:
        TopologicalSorter({each: graph.find_modules_directly_imported_by(each) for each in graph.modules}).prepare()
    except CycleError as error:
        return error.args[1][::-1]
    return []


def test_no_module_is_in_a_circle():
    assert circle_in("game") == []


@pytest.mark.parametrize("hidden_in", ["def later():", "from typing import TYPE_CHECKING\nif TYPE_CHECKING:"])
def test_a_hidden_import_is_seen(tmp_path, monkeypatch, hidden_in):
    (tmp_path / "circular").mkdir()
    for name, text in {"__init__": "", "a": "import circular.b", "b": f"{hidden_in}\n    import circular.a"}.items():
        (tmp_path / "circular" / f"{name}.py").write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    assert set(circle_in("circular")) == {"circular.a", "circular.b"}
