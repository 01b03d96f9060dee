"""What solo games, tables and tournaments share: a round's moves, clock, bets and looks."""
