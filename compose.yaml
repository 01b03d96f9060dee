services:
  blackjack:
    build: .
    env_file: # Notepad saves .env as .env.txt. Where there are both, .env wins.
      - { path: .env.txt, required: false }
      - { path: .env, required: false }
    environment: # whatever those files say
      BLACKJACK_DB: /data/blackjack.db
      BLACKJACK_HTTP_HOST: 0.0.0.0
      BLACKJACK_HTTP_PORT: 8021
    ports:
      - 127.0.0.1:8021:8021 # /healthz, /metrics and /verify, for this machine alone
    volumes:
      - data:/data
    init: true
    # The bot waits before it connects when few of Discord's 1,000 daily sessions are left.
    restart: unless-stopped
    stop_grace_period: 20s

volumes:
  data:
