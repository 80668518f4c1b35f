# The compiler runs on the builder's own platform and cross-compiles, which
# needs no emulation since nothing uses cgo.
FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH
ARG VERSION=dev
RUN CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH \
    go build -trimpath -ldflags "-s -w -X main.version=$VERSION" -o /out/bin/spiderbot ./cmd/spiderbot \
    && mkdir /out/data /out/backups

# Time zones, fonts, art and migrations are inside the binary.
FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/bin/spiderbot /usr/local/bin/
# A new named volume takes its owner from these folders.
COPY --from=build --chown=65532:65532 /out/data /data
COPY --from=build --chown=65532:65532 /out/backups /backups
USER 65532:65532
WORKDIR /data
VOLUME /data
# Temporary files go in /data, which is writable even in a read-only container.
ENV PATH=/usr/local/bin \
    SPIDER_DB=/data/spider.db \
    SPIDER_LISTEN=:9090 \
    TMPDIR=/data
EXPOSE 9090
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s --retries=3 CMD ["spiderbot", "health"]
ENTRYPOINT ["spiderbot"]
CMD ["serve"]
