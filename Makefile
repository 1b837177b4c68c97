# tmge needs only Go and make. `make help` lists the targets.

export CGO_ENABLED := 0
# For every go command, so that building and testing share what is compiled. No target keeps debugging information.
export GOFLAGS := $(shell go env GOFLAGS) -trimpath -gcflags=all=-dwarf=false

COMMIT  := $(shell git describe --always --dirty --abbrev=12 --exclude='*' 2>/dev/null)
BUILD   := go build -ldflags '-s -w -X tmge/cmd/tmge/internal/front/cli.commit=$(COMMIT)'
EXE     := $(shell go env GOEXE)
TMGE    := bin/tmge$(EXE)
BINDIR  ?= $(if $(PREFIX),$(patsubst ~/%,$(HOME)/%,$(PREFIX)/bin),$(or $(shell go env GOBIN),$(firstword $(subst :, ,$(shell go env GOPATH)))/bin))
TARGETS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
BENCH   ?= .
SEED    ?= 1
SEEDS   ?= 20
DEMO    := bin/demo
ONLY    ?= .
BROWSER := .ci/browser

.PHONY: build run test race soak lint browser browser-bench bench calibrate fuzz install dist demo pictures clean help

build: ## build bin/tmge
	$(BUILD) -o $(TMGE) ./cmd/tmge

run: build ## build and start tmge; ARGS='play candy' passes arguments
	@$(TMGE) $(ARGS)

# A lazier garbage collector speeds up the compiler and the tests alike. Vetting is left to lint.
test race soak lint: export GOGC := 400

# Many tests wait for a disk or another process, so more packages run at once than there are cores.
test: ## run all tests
	go test -vet=off -p $$(($$(getconf _NPROCESSORS_ONLN) + 2)) ./...

# SQLite, translated from C, is left out of the instrumenting: it has its own locks, and would run several times slower.
race: ## run the ledger's, the driver's and the server's tests under the race detector; needs a C compiler
	CGO_ENABLED=1 go test -vet=off -race -gcflags='modernc.org/...=-race=false -d=checkptr=0' ./repo/... $(addprefix ./cmd/tmge/internal/,store/saving play/... club/... app app/soak front/ssh)

soak: ## run the simulated club for 100,000 steps, and show that it finds unmended faults; SEED=21 SEEDS=20 picks others
	go test -vet=off -v -timeout 0 ./cmd/tmge/internal/app/soak -seed $(SEED) -seeds $(SEEDS) -steps 5000 -mutants

lint: ## check formatting, go vet (also for Windows and macOS) and staticcheck
	@unformatted=$$(gofmt -l . .ci); [ -z "$$unformatted" ] || { echo "gofmt would change: $$unformatted"; exit 1; }
	go vet ./... ./.ci/shot
	GOOS=windows go vet ./...
	GOOS=darwin go vet ./...
	go tool staticcheck ./... ./.ci/shot

$(BROWSER)/node_modules: $(BROWSER)/package-lock.json
	cd $(BROWSER) && npm ci --no-audit --no-fund

browser: build $(BROWSER)/node_modules ## lint the browser's script and play it in Chromium; ONLY=Blitz picks tests
	$(BROWSER)/node_modules/.bin/biome ci --error-on-warnings --config-path $(BROWSER)/biome-rules.json $(BROWSER) cmd/tmge/internal/front/web/static
	$(BROWSER)/node_modules/.bin/tsc -p $(BROWSER)
	node --test-reporter=spec $(BROWSER)/all.js '$(ONLY)'

browser-bench: build $(BROWSER)/node_modules ## measure a phone's first board and its frames
	node $(BROWSER)/bench.js

bench: ## run the benchmarks; BENCH=Move picks some
	go test -p 1 -run '^$$' -bench '$(BENCH)' -timeout 60m ./...

calibrate: ## hold the games' figures against their bands; GAME=melee, or Quest's LEVEL='7 8', picks some
	go run ./cmd/tmge/internal/app/calibrate $(GAME) $(LEVEL)

fuzz: ## fuzz each parser for half a minute
	@for file in $$(grep -rl --include='*_test.go' '^func Fuzz' .); do \
	  for name in $$(sed -n 's/^func \(Fuzz[A-Za-z0-9]*\).*/\1/p' $$file); do \
	    go test -run '^$$' -fuzz "^$$name\$$" -fuzztime 30s -fuzzminimizetime 10x $$(dirname $$file) || exit 1; \
	  done; \
	done

install: ## install tmge into Go's bin folder, or PREFIX/bin
	$(BUILD) -o '$(DESTDIR)$(BINDIR)/tmge$(EXE)' ./cmd/tmge
	@echo 'Installed $(BINDIR)/tmge$(EXE)'
	@case ":$$PATH:" in *':$(BINDIR):'*) ;; *) echo 'Add its folder to your PATH: export PATH="$$PATH:$(BINDIR)"' ;; esac

dist: build ## build archives and checksums for every platform into dist/
	@BUILD="$(BUILD)" .ci/dist $(TMGE) $(TARGETS)

demo: build ## show the reports on a made-up ledger, away from your own
	@rm -rf $(DEMO)
	@$(TMGE) simulate --db $(DEMO)/demo.db --games 3000 --players 6 --days 180 --seed 1 --quest --events
	@for report in 'history --limit 8' 'leaderboard --by rating' levels 'player Otter' 'versus Otter Magpie' 'html --output $(DEMO)/report.html'; do \
	  printf '\n$$ tmge report %s\n' "$$report"; $(TMGE) report $$report --db $(DEMO)/demo.db || exit 1; \
	done
	@for event in Cup League; do \
	  printf '\n$$ tmge event show %s\n' $$event; $(TMGE) event show $$event --db $(DEMO)/demo.db || exit 1; \
	done
	@printf '\nOpen $(DEMO)/report.html in a browser, or look around: $(TMGE) --db $(DEMO)/demo.db\n'

pictures: build $(BROWSER)/node_modules ## take the pictures in docs/images again
	.ci/pictures

clean: ## remove bin/ and dist/
	rm -rf bin dist

help: ## list the targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' Makefile
