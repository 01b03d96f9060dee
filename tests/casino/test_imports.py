import json
import re
from pathlib import Path

import pytest

from blackjack import BlackjackError
from blackjack.money import MAX_AMOUNT
from blackjack.sheets import decode
from casino.imports import reading
from casino.imports.amounts import WhichColumn

FIXTURES = Path(__file__).parents[1] / "fixtures"
A, B, C, D = 123456789012345678, 234567890123456789, 345678901234567891, 456789012345678912
SAMPLE = (FIXTURES / "balances.csv").read_text("utf-8")
ONE, TWO, SERVER = 412345678901234567, 512345678901234561, 800000000000000001


@pytest.fixture
def read(tmp_path):
    def read_saved(content, guild=77, clamp=False, key=""):
        file = tmp_path / "saved"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return reading.read_files([file], guild, clamp=clamp, key=key).amounts

    return read_saved


def amounts(*spelled, separator=";"):
    rows = (f"{user}{separator}{text}" for user, text in zip((A, B, C, D), spelled, strict=False))
    return "\n".join([f"user_id{separator}balance", *rows])


@pytest.mark.parametrize(
    "saved",
    [
        SAMPLE,
        SAMPLE.encode("utf-8-sig"),
        SAMPLE.encode("cp1252"),
        re.sub(r"(?m)(\d),(\w+)$", r"\1,TAG | \2 ;)", SAMPLE),
        "[Balances]\n" + SAMPLE.replace("balance", "Current Balance"),
        "ID,User," + re.sub(r"(?m)^(\d)", r"\1,\1", SAMPLE.removeprefix("user_id,")),
        amounts("1 250,50 kr", "CHF 500", "0,00 zł", "CA$1000000,25"),
        amounts("1250,50 €", "500 €", "0 €", "1000000,25 €").encode("cp1252"),
        f"```csv\n{SAMPLE}```\n",
        SAMPLE.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        SAMPLE.replace("\n", "\r"),
        SAMPLE.replace(",", ";").replace(".", ","),
        "sep=|\n" + SAMPLE.replace(",", " | "),
        "Balances, December 2026\n\n" + SAMPLE.replace("\n", "\n,,\n") + "Total,1001750.75,\n",
        SAMPLE.replace("user_id,balance", "Discord ID,Balance ($)"),
        re.sub(r"(?m)^(.*),(.*),(.*)$", r"\3,\2,\1,", SAMPLE),
        re.sub(r"(\d{18})", r'="\1"', SAMPLE),
        re.sub(r"(\d{18})", r"'\1", SAMPLE),
        re.sub(r"(\d{18})", r"<@\1>", SAMPLE),
        re.sub(r"(?m),\w+$", "", SAMPLE.partition("\n")[2]),
        amounts('"$1,250.50"', "$500", "$ -", '"$1,000,000.25"', separator=","),
        amounts("1.250,50 €", "500", "0", "1.000.000,25 €"),
        amounts("1\u202f250,5", "5E+02", "0,00", "1'000'000,25"),
    ],
)
def test_each_way_of_saving_gives_the_same_balances(read, saved):
    assert read(saved) == {A: 125_050, B: 50_000, C: 0, D: 100_000_025}


