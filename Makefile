# CONTRIBUTING.md describes these targets.

export GO ?= go
# Arguments for what a target runs, such as the sandbox or go test.
ARGS =
# INSTALL=no leaves the system's packages alone.
INSTALL ?= yes

LINT_VERSION = v2.15.0
LINT_STAMP = bin/.golangci-lint-$(LINT_VERSION)

packages = $(if $(filter no,$(INSTALL)),@true,@scripts/install-packages)

.PHONY: help run new editor test race race-short lint generate api bench dist release release-check
# Two targets at once would fight over apt, and disturb benchmarks.
.NOTPARALLEL:

help:
	@echo 'make run            run the sandbox: a window, or a PNG with no display'
	@echo 'make new            make a game in the folder that ARGS names'
	@echo 'make editor         run the editor; its first build takes some minutes'
	@echo 'make test           run the tests of every module'
	@echo 'make race           the same, with the race detector'
	@echo 'make race-short     the quicker part of that'
	@echo 'make lint           run go vet and golangci-lint; check each go.mod, and the API record'
	@echo 'make generate       write the generated files and the API record again'
	@echo 'make api            write the API record alone'
	@echo 'make bench          run the commands of docs/performance.md; ARGS=audio runs one section'
	@echo 'make dist           write dist/proxy and dist/ingot.git, and say how to use them'
	@echo 'make release        give each changed module its next version'
	@echo 'make release-check  fail if a module has unreleased changes'

run:
	$(packages) run $(if $(filter -validate% --validate%,$(ARGS)),validate)
	$(GO) run ./examples/sandbox $(ARGS)

new:
	$(packages) build run
	$(GO) run ./editor/cmd/ingot-new $(ARGS)

editor:
	$(packages) build run $(if $(filter -validate% --validate%,$(ARGS)),validate)
	$(GO) run ./editor/cmd/ingot-editor $(ARGS)

# make lint runs the whole of go vet, so the tests leave out their part of it.
test:
	$(packages) test
	scripts/with-glslcache scripts/test-modules -vet=off -count=1 -timeout 30m $(ARGS)
	CGO_ENABLED=0 $(GO) test -vet=off -count=1 ./engine/window ./audio/speaker

race:
	$(packages) test
	scripts/test-modules -race -count=1 -timeout 90m $(ARGS)

race-short:
	$(packages) test
	scripts/test-races -vet=off -count=1 -timeout 20m $(ARGS)

lint: $(LINT_STAMP)
	$(packages) build
	$(GO) vet work
	@modules=$$($(GO) list -m -f '{{.Dir}}') && printf '%s\n' "$$modules" | { \
		lint="$$PWD/bin/golangci-lint"; status=0; \
		while IFS= read -r dir; do \
			echo "golangci-lint $${dir##*/}"; \
			(cd "$$dir" && "$$lint" run ./...) || status=1; \
			GOWORK=off $(GO) -C "$$dir" mod tidy -diff || \
				{ echo "$${dir##*/}: not tidy; run GOWORK=off go mod tidy there" >&2; status=1; }; \
		done; \
		exit $$status; }
	$(GO) run ./tools/cmd/api -check

generate:
	$(packages) generate
	$(GO) generate work
	$(GO) run ./tools/cmd/api

api:
	$(GO) run ./tools/cmd/api $(ARGS)

bench:
	$(packages) test bench
	@scripts/bench docs/performance.md $(ARGS)

dist:
	@$(GO) run ./tools/cmd/release dist

release:
	$(GO) run ./tools/cmd/api -check
	$(GO) run ./tools/cmd/release bump $(ARGS)

release-check:
	$(GO) run ./tools/cmd/release check

# An install by version ignores go.work, so the linter's dependencies stay out
# of the modules. The linter can only read code as new as the Go that built it.
$(LINT_STAMP):
	GOBIN="$$PWD/bin" GOTOOLCHAIN="$$($(GO) env GOVERSION | sed 's/[ -].*//')+auto" CGO_ENABLED=0 \
		$(GO) install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
	@rm -f bin/.golangci-lint-*
	@touch $@
