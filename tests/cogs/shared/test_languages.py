import json
import re
import string
from dataclasses import fields, replace
from string import Formatter

import discord
import pytest
from babel import Locale
from babel.messages.catalog import Catalog
from hypothesis import given
from hypothesis import strategies as st

from blackjack.bets import BetRange
from blackjack.errors import AmountError
from blackjack.money import MAX_BET
from casino.play.tables import TableClosed
from cogs.account import TakeBreak
from cogs.mydata import Erase
from cogs.shared import language, typed
from cogs.shared.refusals import AmbiguousAmount, sentence_for
from cogs.shared.text import Money
from db.casinos import Settings
from tests.support import catalogues
from tests.support.club import answer, controls, text
from tests.support.deals import WINS
from tests.support.examples import REFUSALS, example
from tests.support.tour import every_screen

FILES = sorted(catalogues.FOLDER.glob("*.po"))
LOCALES = ["de", "es-ES", "es-419", "fr", "pt-BR", "ru"]


def forms(text):
    return list(text) if isinstance(text, tuple | list) else [text]


def keys(catalogue):
    return {(message.context, *forms(message.id)) for message in catalogue if message.id}


def kept(text):
    """What a translation must not change."""
    names = {name for _, name, _, _ in Formatter().parse(text) if name}
    return names, sorted(re.findall(r"`[^`]+`|\]\(", text)), text.count("**")


def test_the_template_has_every_message():
    assert keys(catalogues.read(catalogues.FOLDER / "messages.pot")) == keys(catalogues.extracted())


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_catalogue_is_whole_and_current(path):
    catalogue = catalogues.read(path)
    assert keys(catalogue) == keys(catalogues.read(catalogues.FOLDER / "messages.pot"))
    assert language.names()[path.stem.replace("_", "-")] != path.stem
    differing, missing = [], []
    for message in filter(lambda message: message.id, catalogue):
        translations = list(filter(None, forms(message.string)))
        wanted = catalogue.num_plurals if message.pluralizable else 1
        if message.fuzzy or len(translations) != wanted:
            missing.append(message.id)
        if any(kept(one) != kept(forms(message.id)[-1]) for one in translations):
            differing.append(message.id)
    assert not differing, f"Placeholders or markup differ in {differing}"
    assert not missing, f"{len(missing)} are left to translate"


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_plurals_follow_cldr(path):
    catalogue, form_of = language.Language(path.stem.replace("_", "-")).catalogue, {}
    for number in range(250):
        category = Locale.parse(path.stem).plural_form(number)
        assert form_of.setdefault(category, catalogue.plural(number)) == catalogue.plural(number)
    assert len(set(form_of.values())) == len(form_of)


def walk(command):
    yield command
    for part in (*command.get("options", ()), *command.get("choices", ())):
        yield from walk(part)


def spellings(part, field):
    return (
        [part[field], *(part.get(f"{field}_localizations") or {}).values()] if field in part else []
    )


async def test_commands_fit_discords_limits_in_every_language(club):
    synced = list(club.env.backend.commands[None].values())
    (give,) = (command for command in synced if command["type"] != 1)  # any name of 32 letters
    assert set(LOCALES) <= give["name_localizations"].keys()
    assert max(map(len, spellings(give, "name"))) <= 32
    synced.remove(give)
    for locale in LOCALES:
        names = [
            (command.get("name_localizations") or {}).get(locale, command["name"])
            for command in synced
        ]
        assert ("blackjack" in names, len(set(names))) == (True, len(names))
        assert all(re.fullmatch(r"[\w-]{1,32}", name) and name == name.lower() for name in names)
        described = [part for command in synced for part in walk(command) if "description" in part]
        assert all(locale in part["description_localizations"] for part in described)
    for command in synced:
        fields = [
            spellings(part, field) for part in walk(command) for field in ("name", "description")
        ]
        assert [one for each in fields for one in each if len(one) > 100] == []
        values = sum(len(str(part.get("value", ""))) for part in walk(command))
        assert values + sum(max(map(len, each), default=0) for each in fields) <= 8000


@pytest.fixture
def made_up(tmp_path, monkeypatch):
    """Greek stands for a language in which every English letter is another."""
    letters = str.maketrans(string.ascii_letters, 2 * "αβψδεφγηιξκλμνοπϙρστθωςχυζ")

    def garble(english):
        return re.sub(
            r"\{\w+\}|`[^`]+`|([a-zA-Z])",
            lambda part: part[1].translate(letters) if part[1] else part[0],
            english,
        )

    def write(ending=""):
        catalogue = Catalog(locale="el", fuzzy=False, language_team="Ελληνικά")
        for message in filter(
            lambda message: message.id, catalogues.read(catalogues.FOLDER / "messages.pot")
        ):
            garbled = tuple(garble(one) + ending for one in forms(message.id))
            catalogue.add(
                message.id, garbled if message.pluralizable else garbled[0], context=message.context
            )
        catalogues.write(tmp_path / "locales/el.po", catalogue)
        forget()

    def forget():
        for cached in (
            language.catalogues,
            language.names,
            language._catalogue_for,
            language._load,
        ):
            cached.cache_clear()

    (tmp_path / "locales").mkdir()
    monkeypatch.setattr(language, "FOLDER", tmp_path / "locales")
    write()
    yield write
    forget()


