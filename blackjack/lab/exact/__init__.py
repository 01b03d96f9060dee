"""Works out exact odds, by going through every hand and every draw of the dealer."""
