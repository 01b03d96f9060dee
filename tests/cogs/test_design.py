"""Sweeps that keep SQL, sentences and handlers where the design puts them."""

import ast
import re
from dataclasses import fields
from pathlib import Path
from string import Formatter

import pytest

from bot.client import EXTENSIONS
from casino import refusals
from cogs.dispatch import actions
from cogs.ui import errors
from tests.support import catalogues
from tests.support.club import buttons
from tests.support.examples import example, kinds_in

PROJECT = Path(__file__).parents[2]


ACTIONS = [kind for kind in kinds_in(actions, actions.Action) if kind.name]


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


def test_use_cases_and_cogs_hold_no_sql_and_no_sentence():
    folders = ("casino/**", "cogs", "cogs/admin", "cogs/dispatch/**")
    paths = [path for folder in folders for path in PROJECT.glob(f"{folder}/*.py")]
    assert {"admin", "dispatch", "actions", "play"} <= {path.parent.name for path in paths}
    assert [text for path in paths for text in strings_in(path) if re.search(r"\w \w", text)] == []
    assert not [path for path in paths if re.search(r"tx\.(run|row|value|sql)", path.read_text())]


def test_every_sentence_of_a_screen_is_in_the_catalogue():
    extracted = catalogues.extracted()
    forms = (one.id if one.pluralizable else [one.id] for one in extracted)
    messages, contexts = set().union(*forms), {one.context for one in extracted}
    for path in PROJECT.glob("cogs/ui/**/*.py"):
        worded = {text for text in strings_in(path) if re.search("[a-z]{2} [a-z]{2}", text)}
        assert worded - messages - contexts == set(), path.name
    names = {name for text in messages if text for _, name, _, _ in Formatter().parse(text)}
    assert all(name is None or name.isidentifier() for name in names)


@pytest.mark.parametrize("kind", kinds_in(refusals, refusals.Refusal))
def test_every_refusal_has_a_whole_sentence(kind):
    assert "{" not in errors.sentence_for(example(kind))


@pytest.mark.parametrize("kind", ACTIONS)
def test_an_action_reads_its_own_id(kind):
    action = example(kind)
    entered = [str(getattr(action, field.name)) for field in fields(kind) if field.metadata]
    assert actions.read(action.id, *entered) == action


@pytest.mark.parametrize("kind", [kind for kind in ACTIONS if issubclass(kind, actions.Owned)])
def test_an_owned_action_is_for_its_owner_and_an_expiring_one_does_not_last(kind):
    action = example(kind)
    action.require_allowed(7, 7 + 900)
    with pytest.raises((refusals.NotYourButton, refusals.NotYourHand, refusals.NotYourChips)):
        action.require_allowed(8, 7)
    if isinstance(action, actions.Expiring):
        with pytest.raises(refusals.Expired):
            action.require_allowed(7, 7 + 901)


async def test_every_action_has_a_handler_and_every_extension_can_be_reloaded(club):
    game = await club.deal("10 10 8 10")
    with club.env.time_context():
        for extension in EXTENSIONS:
            await club.bot.reload_extension(extension)
    assert set(club.bot.dispatcher.handlers) == set(ACTIONS)
    assert "Deal again" in buttons(await club.press(club.one, game, "Stay"))


async def test_closing_ends_no_process_but_the_bots_own(club):
    import multiprocessing
    import time

    other = multiprocessing.get_context("spawn").Process(target=time.sleep, args=(60,))
    other.start()
    await club.slash(club.one, "mydata export")
    await club.restart()
    assert multiprocessing.active_children() == [other]
    other.kill()


def architecture():
    return (PROJECT / "docs/architecture.md").read_text("utf-8")


async def test_the_architectures_example_command_works_in_the_servers_language(club):
    example = {}
    exec("\n".join(re.findall(r"(?s)```python\n(.*?)```", architecture())), example)
    with club.env.time_context():
        await example["setup"](club.bot)
        await club.bot.tree.sync()
    await club.casino("settings", language="de")
    assert (await club.slash(club.one, "wallet")).embeds[0].description == "**Guthaben** 500\xa0$"


async def test_the_architecture_maps_every_table(club):
    tables = club.rows("SELECT name FROM sqlite_schema WHERE type = 'table'")
    unmapped = [name for (name,) in tables if f"`{name}`" not in architecture()]
    assert set(unmapped) <= {"sqlite_sequence"}


def test_migrations_are_numbered_without_a_gap_since_their_place_is_their_version():
    numbers = sorted(int(path.name[:3]) for path in PROJECT.glob("db/migrations/*.sql"))
    assert numbers == list(range(1, len(numbers) + 1))