def everything_on(message):
    parts = [text(message), *(file.description for file in message.attachments)]
    for control in controls(message):
        parts += [control.get("label"), control.get("placeholder")]
        parts += [option["label"] for option in control.get("options", ())]
    return "\n".join(filter(None, parts))


async def every_control(club):
    """What each kind of control answers, including those that the tour does not press."""
    me = club.member("admin", roles=[club.admins])
    own = {"owner": me.id, "caller": me.id, "user_id": me.id, "page": 0, "kind": "soft"}
    own |= {"asked_at": int(club.env.now().timestamp()), "cards": "10 6", "up": "9", "offered": 3}
    last = (Erase, TakeBreak)
    for kind in sorted(club.bot.services.dispatcher.handlers, key=last.__contains__):
        names = {field.name: field for field in fields(kind)}
        action = replace(example(kind), **{name: own[name] for name in own.keys() & names})
        message = await club.slash(me, "balance")
        if any(field.metadata for field in names.values()):
            result = club.send_form(me, message, action.id, "5")
        else:
            result = club.send_click(me, message, action.id)
        await club.env.settle()
        if result.modal:
            said = re.findall(
                r'"(?:title|label|placeholder)": "(.*?)"',
                json.dumps(result.modal, ensure_ascii=False),
            )
            yield kind.name, "\n".join(said)
        else:
            yield kind.name, "\n".join(map(everything_on, [answer(result), *result.followups]))


def test_no_english_is_left_in_a_refusal(made_up):
    with language.speaking("el"):
        said = [sentence_for(example(kind)) for kind in REFUSALS]
    assert re.findall("[a-z]{2,}", re.sub("`.*?`|<.*?>", "", "\n".join(said))) == []


async def test_no_english_is_left_on_any_screen_or_command(made_up, open_club):
    club = await open_club()
    names = "admin|two|three|Guest|Christian|Christina|Mia|VIP|English|UTC|Asia/Tokyo"
    typed = r"Two accounts|lucky|(?<=\* )blackjack$"  # a reason for a ban, and two phrases
    typed += r"|^(coins|level|total|bank)$"  # the columns of an imported file
    not_words = rf"(?m)`[^`]*`|<[^>]*>|[0-9a-f]{{16}}|\b({names})\b|{typed}"
    async for name, message in every_screen(club, "el"):
        said = everything_on(message)
        if name == "import: unreadable":  # It quotes the reader that the terminal uses too.
            said = re.sub("(?m)^> .*", "", said)
        assert re.findall("[a-zA-Z]{2,}", re.sub(not_words, "", said)) == [], name
    async for name, said in every_control(club):
        assert re.findall("[a-zA-Z]{2,}", re.sub(not_words, "", said)) == [], name
    used = {record.command_name for record in club.env.backend.interactions.values()}
    assert {command.name for command in club.bot.tree.get_commands()} <= used
    for part in (
        part for command in club.env.backend.commands[None].values() for part in walk(command)
    ):
        field = "description" if part.get("description") else "name"
        if re.search("[a-z]", part[field]) and part.get("value") not in (
            "en",
            "de",
            "es",
            "fr",
            "pt-BR",
        ):
            assert "el" in part[f"{field}_localizations"], part[field]


@pytest.mark.parametrize("header", ["", "Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;"])
async def test_a_faulty_catalogue_falls_back_to_english(
    made_up, open_club, header, caplog, errors_logged
):
    (language.FOLDER / "it.po").write_text(
        f'msgid ""\nmsgstr "{header}\\n"\n\nmsgid "Stay"\nmsgstr "Stai"\n\n'
        'msgid "You win {amount}"\nmsgstr "Vinci {importo}"\n'
    )
    club = await open_club()
    club.locale = "it"
    assert "You win 100" in text(await club.play(WINS, "Stay" if header else "Stai"))
    assert ("cannot be read" if header else "placeholders") in caplog.text
    assert len(errors_logged()) == bool(header)


async def test_a_changed_translation_syncs_the_commands(made_up, open_club):
    club = await open_club()
    for ending in ("", "α"):
        made_up(ending)
        await club.restart()
    assert len([call for call in club.env.http_requests if call.method == "PUT"]) == 2


@pytest.mark.parametrize("locale", ["de", "es-ES", "fr", "pt-BR", "ru"])
async def test_every_screen_fits_discords_limits(club, locale):
    """simcord refuses what Discord would, and the bot then logs an error."""
    async for name, message in every_screen(club, locale, pictures=False):
        assert not re.search(r"\{\w+\}", everything_on(message)), name
        labels = [one.get("label", "") for one in controls(message)]
        assert [label for label in labels if len(label) >= 79] == [], name  # cut off at 80
    club.locale = locale
    lobby = await club.slash(club.two, "blackjack")
    assert (await club.two.click(lobby, custom_id=controls(lobby)[0]["custom_id"])).modal


