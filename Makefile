# CONTRIBUTING.md describes these targets.

GO ?= go
# Flags for the sandbox (run), the editor, or for go test (test, bench).
ARGS =
# INSTALL=no leaves the system's packages alone.
INSTALL ?= yes

LINT_VERSION = v2.15.0
LINT_STAMP = bin/.golangci-lint-$(LINT_VERSION)

packages = $(if $(filter no,$(INSTALL)),@true,@scripts/install-packages)

.PHONY: help run editor test lint generate bench
# Two targets at once would fight over apt, and disturb benchmarks.
.NOTPARALLEL:

help:
	@echo 'make run       run the sandbox: a window, or a PNG with no display'
	@echo 'make editor    run the editor; its first build takes some minutes'
	@echo 'make test      run the tests of every module'
	@echo 'make lint      run go vet and golangci-lint on every module'
	@echo 'make generate  write the generated files again'
	@echo 'make bench     run the benchmarks'

run:
	$(packages) run $(if $(filter -validate% --validate%,$(ARGS)),validate)
	$(GO) run ./examples/sandbox $(ARGS)

editor:
	$(packages) build run $(if $(filter -validate% --validate%,$(ARGS)),validate)
	$(GO) run ./editor/cmd/ingot-editor $(ARGS)

test:
	$(packages) test
	$(GO) test -count=1 -timeout 20m $(ARGS) work
	CGO_ENABLED=0 $(GO) test -count=1 ./engine/window ./audio/speaker

lint: $(LINT_STAMP)
	$(packages) build
	$(GO) vet work
	@modules=$$($(GO) list -m -f '{{.Dir}}') && printf '%s\n' "$$modules" | { \
		lint="$$PWD/bin/golangci-lint"; status=0; \
		while IFS= read -r dir; do \
			echo "golangci-lint $${dir##*/}"; \
			(cd "$$dir" && "$$lint" run ./...) || status=1; \
		done; \
		exit $$status; }

generate:
	$(packages) generate
	$(GO) generate work

bench:
	$(packages) test
	$(GO) test -p 1 -timeout 60m -run '^$$' -bench . -benchmem $(ARGS) work

# An install by version ignores go.work, so the linter's dependencies stay out
# of the modules. The linter can only read code as new as the Go that built it.
$(LINT_STAMP):
	GOBIN="$$PWD/bin" GOTOOLCHAIN="$$($(GO) env GOVERSION | sed 's/[ -].*//')+auto" CGO_ENABLED=0 \
		$(GO) install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
	@rm -f bin/.golangci-lint-*
	@touch $@
