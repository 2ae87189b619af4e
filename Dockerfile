FROM node:24-bookworm-slim AS build
WORKDIR /src
COPY . .
RUN npm ci --ignore-scripts && npm pack --pack-destination /tmp

FROM node:24-bookworm-slim
# runsc is gVisor, in which uploads are parsed. tini reaps the processes that it leaves behind.
RUN apt-get update \
  && apt-get install --yes --no-install-recommends runsc tini \
  && rm -rf /var/lib/apt/lists/*
RUN --mount=from=build,source=/tmp,target=/build npm install --global /build/vigia-*.tgz \
  && install -d -m 700 -o node -g node /data
USER node
ENV VIGIA_HOME=/data
VOLUME /data
EXPOSE 7341
HEALTHCHECK CMD ["node", "-e", "fetch('http://127.0.0.1:7341/readyz').then((reply) => process.exit(reply.ok ? 0 : 1))"]
ENTRYPOINT ["tini", "--", "vigia"]
CMD ["serve", "--host", "0.0.0.0"]