def test_the_rest_of_the_file_settles_a_lone_separator(read):
    assert read(amounts("1.000", "12,50"))[A] == 100_000
    assert read(amounts("1,000", "12.50"))[A] == 100_000


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (SAMPLE.replace(str(B), "2.34568E+17"), r"Row 3 .*2.34568E\+17.* was rounded"),
        (re.sub(r"(\d{15})\d{3}", r"\g<1>000", SAMPLE), "rounded ids such as 123456789012345000"),
        (SAMPLE.replace(str(C), str(A)), f"Row 2 .*{A}.* duplicate in row 4"),
        (SAMPLE.replace(str(B), "two"), "Row 3 .*'two'.* is not a user id"),
        (
            amounts("-5", "(5)", "Infinity", "1e30"),
            "Row 2.*negative.*\nRow 3.*negative.*\nRow 4.*over.*\nRow 5.*over",
        ),
        (amounts("1.000"), "Row 2.*ambiguous"),
        (amounts("5", ""), "Row 3 .*: The balance is missing"),
        (amounts("1,000", separator=","), "Row 2 .* has more cells"),
        (amounts("1,000", "12,50"), "Row 2 .*: 1,000 is ambiguous"),
        (SAMPLE.replace("Zoë", '"Zoë'), "Row 2 opens a quote"),
        (SAMPLE.replace("500.00,two", "1,500"), "Row 3 .* has more cells"),
        (
            re.sub(r"(\d{15})\d{3}", r"\g<1>000.00", SAMPLE, count=3),
            "rounded ids such as 123456789012345000",
        ),
        (f"name,nick,user_id,gold\nMia,mia,,5\nJo,jo,{A},7", "Row 2 .* id is missing"),
        (
            json.dumps([{"user": {"id": A}, "coins": 1}]),
            "or in a column or field beside the amounts",
        ),
        (f"from,to,balance\n{A},{B},5", "Both from and to hold ids"),
        (f"user_id,coins,level\n{A},lots,5", "'lots' cannot be read"),
        (f"guild_id,user_id,balance\n5,{A},5", "no server 77"),
        (json.dumps([{"id": A, "coins": 1}, {"coins": 2}]), "Row 2 .* id is missing"),
        ('{"1": 5, // mine\n"2": 6}', "at '// mine.* line 1"),
        (SAMPLE.encode("utf-16-le"), "Save it as UTF-8"),
        (f"{A}x,1\n{B},2", "Row 1.*not a user id"),
        (f"Rank,User ID,Balance\n#1,{A},5\n#2,,7", "Row 3 .*: The user id is missing"),
        (SAMPLE.replace("balance", "balance (cents)"), "in cents"),
        (f"guild_id,user_id,balance\n1,{A},5\n2,{B},5", "servers: 1, 2. To use"),
        ("a,b,c\n1,2,3", "no Discord user ids"),
        ("user_id,balance\n", "No row has both"),
        ("", "is empty"),
        (b"SQLite format 3\0", "SQLite database"),
        (b"PK\x03\x04", "workbook"),
        ("[{", "not valid JSON"),
        ("[" * 100_000, "nested too deeply"),
        ('{"users": 1}', "no Discord user ids"),
        (
            '[{"user_id": "1", "total": "Infinity"}, {"user_id": "2", "total": -1}, 5]',
            "over.*\n.*negative",
        ),
        ('{"384734293238749": {"MEMBER": {"77": {"1": {}, "1": {}}}}}', "duplicate"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_is_named_by_row(read, saved, message):
    with pytest.raises(BlackjackError, match=message):
        read(saved)


def test_clamping(read):
    assert read(amounts("-5", "Infinity", "1e30"), clamp=True) == {
        A: 0,
        B: MAX_AMOUNT,
        C: MAX_AMOUNT,
    }


def test_unbelievaboat_bare_or_wrapped(read):
    wrapped = (FIXTURES / "unbelievaboat.json").read_text()
    assert read(wrapped) == read(json.dumps(json.loads(wrapped)["users"])) == {A: 1500, B: 700}


def test_reds_bank_by_server_or_global(read):
    bank = (FIXTURES / "red.json").read_text("utf-8")
    assert read(bank) == {A: 1500, B: 700}
    assert read(bank.replace("false", "true")) == {C: 4200}
    with pytest.raises(BlackjackError, match=r"no server 5\. Its servers: 77, 88"):
        read(bank, guild=5)


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(reading.MAX_FILE_BYTES + 1)
    with pytest.raises(BlackjackError, match="256 MiB"):
        reading.read_files([tmp_path / "huge"], 1, clamp=False)


QUESTIONS = {
    "balances-total-is-not-money.csv": {"coins": ["20"], "level": ["7"], "total": ["5400"]},
    "balances-two-candidates.csv": {"starting_balance": ["500"], "gold": ["20"]},
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("file", sorted(FIXTURES.glob("samples/balances-*")), ids=lambda f: f.name)
def test_other_bots_files(read, file, encoding):
    text = file.read_text()
    saved = text.replace("\n", "\r\n").encode(encoding)
    if file.name in QUESTIONS:
        with pytest.raises(WhichColumn) as asked:
            reading.read(decode(saved), SERVER, clamp=False)
        assert asked.value.choices == QUESTIONS[file.name]
    else:
        second = {user: 2_000 for user in (TWO, ONE + 1) if str(user) in text}
        assert read(saved, SERVER) == {ONE: 75_000} | second


@pytest.mark.parametrize(
    "saved",
    [
        json.dumps(
            {f"money_{SERVER}_{A}": 700, f"bank_{SERVER}_{A}": 50, f"daily_{SERVER}_{B}": 9}
        ),
        json.dumps(
            [{"ID": f"money_{SERVER}_{A}", "data": 750}, {"ID": f"money_{C}_{B}", "data": 1}]
        ),
        json.dumps({f"{A}-{SERVER}": {"coins": 750}, f"{A}-{C}": {"coins": 1}}),
        json.dumps({A: {"guilds": {SERVER: {"coins": 750}, C: {"coins": 1}}}}),
        json.dumps({"guilds": {SERVER: {"coins": 1}, C: {"coins": 1}}, "users": {A: 750}}),
        f"ID,json\nmoney_{SERVER}_{A},750\ndaily_{SERVER}_{A},1700000000\nmoney_{C}_{B},1",
        f"Ort,Wer,Geld\n{SERVER},{A},750\n{C},{A},1",
        f"ID,Snowflake,Balance\n1,{A},750",
        f"id,avatar,balance\n{A},https://cdn.discordapp.com/avatars/{B}/a.png,750",
        json.dumps([{"ID": f"money_{A}", "data": 700}, {"ID": f"bank_{A}", "data": 50}]),
        f"Member,Gold\nMia Lee ({A}),750",
        f"Server,{SERVER}\nuser_id,gold\n{A},750",
        f"/* old */\n# mine\n// bot\n{json.dumps({A: 750})}",
    ],
)
def test_an_id_is_known_by_its_shape_wherever_it_stands(read, saved):
    assert read(saved, SERVER) == {A: 75_000}


@pytest.mark.parametrize("depth", [30, 600, 5_000])
def test_deep_json_is_read_or_refused(read, depth):
    try:
        found = read('{"a":' * depth + json.dumps({A: 5}) + "}" * depth)
    except BlackjackError as error:
        found = str(error) if depth > 30 else None
    assert found in ({A: 500}, "This JSON is nested too deeply to be read.")


def test_cash_and_bank_are_summed(read):
    assert read(f"user_id,cash,bank\n{A},-5,12.50\n{B},,1") == {A: 750, B: 100}


@pytest.mark.parametrize(
    "saved",
    [(FIXTURES / "samples/no-ids.csv").read_text(), "user,coins\none,5", '{"one": 5}'],
)
def test_names_alone_are_refused(read, saved):
    with pytest.raises(BlackjackError, match="no Discord user ids"):
        read(saved)


def test_several_files_may_overlap_where_they_agree(tmp_path):
    def page(name, **totals):
        users = [{"user_id": key[1:], "total": total} for key, total in totals.items()]
        (tmp_path / name).write_text(json.dumps({"users": users, "total_pages": 3}))
        return tmp_path / name

    pages = [page("1", u1=9, u2=8), page("2", u2=8, u3=7)]
    found = reading.read_files(pages, 77, clamp=False)
    assert found.amounts == {1: 900, 2: 800, 3: 700}
    assert "2 of 3 pages" in found.notes[0]
    assert "too short to be Discord's: 3" in found.notes[1]
    with pytest.raises(BlackjackError, match="3: User 3 has another balance"):
        reading.read_files([*pages, page("3", u3=6)], 77, clamp=False)


def test_a_huge_sheet_gives_a_result_or_a_refusal(read):
    rows = "".join(f"\n{user},5" for user in range(1, 20_000))
    assert len(read("user_id,balance" + "," * 16_382 + rows)) == 19_999
    assert len(read(f"user_id,balance,{'(' * 130_000}{rows}")) == 19_999
    with pytest.raises(BlackjackError, match="more than 500 columns"):
        read("user_id,balance" + ",x" * 16_382 + rows)


@pytest.mark.parametrize(
    "saved",
    [
        f"1,{A},750 chips\n2,{B},20",
        f"1,{A},one,750\n2,{B},two,20",
        json.dumps([{"userID": A, "coins": 50, "bank": 700}, {"userID": B, "coins": 20}]),
        json.dumps({A: 750.0000000000001, B: 19.999999999999996}),
    ],
)
def test_ranks_other_spellings_and_float_noise(read, saved):
    assert read(saved) == {A: 75_000, B: 2_000}


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (f"1,{A},one\n2,{B},two", "No column .* holds amounts"),
        (f"user_id,cash,bank\n{A},10.50,1.000", "ambiguous"),
        ('{"1": {"wallet": 500, "coins": 3}}', "wallet: 500\n  coins: 3"),
        ('{"1": {"wallet": 500, "bank": {"balance": 1}}}', "bank.balance: 1"),
        ('[{"id": 1, "guild_id": 1, "total": 1}, {"id": 2, "guild_id": 2}]', "servers: 1, 2"),
        (json.dumps({A: {"coins": 7, "loan_amount": 3}, B: {"loan_amount": 5}}), "Row 2.*missing"),
        (json.dumps({A: {"gold": 7, "loan_amount": 3}}), "--key"),
        (json.dumps({A: {"wallet": 1, "in_bank": 2}}), "--key"),
        (json.dumps({A: {"coins": 1, "bank_coins": 2}}), "--key"),
        (json.dumps({A: {"cash": 1, "banked": 2}}), "--key"),
        (json.dumps({A: {"balance": 1, "wallet": 2}}), "--key"),
        (json.dumps({C: {"starting_balance": 1, "users": {A: {"balance": 2}}}}), "no server 77"),
        (json.dumps({C: {"balance": 1, "users": {A: {"gold": 2}}}}), "no server 77"),
        (json.dumps({"bank": {A: 1}, "gold": {A: 2}}), "bank: 1\n  gold: 2"),
        (json.dumps({"data": {A: 1700000000}, "gold": {A: 2}}), "data: 1700000000"),
        (f"| ID | Name | Balance |\n| {A} | a | 7 | 1500 |", "more cells"),
        (f"user_id,cash,bank,total\n{A},700,50,5400", "--key"),
        (f"user_id,wallet,banco\n{A},700,50", "--key"),
        (json.dumps({A: {"wallet": 740, "bank": {"amount": 10, "max": 5000}}}), "bank.amount: 10"),
        (json.dumps({A: {"balance": {"cash": 700, "safe": 50}}}), "balance.safe: 50"),
        (json.dumps({A: {"points": 3, "economy": {"wallet": 1500}}}), "points: 3"),
        (json.dumps({A: {"xp": 7, "gold": None}}), "--key"),
        *(
            (f"user_id,level,gold\n{A},7,{gold}", "--key")
            for gold in ("", "Gold: 7", f"<:c:{B}> 7")
        ),
    ],
)
def test_an_unclear_amount_is_never_guessed(read, saved, message):
    with pytest.raises(BlackjackError, match=message):
        read(saved)


