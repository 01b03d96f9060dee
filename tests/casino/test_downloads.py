from casino import imports
from tests.support.deals import WINS


def test_an_export_counts_what_is_on_the_table(floor):
    floor.deal(WINS)
    assert floor(lambda tx: list(imports.export(tx, floor.guild))) == [(1, 50_000, "p1")]
