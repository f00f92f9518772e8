GO ?= go
COMMIT := $(shell git rev-parse --short=12 HEAD 2>/dev/null)
LDFLAGS := -s -w -X estate/internal/buildinfo.commit=$(COMMIT)
# The race detector needs cgo, and cgo needs a C compiler.
RACE := $(shell [ "$$($(GO) env CGO_ENABLED)" = 1 ] && command -v "$$($(GO) env CC)" >/dev/null && echo -race)

.PHONY: build test

build:
	CGO_ENABLED=0 $(GO) build -trimpath -ldflags '$(LDFLAGS)' -o bin/ ./cmd/...

test:
	$(GO) test $(RACE) ./...

.PHONY: demo
demo: build
	rm -rf bin/demo
	cp -R testdata/demo bin/demo
	bin/estate index bin/demo
	bin/estate q -w bin/demo 'consumers of payments-api /v2/charge'