async def test_whose_language_a_message_is_in(open_club):
    club = await open_club(turn_seconds=5)
    club.locales = {club.one.id: "de", club.two.id: "ru", club.three.id: "ja"}
    await club.casino("settings", starting_bankroll="5000")
    game = await club.deal(WINS, "1.000")
    assert "4.000\xa0$" in text(game)
    table = await club.slash(club.two, "table")
    joined = await club.slash(club.three, "table", bet="5")
    assert (re.search("[а-я]", text(joined)) and re.search("[а-я]", table.content)) is not None
    assert (
        "not your hand"
        in (await club.burst(club.three, game, controls(game)[0]["custom_id"]))[0].content
    )
    await club.restart()
    await club.wait(8)
    assert "6.000\xa0$" in text(game)
    await club.casino("settings", language="fr")
    assert "6\u202f000\xa0$" in text(await club.slash(club.one, "balance"))
    assert "6.000\xa0$" in (await club.slash(club.one, "blackjack", bet="1e9")).content


async def test_an_amount_can_be_typed_back_from_a_message_in_another_language(club):
    club.locales = {club.one.id: "de", club.two.id: "fr"}
    await club.casino("settings", starting_bankroll="50000")
    table = await club.slash(club.one, "table")
    form = await club.two.click(table, custom_id=controls(table)[0]["custom_id"])
    await club.two.submit_modal(form, {"bet": "2.000 $"})
    await club.casino("settings", language="de")
    assert "3.000\xa0$" in text(await club.deal(WINS, "3.000 $", who=club.three))
    assert "2.000\xa0$" in text(table)


async def test_a_region_keeps_its_numbers_and_a_moved_hand_its_new_language(open_club):
    club = await open_club(turn_seconds=5)
    await club.casino("settings", starting_bankroll="50000", language="es")
    club.locale = "es-419"
    assert "$50,000" in text(await club.slash(club.one, "balance"))
    await club.casino("settings", language="auto")
    await club.deal(WINS)
    club.locale = "ru"
    moved = await club.slash(club.one, "blackjack")
    await club.wait(8)
    assert (re.search("[а-я]", text(moved)) is not None, "50\xa0100" in text(moved)) == (True, True)


def read(locale, bet, currency="$", bankroll=MAX_BET):
    with language.speaking(locale):
        return BetRange(bankroll, symbol=currency).read(
            typed.amount(bet, currency, language.spoken())
        )


@pytest.mark.parametrize(
    ("locale", "everything", "half"),
    [
        ("pt-BR", "tudo", "metade"),
        ("es-419", "Todo", "mitad"),
        ("de", "alles", "Hälfte"),
        ("fr", "tout", "moitie"),
        ("ru", "всё", "половина"),
        ("ru", "все", "half"),
        ("en-GB", "alles", "half"),
    ],
)
def test_words_for_bets(locale, everything, half):
    assert [read(locale, word, bankroll=5000) for word in (everything, half)] == [5000, 2500]


def test_english_forms_work_unless_they_could_be_misread():
    assert [read("de", bet) for bet in ("1.000", "12.50", "1.5k", "1,000.50", "1,000,000")] == [
        100_000,
        1250,
        150_000,
        100_050,
        100_000_000,
    ]
    assert (read("es-419", "1,000"), read("ru", "2к"), read("pt-BR", "1,5 mil")) == (
        100_000,
        200_000,
        150_000,
    )
    assert (read("ru", "5к ₽", "₽"), read("es-ES", "2 mil €", "€")) == (500_000, 200_000)
    assert [read("es-419", "máx", bankroll=700), read("de", "2 Mio")] == [700, 200_000_000]
    with pytest.raises(AmountError):
        read("de", "½ alles")
    for locale, bet in (("de", "1,000"), ("de", "1.500k"), ("fr", "1.000"), ("ru", "$1,000")):
        with pytest.raises(AmbiguousAmount):
            read(locale, bet)


@given(
    st.sampled_from(["en-US", *LOCALES]),
    st.sampled_from(
        ["$", "R$", "€", "kr.", "Münzen", "k", "к", "mil", "M$", "E-Coins", "бакс", "🪙", ""]
    ),
    st.integers(100, MAX_BET) | st.integers(1, 10**6).map(lambda dollars: 100 * dollars),
)
def test_any_amount_that_is_shown_can_be_typed_back(locale, currency, cents):
    with language.speaking(locale):
        shown = Money(currency)(cents)
    assert read(locale, shown, currency) == cents


def test_discords_locales_find_their_catalogues():
    spoken = {one.value for one in discord.Locale if not language.Language.of(one.value).is_english}
    assert spoken >= set(LOCALES)


async def test_a_sentence_names_a_command_as_its_readers_menu_does(club):
    club.locale = "de"
    (refusal,) = await club.burst(club.one, await club.deal(WINS), "table-leave:1:0")
    assert "`/tisch`" in refusal.content
    with language.speaking("en-US"), language.publicly(Settings(language="de")):
        assert "`/table`" in sentence_for(TableClosed())
