import re

LOSER = "simulate --strategy simple --penetration 75 --seed 1"


def test_bets_that_overflow_a_line_go_on_under_the_same_names(blackjack):
    ramp = ",".join(f"{2 * units}:{units}" for units in range(1, 13))
    shown = blackjack(*LOSER.split(), "--hands=999", f"--bets={ramp}").stdout
    pairs = re.findall(r"^(True count .*)\n(Units bet .*)$", shown, re.MULTILINE)
    bets = {
        counts[bet.start() :].split("  ")[0]: int(bet[0])
        for counts, units in pairs
        for bet in re.finditer(r"\d+", units)
    }
    assert len(pairs) > 1
    assert list(bets.values()) == list(range(1, 13))
    assert (bets["+3 or less"], bets["+20 to +21"], bets["+24 or more"]) == (1, 10, 12)


def test_a_losing_game_is_called_so_and_no_spread_is_urged_that_the_table_forbids(lab):
    warnings = lab(f"{LOSER} --table-min 25 --table-max 40")["warnings"]
    assert warnings[-1] == "These bets lose money, so no bankroll is safe."
