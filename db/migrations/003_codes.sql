-- Why a player was left out of a deal is a code, which a screen puts into words.
UPDATE chairs SET left_out = CASE left_out
    WHEN 'has another hand open' THEN 'hand-open'
    WHEN 'can no longer cover the bet' THEN 'cannot-cover'
    ELSE 'cannot-bet'
END WHERE left_out IS NOT NULL;
