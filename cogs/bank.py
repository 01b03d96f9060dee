"""The `BlackjackBank` cog, through which other code pays into a bankroll and charges it."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar
from uuid import UUID

import discord

from blackjack.bank import BankError, Cause, Result, Unavailable, UnknownServer
from casino import bank
from casino.entry import CasinoClosed
from casino.play.rounds import Settled
from cogs.shared.cog import CasinoCog
from db.connection import UseCase
from db.errors import BusyError, StorageError

Answer = TypeVar("Answer")
Key = str | int | UUID

_CALLS_AT_ONCE = 8
"""Any more wait here and not in the database's queues, so that a click is never behind many."""


class BlackjackBank(CasinoCog):
    """Amounts are in cents, and each refusal is a `blackjack.bank.BankError`."""

    async def cog_load(self) -> None:
        await super().cog_load()
        self._turns, self._turn_to_scan = asyncio.Semaphore(_CALLS_AT_ONCE), asyncio.Lock()
        self.listen(Settled, self._tell_listeners)

    def _tell_listeners(self, settled: Settled) -> None:
        """discord.py gives each listener a task of its own, so none can hold up or break a game."""
        stored = settled.round
        if stored.row.seats[0].entrant_id:  # a tournament's chips are no money, and may be secret
            return
        for player, seat in zip(stored.players, stored.seen.seats, strict=True):
            assert player
            result = Result(
                guild_id=settled.guild_id or None,
                user_id=player.user_id,
                round_id=stored.id,
                outcomes=tuple(held.outcome for held in seat.hands if held.outcome),
                stake=seat.stake,
                net=seat.net,
                balance=player.balance,
            )
            self.bot.dispatch("blackjack_result", result)

    async def balance(self, guild_id: int, user_id: int) -> int:
        """Returns what the member can spend, or would start with. A stake in play is not in it."""
        self.server(guild_id)
        look = partial(bank.balance, guild_id=guild_id, user_id=user_id)
        return await self._run(self.services.db.read, look)

    async def adjust(
        self, guild_id: int, user_id: int, cents: int, *, key: Key, reason: str | None = None
    ) -> int:
        """Pays the member, or charges them a negative amount, and returns the new balance.

        The same key again in this server changes nothing, and returns the same balance.
        """
        text = str(key) if isinstance(key, int | UUID) else key
        return (await self.pay(bank.Payment(guild_id, user_id, cents, text, reason))).balance

    async def pay(self, payment: bank.Payment) -> bank.Paid:
        self.server(payment.guild_id)
        return await self._run(self.services.db.write, partial(bank.pay, payment=payment))

    async def scan(self, use_case: UseCase[Answer]) -> Answer:
        """Runs one long read at a time, so that a player's leaderboard is behind no more."""
        async with self._turn_to_scan:
            return await self._run(self.services.db.scan, use_case)

    def server(self, guild_id: int | None) -> discord.Guild:
        """Returns a server that the bot is in, and refuses any other."""
        if guild_id is None:  # as an interaction's is in a DM
            raise UnknownServer(Cause.NO_SERVER)
        if type(guild_id) is not int:
            raise BankError(Cause.BAD_ID)
        if guild := self.bot.get_guild(guild_id):
            return guild
        if not self.bot.is_ready():
            raise Unavailable(Cause.NOT_READY)
        raise UnknownServer(Cause.NOT_IN_SERVER)

    async def _run(
        self, queue: Callable[[UseCase[Answer]], Awaitable[Answer]], use_case: UseCase[Answer]
    ) -> Answer:
        async with self._turns:
            if self.services.closing:
                raise Unavailable(Cause.UNLOADED)
            try:
                return await queue(use_case)
            except CasinoClosed:
                raise Unavailable(Cause.CLOSED) from None
            except (BusyError, StorageError) as error:
                raise Unavailable(str(error)) from error
