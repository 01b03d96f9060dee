"""More options in `/casino setup`: the main choices as menus, over a preview of a hand."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from discord import Embed

from blackjack.deck import Deck
from blackjack.money import DOLLAR
from blackjack.round import Round
from blackjack.rules import PRESETS, Rules, name_of
from blackjack.view import view
from casino import entry, settings
from casino.scenes import Game
from casino.settings import MAX_CHANNELS, OPTIONAL_MOVES
from cogs.round.screens import felt_for, hand_lines
from cogs.rules import title_of
from cogs.settings.rules import save_or_ask
from cogs.settings.screens import LOOK_NAMES, OWN_LANGUAGE
from cogs.shared import language
from cogs.shared.actions import Expiring, entered
from cogs.shared.cards import Emojis, Faces, with_faces
from cogs.shared.cog import CasinoCog, handles
from cogs.shared.commands import clickable
from cogs.shared.language import _, ngettext
from cogs.shared.request import Request
from cogs.shared.screen import ChannelPicker, Menu, Row, Screen, Visibility, embed, private
from cogs.shared.text import blocks, bold, dotted, labelled, lines, move_name
from db.casinos import AUTO, Casino

_PREVIEW = "K♦ 8♠ 8♣ 8♥"
"""These cards give the player a pair, so that Split shows, with or without a hole card."""


class ShowMenus(Expiring, name="setup-menus"): ...


class SetUp(Expiring, name="setup"):
    part: str
    picked: str = entered("")


class SetupCog(CasinoCog):
    @handles(ShowMenus)
    async def show_menus(self, request: Request, show: ShowMenus) -> Screen:
        casino = await request.read(entry.server_casino, request.guild_id)
        return await self._setup_screen(casino, show.owner, show.asked_at, saved=False)

    @handles(SetUp)
    async def set_up(self, request: Request, menu: SetUp) -> Screen:
        picked = list(filter(None, menu.picked.split(",")))
        if menu.part == "moves":
            outcome = await save_or_ask(self, request, partial(settings.with_moves, picked=picked))
        else:
            outcome = await request.write(settings.set_up, request.guild_id, menu.part, picked)
        if isinstance(outcome, Screen):  # a message takes only one Confirm, so it gets its own
            return replace(outcome, visibility=Visibility.ASIDE)
        return await self._setup_screen(outcome, menu.owner, menu.asked_at, saved=True)

    async def _setup_screen(
        self, casino: Casino, owner: int, asked_at: int, *, saved: bool
    ) -> Screen:
        emojis, command_ids = self.services.emojis, await self.services.menu.ids(casino.guild_id)
        return setup_screen(casino, owner, asked_at, emojis, command_ids, saved=saved)


def setup_screen(
    casino: Casino,
    owner: int,
    at: int,
    emojis: Emojis,
    command_ids: Mapping[str, int],
    *,
    saved: bool,
) -> Screen:
    seen = view(Round.deal(casino.rules, Deck.stacked(_PREVIEW), 10 * DOLLAR))
    game = Game(0, 0, seen, (None,), ((),), casino.settings)
    moves = labelled(_("Buttons"), dotted(*map(move_name, seen.moves)))
    uploading = casino.settings.cards == "emoji" and not emojis
    waiting = _("Cards show as text until the bot has uploaded its emojis.") if uploading else None
    footer = (
        _("Saved. Rules apply from the next round.")
        if saved
        else _("Each choice is saved at once.")
    )

    rules = lines(bold(title_of(casino.rules)), _dealing(casino.rules))
    further = clickable(_further_steps(), command_ids)

    def page(*cards: str, more: str | None = None) -> Embed:
        text = blocks(rules, lines(*cards, moves, waiting), more)
        return embed(_("Casino set-up"), text).set_footer(text=footer)

    def draw(faces: Faces) -> Screen:
        menus = _menus(casino, owner, at)
        # A phone has no room for both the picture and the further steps, so they take turns.
        if casino.settings.cards == "picture" and not saved:
            return private(page(more=further), *menus)
        shown = page(_("A hand will look like this:"), *hand_lines(game, 0, faces), more=further)
        return replace(private(shown, *menus), felt=felt_for(game, page))

    return with_faces(draw, casino.settings, emojis)


def _further_steps() -> str:
    return lines(
        bold(_("More to set up")),
        _("`/casino settings` currency, time zone"),
        _("`/casino rules` each rule by itself"),
        _("`/casino tournament start` a contest"),
        _("`/casino reward add` role prizes"),
        _("`/casino import` old balances"),
        _("`/casino ledger` where the chips went"),
        _("`/casino season` a fresh start for all"),
        _("`/casino ban` keep a member out"),
    )


def _summary(rules: Rules) -> str:
    """Says what sets these rules apart, in one line."""
    return dotted(_dealing(rules), extra_moves(rules))


def extra_moves(rules: Rules) -> str:
    extras = [move_name(OPTIONAL_MOVES[name]) for name in _allowed(rules)]
    return ", ".join(extras) or _("Hit and Stay only")


def _dealing(rules: Rules) -> str:
    return dotted(
        ngettext("{n} deck", "{n} decks", rules.decks),
        _("dealer draws on soft 17") if rules.hit_soft_17 else None,
        None if rules.hole_card else _("no hidden card"),
    )


def _menus(casino: Casino, owner: int, at: int) -> list[Row]:
    part, settings = partial(SetUp, owner, at), casino.settings
    presets = tuple((title_of(rules), name) for name, rules in PRESETS.items())
    summaries = {name: _summary(rules) for name, rules in PRESETS.items()}
    in_force = (name_of(casino.rules),)
    moves = tuple((move_name(move), name) for name, move in OPTIONAL_MOVES.items())
    chosen = _allowed(casino.rules)
    looks = tuple((_(name), look) for look, name in LOOK_NAMES.items())
    languages = (
        (_(OWN_LANGUAGE), AUTO),
        *((name, code) for code, name in language.names().items()),
    )
    return [
        (Menu(title_of(casino.rules), part("preset"), presets, in_force, descriptions=summaries),),
        (Menu(_("Add double, split and more"), part("moves"), moves, chosen, any_number=True),),
        (Menu(_("Look"), part("cards"), looks, (settings.cards,)),),
        (Menu(_("Language"), part("language"), languages[:25], (settings.language,)),),
        (
            ChannelPicker(
                _("Channels: all"),
                part("channels"),
                settings.channels,
                MAX_CHANNELS,
            ),
        ),
    ]


def _allowed(rules: Rules) -> tuple[str, ...]:
    """Returns the names of the optional moves that these rules have."""
    is_on = {
        "double": rules.double,
        "split": rules.max_hands > 1,
        "surrender": rules.surrender,
        "insurance": rules.insurance,
    }
    return tuple(name for name in OPTIONAL_MOVES if is_on[name])
