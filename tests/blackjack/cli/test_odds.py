from pytest import approx


def test_odds(lab, blackjack):
    beta, casino = lab("odds --strategy beta --decks 8"), lab("odds --rules casino")
    assert [beta[key] for key in ("strategy", "ev", "win", "push", "lose")] == approx(
        ["beta", -0.12673094, 0.38504023, 0.08055553, 0.53440424]
    )
    assert casino["ev"] == approx(-0.00330268037)
    assert casino["sd"] == approx(1.1405, abs=0.002)
    assert beta["simulated"] == []
    assert casino["simulated"] == ["sd", "win", "push", "lose"]
    assert "-1.5521%" in blackjack("odds").stdout


def test_advise(lab, blackjack):
    advice = lab("advise --dealer 10", "10 6")
    assert advice["best"] == "hit"
    assert advice["ev"] == approx({"hit": -0.5403772, "stay": -0.5802619})
    assert list(lab("advise --dealer T --rules casino", "8,8")["ev"]) == [
        "split",
        "surrender",
        "hit",
        "stay",
        "double",
    ]
    assert lab("advise --dealer 9", "A K") == {"best": "stay", "ev": {"stay": approx(1.5)}}
    assert "best" in blackjack("advise", "a 7", "--dealer", "9").stdout


def test_advice_takes_a_total_or_cards_without_a_space(lab):
    by_cards = lab("advise --dealer 9", "A 7")
    assert lab("advise --dealer 9", "A7") == lab("advise --dealer 9", "soft 18") == by_cards
    assert [lab("advise --dealer 4", hand)["best"] for hand in ("12", "Q2")] == ["stay", "hit"]


def test_a_chart_as_csv_reads_back_and_as_png(lab, blackjack, tmp_path):
    printed = blackjack("chart", "--csv", "--png", "chart.png")
    (tmp_path / "chart.csv").write_text(printed.stdout)
    assert lab("odds --strategy chart.csv")["ev"] == lab("odds --strategy basic")["ev"]
    assert (tmp_path / "chart.png").read_bytes().startswith(b"\x89PNG")
    assert "\x1b[" in blackjack("chart", "--strategy", "simple", FORCE_COLOR=1).stdout


def test_indices_as_csv_are_what_simulate_reads(lab, blackjack, tmp_path):
    printed = blackjack("indices", "--count", "ko", "--top", "3", "--csv")
    assert len(printed.stdout.splitlines()) == 4
    assert "1 deck" in printed.stderr
    (tmp_path / "plays.csv").write_text(printed.stdout)
    line = "simulate --penetration 75 --count ko --indices plays.csv --hands 9"
    done = blackjack(*line.split())
    assert "with 3 index plays" in done.stdout
    assert "read as running counts" in done.stderr
    assert "Working out this game's indices for ko" in done.stderr
    assert "but for this game" not in done.stderr


def test_json_points_to_the_casinos_game_on_stderr(blackjack):
    assert "--rules casino" in blackjack("odds", "--json", COLUMNS=200).stderr


def test_a_result_names_its_game_and_points_to_the_casinos(blackjack):
    shown = blackjack("odds", "--decks", "6", "--natural", "6:5", COLUMNS=200).stdout
    assert "6 decks, dealer stays on soft 17, a natural pays 6:5, no double, no split" in shown
    assert "--rules casino" in shown
