import statistics
from collections import defaultdict

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

from blackjack import Rules
from blackjack.lab import advise, odds
from blackjack.lab.gym import ACTIONS

NAME = "blackjack.lab.gym:Table-v0"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", ["classic", "casino", Rules.preset("european")])
def test_it_passes_gymnasiums_checker(rules):
    check_env(gymnasium.make(NAME, rules=rules, render_mode="ansi").unwrapped)


def episodes(table, choose, count):
    table.reset(seed=1)
    for _ in range(count):
        (seen, info), over = table.reset(), False
        while not over:
            action = choose(seen, info["action_mask"])
            seen, reward, over, _, info = table.step(action)
            assert seen in table.observation_space
            yield action, reward, over, info


def test_rewards_average_to_the_exact_return():
    steps = episodes(gymnasium.make(NAME), lambda seen, mask: int(seen[0] < 17), 10_000)
    rewards = [reward for _, reward, over, _ in steps if over]
    assert statistics.mean(rewards) == pytest.approx(odds(strategy="simple").ev, abs=0.03)
    assert 0.035 < rewards.count(1.5) / len(rewards) < 0.06  # naturals are not skipped


def test_averages_by_observation_agree_with_the_solver():
    rules, rewards = Rules(peek=True), defaultdict(list)
    table = gymnasium.make(NAME, rules=rules).unwrapped
    table.reset(seed=1)
    for _ in range(15_000):
        total, up, is_soft, *_ = table.reset()[0].tolist()
        rewards[total, up, is_soft].append(table.step(0)[1])
    assert set(rewards[0, 0, 0]) == {-1, 0, 1.5}
    # Under an ace, a third of the deals are decided, which would pull these far down.
    for total in range(17, 21):
        won = rewards[total, 1, 0]
        error = statistics.stdev(won) / len(won) ** 0.5
        exact = advise(total, "A", rules).ev["stay"]
        assert statistics.mean(won) == pytest.approx(exact, abs=3.5 * error)


def test_the_mask_allows_every_move_in_its_time_and_only_legal_ones():
    table = gymnasium.make(NAME, rules="casino")
    table.action_space.seed(1)
    steps = list(episodes(table, lambda seen, mask: table.action_space.sample(mask), 500))
    assert {action for action, *_ in steps} == set(range(len(ACTIONS)))
    assert all(info["was_legal"] for *_, info in steps)
    masked = list(episodes(gymnasium.make(NAME), lambda seen, mask: 3, 20))
    assert {(over, info["was_legal"]) for _, _, over, info in masked} == {(True, False)}
