services:
  blackjack:
    build: .
    env_file: .env
    environment:
      BLACKJACK_DB: /data/blackjack.db # on the volume, whatever .env says
    volumes:
      - data:/data
    init: true
    # Docker backs off between restarts. A token that is wrong fails before the gateway is
    # reached, so it does not use up Discord's 1,000 connections a day.
    restart: unless-stopped
    stop_grace_period: 20s

volumes:
  data:
