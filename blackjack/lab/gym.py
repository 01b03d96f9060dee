"""A Gymnasium environment for any rules: `gymnasium.make("blackjack.lab.gym:Table-v0")`."""

from collections.abc import Sequence
from typing import Any, ClassVar

import gymnasium
import numpy as np
from gymnasium.spaces import Discrete, MultiDiscrete
from numpy.typing import NDArray

from blackjack.deck import SEED_BYTES, Deck
from blackjack.errors import BlackjackError
from blackjack.lab.arguments import read_rules
from blackjack.lab.hands import BET
from blackjack.round import Move, Round
from blackjack.rules import Rules

__all__ = ["ACTIONS", "Table"]

ACTIONS = (
    Move.STAY,
    Move.HIT,
    Move.DOUBLE,
    Move.SPLIT,
    Move.SURRENDER,
    Move.INSURE,
    Move.NO_INSURANCE,
)
"""The moves by action number. The first two are as in Gymnasium's own blackjack."""

Observation = NDArray[np.int64]
Info = dict[str, Any]


class Table(gymnasium.Env[Observation, np.int64]):
    """An episode is one round from a fresh shoe. Its last step's reward is the net, in bets."""

    metadata: ClassVar = {"render_modes": ["ansi"], "render_fps": 4}  # type: ignore[misc]

    def __init__(self, rules: Rules | str = "classic", render_mode: str | None = None) -> None:
        self.rules, self.render_mode = read_rules(rules), render_mode
        self.action_space = Discrete(len(ACTIONS))
        cards = [self.rules.charlie + 1] if self.rules.charlie else []
        self.observation_space = MultiDiscrete([32, 11, 2, 11, 2, 2, 2, *cards])
        self._round = self._deal()
        self._is_paid = True

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        self._round, self._is_paid = self._deal(), False
        # A round that the deal has decided must not look like a hand that can still be played.
        seen = self._observation() * (not self._round.is_over)
        return seen, {"action_mask": self._mask()}

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, Info]:
        """A masked action is played as Stay, or as No insurance."""
        if self._is_paid:
            raise gymnasium.error.ResetNeeded("No round is open. Call reset().")
        if not self.action_space.contains(action):
            raise BlackjackError(f"An action is from 0 to {len(ACTIONS) - 1}, not {action!r}.")
        state, move = self._round, ACTIONS[action]
        is_legal = move in self._legal
        if not state.is_over:
            self._round = state = state.play(move if is_legal else state.idle_move)
        self._is_paid = state.is_over
        reward = (state.payout() - state.seats[0].stake) / BET if state.is_over else 0.0
        info = {"action_mask": self._mask(), "was_legal": is_legal}
        return self._observation(), reward, state.is_over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Returns which actions are legal. sb3-contrib looks for a method of this name."""
        return self._mask().astype(bool)

    def render(self) -> Any:
        state = self._round
        dealer = state.dealer if state.is_over else state.up_card
        hands = " | ".join(f"{hand} ({hand.total})" for hand in state.seats[0].hands)
        return f"Dealer: {dealer}\nPlayer: {hands}" if self.render_mode else None

    @property
    def _legal(self) -> Sequence[Move]:
        # A round that the deal has decided still takes one step, or its reward would be lost.
        return self._round.legal_moves or (Move.STAY,)

    def _deal(self) -> Round:
        deck = Deck.shuffled(self.rules.decks, self.np_random.bytes(SEED_BYTES))
        return Round.deal(self.rules, deck, BET)

    def _mask(self) -> NDArray[np.int8]:
        legal = self._legal
        return np.array([move in legal for move in ACTIONS], dtype=np.int8)

    def _observation(self) -> Observation:
        state, legal = self._round, self._legal
        hand = state.seats[0].hands[state.turn.hand if state.turn else -1]
        pair = hand.cards[0].value if Move.SPLIT in legal else 0
        offers = (move in legal for move in (Move.DOUBLE, Move.SURRENDER, Move.INSURE))
        cards = [len(hand.cards)] if self.rules.charlie else []
        seen = (hand.total, state.up_card.value, hand.is_soft, pair, *offers, *cards)
        return np.array(seen, dtype=np.int64)


gymnasium.register("Table-v0", entry_point=f"{__name__}:Table")
