"""Sweeps that keep SQL, sentences and handlers where the design puts them."""

import ast
import re
from dataclasses import fields
from pathlib import Path
from string import Formatter

import pytest

import casino
import cogs
from casino.play.moves import NotYourChips, NotYourHand
from cogs.shared.actions import Expiring, Owned, read
from cogs.shared.refusals import Expired, NotYourButton, sentence_for
from tests.support import catalogues
from tests.support.club import buttons
from tests.support.examples import ACTIONS, COGS, REFUSALS, example

PROJECT = Path(__file__).parents[2]


def strings_in(path):
    """All but docstrings, and what is written for the log or for a programmer."""

    def walk(node):
        is_log = isinstance(node, ast.Call) and re.match(r"log\.|tx\.announce", ast.unparse(node))
        is_doc = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            if "%s" not in node.value:  # only the log is written that way
                yield node.value
        elif not (is_log or is_doc or isinstance(node, ast.Assert)):
            for child in ast.iter_child_nodes(node):
                yield from walk(child)

    return walk(ast.parse(path.read_text("utf-8")))


def test_only_db_holds_sql_and_no_use_case_holds_a_sentence():
    use_cases = list(PROJECT.glob("casino/**/*.py"))
    assert {"casino", "play", "tournament"} <= {path.parent.name for path in use_cases}
    for path in (*use_cases, *PROJECT.glob("cogs/**/*.py")):
        assert not re.search(r"tx\.(run|row|value|column|sql)", path.read_text("utf-8")), path
    for path in use_cases:  # zones.py names cities
        if path.parent.name != "imports" and path.name != "downloads.py":  # files are in English
            said = [text for text in strings_in(path) if re.search(r"\w \w", text)]
            assert all(path.name == "zones.py" and text[0].isupper() for text in said), path


def test_every_sentence_of_a_screen_is_in_the_catalogue():
    extracted = catalogues.extracted()
    forms = (one.id if one.pluralizable else [one.id] for one in extracted)
    messages, contexts = set().union(*forms), {one.context for one in extracted}
    commands = re.compile("(casino|mydata)( [a-z]+)+")
    for path in set(PROJECT.glob("cogs/**/*.py")) - set(PROJECT.glob("cogs/shared/workers/*")):
        worded = {text for text in strings_in(path) if re.search("[a-z]{2} [a-z]{2}", text)}
        assert all(map(commands.fullmatch, worded - messages - contexts)), path
    names = {name for text in messages if text for _, name, _, _ in Formatter().parse(text)}
    assert all(name is None or name.isidentifier() for name in names)


@pytest.mark.parametrize("kind", REFUSALS)
def test_every_refusal_has_a_whole_sentence(kind):
    assert "{" not in sentence_for(example(kind))


@pytest.mark.parametrize("kind", ACTIONS)
def test_an_action_reads_its_own_id(kind):
    action = example(kind)
    entered = [str(getattr(action, field.name)) for field in fields(kind) if field.metadata]
    assert read(action.id, *entered) == action


@pytest.mark.parametrize("kind", [kind for kind in ACTIONS if issubclass(kind, Owned)])
def test_an_owned_action_is_for_its_owner_and_an_expiring_one_does_not_last(kind):
    action = example(kind)
    action.require_allowed(7, 7 + 900)
    with pytest.raises((NotYourButton, NotYourHand, NotYourChips)):
        action.require_allowed(8, 7)
    if isinstance(action, Expiring):
        with pytest.raises(Expired):
            action.require_allowed(7, 7 + 901)


async def test_every_action_has_a_handler_and_every_cog_can_be_loaded_again(club):
    game = await club.deal("10 10 8 10")
    with club.env.time_context():
        for cog in COGS:
            await club.bot.remove_cog(cog.__cog_name__)
            await club.bot.add_cog(cog(club.bot.services))
    assert set(club.bot.services.dispatcher.handlers) == set(ACTIONS)
    assert "Deal again" in buttons(await club.press(club.one, game, "Stay"))


def architecture():
    return (PROJECT / "docs/architecture.md").read_text("utf-8")


async def test_the_architectures_recipe_adds_a_feature(open_club, tmp_path, monkeypatch):
    for package in (casino, cogs):
        (tmp_path / package.__name__).mkdir()
        monkeypatch.setattr(
            package, "__path__", [*package.__path__, f"{tmp_path}/{package.__name__}"]
        )
    for name, code in re.findall(r"(?s)```python\n# (\S+)\n(.*?)```", architecture()):
        (tmp_path / name).write_text(code)
    club = await open_club()
    await club.casino("settings", language="de")
    wallet = await club.slash(club.one, "wallet")
    assert wallet.embeds[0].description == "**Guthaben** 500\xa0$"
    await club.casino("take", member=club.one, amount="all")
    assert (await club.press(club.one, wallet, "Look again")).content == "Your wallet is empty."


async def test_the_architecture_maps_every_table(club):
    tables = club.rows("SELECT name FROM sqlite_schema WHERE type = 'table'")
    unmapped = [name for (name,) in tables if f"`{name}`" not in architecture()]
    assert set(unmapped) <= {"sqlite_sequence"}


def test_migrations_are_numbered_without_a_gap_since_their_place_is_their_version():
    numbers = sorted(int(path.name[:3]) for path in PROJECT.glob("db/migrations/*.sql"))
    assert numbers == list(range(1, len(numbers) + 1))
