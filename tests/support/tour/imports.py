"""Importing and exporting balances."""


async def screens(guide):
    club, me, press = guide.club, guide.me, guide.press
    rows = f"user_id,balance,name\n{me.id},1250.50,\n412345678901234567,20,Mia 🌸"
    saved = ("balances.csv", rows.encode())
    bad = ("balances.csv", f"{rows}\n5,-1,\n6,lots,".encode())
    yield "import: unreadable", await club.casino("import", file=bad)
    yield "import", (asked := await club.casino("import", file=saved))
    yield "import: done", await press(asked, "import")
    yield "import: again", await club.casino("import", file=saved, add=True)
    rows = f"user_id,level,total,coins,bank\n{me.id},7,5400,20,1200\n412345678901234567,2,310,75,0"
    unclear = await club.casino("import", file=("balances.csv", rows.encode()))
    yield "import: which column", unclear
    await club.admin.select(unclear, ["0", "3"])
    yield "import: column picked", unclear
    numbered = ("balances.csv", b"id,username,balance\n1,Mia,5\n2,Christian,6")
    yield "import: short ids", await club.casino("import", file=numbered)
    yield "export", await club.casino("export")