@pytest.mark.parametrize(
    "saved",
    [
        f"| Member | User ID | **Balance** |\n|---|:--|--:|\n| Ann | `{A}` | 750 |\n| | {B} | 20 |",
        f"Name     User ID             Balance\nAnn Lee  {A}      750\n         {B}       20",
        f"user_id balance\n{A} 750\n{B} 20",
        f"{A}   750\n{B}   20",
        json.dumps({"data": {"guilds": {5: {A: 1}, 77: {A: 750, B: 20}}}, "shop": [{"id": 1}]}),
        json.dumps({A: {"economy": {"wallet": 50, "bank": 700}}, B: {"economy": {"wallet": 20}}}),
        json.dumps({A: {"balance": 750, "items": {1: 9}}, B: {"balance": 20, "xp": {"today": 1}}}),
        json.dumps(
            [
                {"id": 5, "members": [{"id": A, "coins": 1}]},
                {"id": 77, "members": [{"id": A, "coins": 750}, {"id": B, "coins": 20}]},
            ]
        ),
    ],
)
def test_markdown_aligned_columns_and_json_at_any_depth(read, saved):
    assert read(saved) == {A: 75_000, B: 2_000}


@pytest.mark.parametrize(
    ("saved", "key", "cents"),
    [
        (json.dumps({"users": {A: 7}, "cooldowns": {A: 1700000000}}), "users", 700),
        (f"{A},1,2", "column 3", 200),
        (f"user_id,coins,coins\n{A},1,2", "coins (3)", 200),
        (f"user_id,amount,cash\n{A},1,2", "amount", 100),
        (f"user_id,points,bal\n{A},1,2", "points", 100),
        (f"user_id,level,total\n{A},1,2", "total", 200),
        (f"user_id,coins,credits\n{A},1,2", "Credits", 200),
        (f"user_id,balance,bank\n{A},1,2", "balance+bank", 300),
        (f"user_id,Gems,XP\n{A},4,9", "gems", 400),
        (json.dumps({A: {"gems": 4, "xp": 9}}), "gems", 400),
        (json.dumps({"gold": {A: 1}, "bank": {A: 2}}), "bank", 200),
        (json.dumps({"a": {"users": {A: 1}}, "b": {"users": {A: 2}}}), "b.users", 200),
        (f"user_id,Coins 2023,Coins 2024\n{A},1,2", "Coins 2024", 200),
        (json.dumps({"xp": {A: 9}, "level": {A: 1}}), "xp", 900),
        (json.dumps({"old": {A: {"coins": 1}}, "new": {A: {"coins": 2}}}), "new", 200),
    ],
)
def test_a_key_says_which_amount_is_meant(read, saved, key, cents):
    assert read(saved, key=key) == {A: cents}
    for unclear in ("", "nothing"):
        with pytest.raises(BlackjackError):
            read(saved, key=unclear)


