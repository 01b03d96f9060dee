"""A tournament's standings and podium."""

from collections.abc import Iterator

from discord import ButtonStyle

from casino import Refusal
from casino.play.moves import NotYourChips
from casino.tournament import playing
from casino.tournament.running import SHARES, NoTournament, TournamentOver
from casino.tournament.standings import PODIUM_PLACES, OwnEntry, PersonalStandings, Standings
from cogs.leaderboard import more_tied, place_line
from cogs.rules import title_of
from cogs.shared.buttons import play_button
from cogs.shared.language import _, ngettext, number, percent
from cogs.shared.posts import refused_post
from cogs.shared.refusals import explains
from cogs.shared.screen import FELT, QUIET, TIE, Button, Row, Screen, embed, private
from cogs.shared.text import Money, blocks, date, dotted, labelled, lines, role, when, who
from cogs.tournament import actions
from cogs.tournament.needs import still_needed, timeouts_do_not_count
from db.entrants import Placing, Progress
from db.tournaments import Tournament, TournamentState

_CHIPS = Money("")


def none_yet() -> Screen:
    text = blocks(
        _("This server has not had a tournament yet."),
        _("An admin opens one with `/casino tournament start`."),
    )
    return private(embed(_("Tournament"), text, QUIET), (play_button(),))


def standings(current: Standings) -> Screen:
    """Draws the message in the tournament's channel, which is the same for everyone."""
    tournament = current.tournament
    if tournament.has_results:
        return Screen(embed(_("Tournament"), _results(current), QUIET))
    shown = embed(_("Tournament"), _while_open(current), FELT).set_footer(text=_rules(tournament))
    return Screen(shown, ((_enter_button(current), _play_button(tournament)),))


def personal_standings(seen: PersonalStandings) -> Screen:
    current, tournament = seen.standings, seen.standings.tournament
    own = _own_entry(seen.own, tournament) if seen.own and not tournament.cancelled else None
    refusals = [refused_post(obstacle, channel) for channel, obstacle in seen.obstacles.items()]
    if tournament.has_results:
        text = blocks(*refusals[:2], own, _results(current), _what_follows(seen))
        return private(embed(_("Tournament"), text, QUIET), _buttons_after_the_end(seen))
    shown = embed(_("Tournament"), blocks(*refusals[:2], own, _while_open(current)), FELT)
    return private(shown.set_footer(text=_rules(tournament)), _buttons_while_open(seen))


def podium(final: Standings) -> Screen:
    if final.tournament.cancelled:
        return Screen(embed(_("Tournament"), ending(final.tournament), QUIET))
    top = [_line(final, leader) for leader in final.leaders if leader.place <= PODIUM_PLACES]
    role_id = final.tournament.terms.role_id
    won = winner_gets(role_id) if role_id else None
    text = blocks(lines(*top, more_tied(final.on_podium - len(top))), won)
    if final.tournament.terms.ended_with_season:
        text = blocks(text, ending(final.tournament))
    everyone = Button(_("Results"), actions.ShowStandings(final.tournament.id))
    shown = embed(_("The tournament is over"), text if top else _nobody_placed(final), TIE)
    return Screen(shown, ((everyone,),) if top else ())


def _while_open(current: Standings) -> str:
    tournament = current.tournament
    leaders = lines(*(_line(current, leader) for leader in current.leaders))
    others = [_progress_line(entrant, tournament) for entrant in current.progress]
    if tournament.hides_scores:
        others.insert(0, _("🔒 Scores are sealed until the end."))
    elif others:
        others.insert(0, _("No place yet:"))
    pot, terms = lines(*stakes(current)), lines(*terms_of(tournament))
    return blocks(deadline(tournament), pot, leaders, lines(*others), terms)


def _results(final: Standings) -> str:
    if final.tournament.cancelled:
        return ending(final.tournament)
    leaders = lines(*(_line(final, leader) for leader in final.leaders))
    if leaders and final.entrants > len(final.leaders):
        leaders = blocks(leaders, what_a_place_takes(final.tournament))
    return blocks(leaders or _nobody_placed(final), ending(final.tournament))


def _nobody_placed(final: Standings) -> str:
    if not final.entrants:
        return _("Nobody took part.")
    if final.tournament.terms.fee:
        text = _("Nobody has a place, so the fees were given back and no prize was paid.")
    else:
        text = _("Nobody has a place, so no prize was paid.")
    return lines(text, what_a_place_takes(final.tournament))


def deadline(tournament: Tournament) -> str:
    return lines(_("It ends {when}.", when=when(tournament.ends_at)), date(tournament.ends_at))


def ending(tournament: Tournament) -> str:
    if season := tournament.terms.ended_with_season:
        return _("It ended with season {season}, and bankrolls were then reset.", season=season)
    if not tournament.cancelled:
        return _("It ended on {date}.", date=date(tournament.ends_at))
    if tournament.terms.fee:
        return _("It was cancelled, and the fees were given back.")
    return _("It was cancelled.")


def _what_follows(seen: PersonalStandings) -> str | None:
    following = seen.current
    if following and following.state is TournamentState.WAITING:
        starts_at = following.starts_at
        return lines(_("The next one starts {when}.", when=when(starts_at)), date(starts_at))
    if seen.is_last_finished and seen.standings.tournament.terms.weekly and not following:
        return _("The weekly series has stopped.")
    return None


def winner_gets(role_id: int) -> str:
    return _("The winner gets {role}.", role=role(role_id))


def stakes(current: Standings) -> Iterator[str]:
    terms, money = current.tournament.terms, Money(current.settings.currency)
    yield labelled(_("Pot"), money(current.pot))
    yield labelled(_("Entry"), money(terms.fee) if terms.fee else _("free"))
    yield labelled(_("Players"), number(current.entrants))
    if terms.role_id:
        yield winner_gets(terms.role_id)


