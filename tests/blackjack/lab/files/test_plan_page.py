import pytest
from matplotlib.figure import Figure

from blackjack.lab import plan


@pytest.fixture
def page(tmp_path, monkeypatch):
    """Returns the texts on the page of a plan with these index plays, in the order written."""
    texts = []

    def read(figure, *_, **__):
        texts.extend(text.get_text() for text in figure.axes[0].texts)

    def make(*plays):
        (tmp_path / "plays.csv").write_text("\n".join(plays))
        made = plan("casino", hands=999, seed=1, penetration=75, indices=tmp_path / "plays.csv")
        made.save(tmp_path / "plan.png")
        return texts

    monkeypatch.setattr(Figure, "savefig", read)
    return make


def test_plays_are_in_the_charts_order_with_a_hands_surrender_just_above_its_other_play(page):
    texts = page(
        "hard 15,10,4,S,H",
        "pair 10,6,4,P,N",
        "hard 11,A,1,Dh,H",
        "insurance,A,3,insure,no-insurance",
        "hard 9,2,1,Dh,H",
        "hard 15,10,0,Rh,H",
    )
    listed = texts[texts.index("Index plays") + 2 : -1]
    assert list(zip(listed[::3], listed[1::3], strict=True)) == [
        ("Insurance", "+3"),
        ("Hard 9 v 2", "+1"),
        ("Hard 11 v A", "+1"),
        ("Hard 15 v 10", "0"),
        ("Hard 15 v 10", "+4"),
        ("Pair 10 v 6", "+4"),
    ]
    assert "Never take insurance." not in texts


def test_a_plan_with_no_play_for_insurance_says_what_to_do_about_it(page):
    texts = page("hard 9,2,1,Dh,H")
    assert "Never take insurance." in texts
    assert any("with 1 index play." in text for text in texts)