@pytest.mark.parametrize(
    "saved",
    [
        json.dumps([{"id": 1, "user": A, "money": 1500}]),
        json.dumps({"shop": {1: {"coins": 5}}, "users": {A: {"gold": 1500}}}),
        json.dumps({"users": {A: {"balance": 1500}}, "shop": [{"id": 1, "amount": 5}]}),
        json.dumps({"users": [{"id": A, "coins": 1500}], "paid": [{"id": A, "times": 5}]}),
        json.dumps({A: {"balance": 1500, "loans": {B: 5}, "servers": {C: 1}}}),
        f"rank,user_id,total\n1,{A},1500",
        f"| User ID | Name | Balance |\n|---|---|---|\n| {A} | a \\| 7 | 1500 |",
        f"User ID             Balance\n{A}   $1,500",
        f"guild_id,user_id,balance\n5,{A},3\n77,{A},1500\n5,{B},3",
        f"user_id,balance,name\n{A},1500,Дмитрий".encode("cp1251"),
    ],
)
def test_the_balance_is_found_among_other_ids_and_numbers(read, saved):
    assert read(saved) == {A: 150_000}


def test_reading_stops_at_the_fiftieth_problem(read):
    with pytest.raises(BlackjackError, match=r"Row 51 .* negative.*\n.*may be more"):
        read("id,balance" + "".join(f"\n{user},-5" for user in range(1, 1000)))


def test_too_many_rows_or_values_are_refused_unparsed(read):
    with pytest.raises(BlackjackError, match="over 2,000,000 rows"):
        read("id,balance" + "\n7,5" * 2_000_001)
    with pytest.raises(BlackjackError, match="over 10,000,000 values"):
        read("[" + "[]," * 5_000_001)


@pytest.mark.parametrize("name", ["Zoë", "Иван", "驳罚垦晶驳罚垦晶驳罚", "꧁☬𝓜𝓲𝓪🌸☬꧂", "**Mia**"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_name_in_any_script_leaves_the_figures_alone(read, name, encoding):
    assert read(f"name;user_id;balance\n{name};{A};1\u202f250,50 €".encode(encoding)) == {
        A: 125_050
    }
