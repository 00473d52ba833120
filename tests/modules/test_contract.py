import pytest

from screen.config.spec import built_in, locate, read_spec
from screen.registry import MODULES
from screen.testing import check_module

PLACED = [
    (pipeline, module)
    for pipeline in built_in()
    for node in read_spec(locate(pipeline)).nodes.values()
    for module in (node.module, *node.variants)
]


@pytest.mark.parametrize(("pipeline", "module"), PLACED)
def test_contract(pipeline, module):
    check_module(module, pipeline)


def test_every_built_in_module_is_in_a_pipeline():
    ours = {name for name, module in MODULES.items() if module.__module__.startswith("screen_modules")}
    assert ours == {module for _, module in PLACED}
