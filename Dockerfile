# Any image with Python 3.11 or later and its venv module will do.
ARG BASE=docker.io/library/python:3.13-slim
FROM ${BASE} AS build
WORKDIR /source
COPY requirements.txt requirements-dev.txt ./
COPY pyproject.toml README.md ./
COPY blackjack blackjack
COPY bot bot
COPY casino casino
COPY cogs cogs
COPY db db
COPY discord_blackjack discord_blackjack
COPY distributions/nesting.py distributions/
RUN python3 -m venv /app \
    && /app/bin/pip install --no-cache-dir --constraint requirements.txt . \
    && (/app/bin/pip install --no-cache-dir --only-binary :all: -c requirements-dev.txt numba \
        || echo "Going on without the fast simulator.")

FROM ${BASE}
COPY --from=build /app /app
RUN groupadd --gid 10021 blackjack \
    && useradd --uid 10021 --gid 10021 --home-dir /data --no-create-home blackjack \
    && install --directory --owner blackjack --group blackjack /data
# The home folder is the volume, so numba and matplotlib keep their caches there.
ENV PATH=/app/bin:$PATH \
    HOME=/data \
    container=oci \
    BLACKJACK_DB=/data/blackjack.db \
    BLACKJACK_REQUIRE_VOLUME=1 \
    BLACKJACK_HTTP_PORT=8021
USER 10021:10021
WORKDIR /data
# There is no VOLUME, which Railway refuses. Mount one at /data: without it the bot makes no database.
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["blackjack-bot", "health"]
CMD ["blackjack-bot"]