def terms_of(tournament: Tournament) -> Iterator[str]:
    terms = tournament.terms
    hands = ngettext("{n} hand", "{n} hands", terms.hands)
    yield dotted(labelled(_("Chips"), _CHIPS(terms.chips)), hands)
    yield labelled(_("Smallest bet"), _CHIPS(tournament.min_bet))
    if tournament.max_bet < terms.chips:
        yield labelled(_("Largest bet"), _CHIPS(tournament.max_bet))
    yield title_of(tournament.rules)
    if terms.weekly:
        yield _("It comes back every week.")
    if rule := what_a_place_takes(tournament):
        yield rule


def what_a_place_takes(tournament: Tournament) -> str | None:
    terms = tournament.terms
    if not terms.must_play_half:
        return _("A place takes at least one hand.") if terms.must_play else None
    return ngettext(
        "A place takes {n} played hand and a score above zero.",
        "A place takes {n} played hands and a score above zero.",
        terms.hands_for_a_place,
    )


def _rules(tournament: Tournament) -> str:
    shares = " / ".join(percent(share / 100) for share in SHARES)
    rules = [
        _("The highest score wins. The top three share the pot {shares}.", shares=shares),
        _("If fewer are placed, they share all of it."),
        _("A score is your chips less the smallest bet for each hand not yet played."),
    ]
    if tournament.terms.must_play_half:
        rules.append(_("Equal scores go to whoever played more."))
        rules.append(timeouts_do_not_count())
    return lines(*rules)


def _own_entry(own: OwnEntry, tournament: Tournament) -> str:
    has_final_place = tournament.has_results and own.place
    if own.is_banned and not has_final_place:
        return _("An admin has banned you from this casino.")
    if own.is_erased:
        return _("You entered, but have no place.")
    score = dotted(_CHIPS(own.tally.score), _hands_played(own.tally.played, tournament))
    cost = ngettext(
        "{n} unplayed hand costs {chips}.",
        "{n} unplayed hands cost {chips}.",
        own.unplayed,
        chips=_CHIPS(own.unplayed * tournament.min_bet),
    )
    if own.place:
        verdict = labelled(_("Your place"), number(own.place))
    elif tournament.has_results:
        verdict = _("You entered, but have no place.")
    else:
        verdict = still_needed(own.tally.needs) or _("As it stands, you have a place.")
    return lines(
        verdict,
        labelled(_("Your score"), score),
        cost if own.unplayed else None,
    )


def _progress_line(entrant: Progress, tournament: Tournament) -> str:
    score = None if entrant.score is None else _("score {score}", score=_CHIPS(entrant.score))
    played = _hands_played(entrant.played, tournament)
    return dotted(who(entrant.name, entrant.user_id), score, played)


def _line(current: Standings, leader: Placing) -> str:
    name = who(leader.name, leader.user_id) if leader.user_id else _("A former player")
    score = _("score {score}", score=_CHIPS(leader.score))
    if not current.tournament.has_results:
        played = _hands_played(leader.played, current.tournament)
        return place_line(leader.place, name, score, played)
    prize = f"**{Money(current.settings.currency).signed(leader.payout)}**"
    return place_line(leader.place, name, score, prize if leader.payout else None)


def _hands_played(played: int, tournament: Tournament) -> str:
    share = f"{number(played)}/{number(tournament.terms.hands)}"
    return _("{played} played", played=share)


def _enter_button(current: Standings) -> Button:
    fee = current.tournament.terms.fee
    label = dotted(_("Enter"), Money(current.settings.currency)(fee) if fee else None)
    return Button(label, actions.EnterTournament(current.tournament.id), ButtonStyle.success)


def _play_button(tournament: Tournament) -> Button:
    return Button(_("Play"), actions.PlayTournament(tournament.id), ButtonStyle.primary)


def _buttons_while_open(seen: PersonalStandings) -> Row:
    way_in = _play_button(seen.standings.tournament) if seen.own else _enter_button(seen.standings)
    return way_in, *_last_results(seen)


def _last_results(seen: PersonalStandings) -> Row:
    previous = seen.previous
    return (Button(_("Last results"), actions.ShowStandings(previous.id)),) if previous else ()


def _buttons_after_the_end(seen: PersonalStandings) -> Row:
    if seen.current and seen.current.state is TournamentState.OPEN:
        return (Button(_("Current tournament"), actions.ShowStandings(seen.current.id)),)
    return (play_button()._replace(label=_("Play blackjack")), *_last_results(seen))


@explains
def _why_not(refusal: Refusal) -> str | None:
    match refusal:
        case NoTournament():
            return _("There is no tournament now. Admins open one with `/casino tournament start`.")
        case TournamentOver():
            return _(
                "That tournament is over, so nothing was changed. `/tournament` shows the latest."
            )
        case NotYourChips():
            return _("That's not your hand. `/tournament` lets you play your own.")
        case playing.NotEntered():
            return _("You have not entered. Press **Enter** in `/tournament` first.")
        case playing.AlreadyEntered():
            return _(
                "You have already entered, and were not charged again. "
                "Press **Play** in `/tournament`."
            )
        case playing.NoSecondEntry():
            return _(
                "You entered this tournament before deleting your data, "
                "and there are no second entries."
            )
        case playing.NothingLeftToPlay():
            return _(
                "You have no hands left, or too few chips to bet. `/tournament` shows your score."
            )
        case playing.NextTournament(starts_at):
            return _("The next tournament starts {when}.", when=when(starts_at))
    return None
