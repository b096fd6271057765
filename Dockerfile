FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -o /stemma ./cmd/stemma

# Alpine brings root certificates, and wget for the health check.
FROM alpine:3.22
RUN adduser -D -u 10001 stemma && install -d -o stemma -m 700 /data /models
COPY --from=build /stemma /usr/local/bin/stemma
USER 10001
ENV STEMMA_DATA=/data STEMMA_MODELS_DIR=/models STEMMA_LISTEN=0.0.0.0:8080
VOLUME /data /models
EXPOSE 8080
HEALTHCHECK --interval=10s --start-period=60s CMD ["wget", "-q", "-O", "/dev/null", "http://127.0.0.1:8080/healthz"]
ENTRYPOINT ["stemma"]
CMD ["serve"]
