import sqlite3
from contextlib import closing


def test_audit_exits_non_zero_and_names_what_differs(blackjack_bot, tmp_path):
    assert "no database" in blackjack_bot("audit").stderr
    (tmp_path / "in.csv").write_text("id,balance\n7,5")
    blackjack_bot("import", "in.csv", "--guild", 9).check_returncode()
    with closing(sqlite3.connect(tmp_path / "blackjack.db")) as sql, sql:
        sql.execute("UPDATE bankrolls SET balance = 1")
    done = blackjack_bot("audit")
    assert done.returncode == 1
    assert "User 7 in server 9 has 0.01" in done.stdout
