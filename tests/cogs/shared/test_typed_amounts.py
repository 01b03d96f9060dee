"""Amounts as players type and read them in each language."""

import pytest

from blackjack.errors import AmountError
from blackjack.money import DOLLAR, read_amount
from cogs.shared import language, typed
from cogs.shared.refusals import AmbiguousAmount
from cogs.shared.text import Money
from tests.support.club import text

LOCALES = ("en-US", "de", "es-ES", "es-419", "fr", "pt-BR", "ru")
ANYWHERE = {
    50: [
        "50 Euro",
        "50euros",
        "50,-",
        "50.–",
        "€ 50,--",
        "50,- €",
        "50 reais",
        "50 R$",
        "Fr. 50.-",
    ],
    500: ["500р", "500 р.", "500 рублей", "500 pesos", "500 fichas"],
    1000: ["1.000,-", "1к", "1k Euro"],
    1_000_000: ["1kk", "1 KK", "1кк", "1kk €"],
}
IN_ONE_LANGUAGE = {
    "en-US": {"5 grand": 5000, "2 million bucks": 2_000_000, "20 quid": 20, "1,000 pounds": 1000},
    "de": {"1.000 Euro": 1000, "1,5 Mio. Euro": 1_500_000, "2 Tsd. €": 2000, "20 Franken": 20},
    "es-ES": {"2 mil euros": 2000, "1 millón de pesos": 1_000_000, "1.500 dólares": 1500},
    "es-419": {"1,500 pesos": 1500, "2 millones de dolares": 2_000_000},
    "fr": {"50 balles": 50, "2 millions d’euros": 2_000_000, "1 500 jetons": 1500},
    "pt-BR": {"1 real": 1, "2 mil reais": 2000, "R$ 1.500": 1500, "1,5 mi de reais": 1_500_000},
    "ru": {"5 тыс. руб.": 5000, "5к рублей": 5000, "1,5кк": 1_500_000, "100 баксов": 100},
}


def read(locale, amount, currency="$"):
    with language.speaking(locale):
        return read_amount(typed.amount(amount, currency, language.spoken()), currency)


def spellings(locale):
    anywhere = {amount: dollars for dollars, amounts in ANYWHERE.items() for amount in amounts}
    return anywhere | IN_ONE_LANGUAGE[locale]


@pytest.mark.parametrize("locale", LOCALES)
def test_a_currencys_name_a_dash_for_cents_and_a_scale_are_read(locale):
    for amount, dollars in spellings(locale).items():
        assert read(locale, amount) == dollars * DOLLAR, amount


@pytest.mark.parametrize("locale", LOCALES)
@pytest.mark.parametrize(
    "amount", ["50 cents", "50 centavos", "50 коп", "5 lucas", "1,500kk", "5 euros 500", "5 € 500"]
)
def test_a_word_that_could_change_the_size_is_refused(locale, amount):
    with pytest.raises((AmountError, AmbiguousAmount)):
        read(locale, amount)


def test_a_lone_point_before_a_scale_is_not_read_as_thousands():
    with pytest.raises(AmbiguousAmount):
        read("de", "1.500kk")


@pytest.mark.parametrize("locale", LOCALES)
def test_a_typed_amount_keeps_its_minus_sign(locale):
    for amount, dollars in spellings(locale).items():
        if amount[0].isdigit():
            assert read(locale, f"-{amount}") == -dollars * DOLLAR, amount
            assert read(locale, f"−{amount}") == -dollars * DOLLAR, amount


@pytest.mark.parametrize("locale", LOCALES)
@pytest.mark.parametrize("currency", ["$", "€", "chips", "🪙", ""])
def test_a_shown_amount_keeps_its_minus_sign(locale, currency):
    for cents in (1, 5000, 123_456_789):
        with language.speaking(locale):
            money = Money(currency)
            gain, loss = money(cents), money.signed(-cents)
        assert loss == f"-{gain}"
        assert read(locale, loss, currency) == -cents


async def test_a_bet_typed_in_german_is_dealt_and_its_loss_has_a_minus_sign(club):
    club.locale = "de"
    game = await club.deal("10 10 10 8", "50,- Euro")
    await club.burst(club.one, game, f"move:{club.value('SELECT id FROM rounds')}:0:stay")
    assert "-50\xa0$" in text(await club.slash(club.one, "history"))
