FROM python:3.13-slim AS build
ENV UV_PYTHON_DOWNLOADS=never UV_COMPILE_BYTECODE=1 UV_LINK_MODE=copy UV_PROJECT_ENVIRONMENT=/opt/wingbean
WORKDIR /src
RUN pip install --no-cache-dir uv==0.13.15
# The dependencies have a layer of their own, which a change to the code leaves cached.
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --extra postgres --no-install-project
COPY README.md ./
COPY bot bot
COPY cogs cogs
COPY renderers renderers
RUN uv sync --frozen --no-dev --extra postgres --no-editable

FROM python:3.13-slim
# Debian drops a package's old versions, so a pinned one would soon fail to build.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 wingbean && install --directory --owner wingbean /data
COPY --from=build /opt/wingbean /opt/wingbean
ENV PATH=/opt/wingbean/bin:$PATH DATABASE_PATH=/data/wingbean.db PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
VOLUME /data
ENTRYPOINT ["wingbean"]
# Discord resets a token after 1,000 logins in a day. Two minutes between failures allows 720.
CMD ["run", "--pause-on-failure", "120"]
