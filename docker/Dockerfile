# From the root of the repository: docker build -t kopi -f docker/Dockerfile .
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
WORKDIR /src
# The packages are a layer of their own, which a change to the source leaves in the cache.
COPY scripts/setup scripts/
RUN scripts/setup build package
COPY . .
RUN scripts/package

FROM ${BASE}
# The package knows which libraries it needs on this base.
COPY --from=build /src/build/kopi_*.deb /tmp/kopi.deb
RUN groupadd --gid 10001 kopi \
    && useradd --uid 10001 --gid kopi --home-dir /data --shell /usr/sbin/nologin kopi \
    && install -d -o kopi -g kopi -m 0700 /data \
    && apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends /tmp/kopi.deb \
    && apt-get clean \
    && rm -rf /tmp/kopi.deb /var/lib/apt/lists/*

# Uploads are spooled in the volume too, so the rest of the file system can be read-only.
# The server refuses this address until it is given KOPI_TOKEN or KOPI_NO_AUTH.
ENV KOPI_DB=/data/kopi.db TMPDIR=/data KOPI_HOST=0.0.0.0 KOPI_PORT=8080
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=10s --start-period=60s CMD ["kopi", "health"]
ENTRYPOINT ["kopi"]
CMD ["serve"]
