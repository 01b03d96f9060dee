import doctest
from pathlib import Path

import pytest


@pytest.mark.parametrize("name", ["architecture", "python"])
def test_the_examples_in_the_docs(name):
    page = Path(__file__).parents[2] / f"docs/{name}.md"
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert result.failed == 0
    assert result.attempted > 3
