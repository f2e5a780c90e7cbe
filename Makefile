# Builds, tests and installs Shoshi. `make help` lists the targets; each area adds its own in make/.

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
# Cargo's profiles: release, quick or dev.
PROFILE ?= release
TEST_PROFILE ?= dev
# The corpora and scorers. Only retraining and measuring read them.
SHARED ?= ../shared
CARGO ?= cargo
CARGO_TARGET_DIR ?= target
# For cross builds: Rust's name for the target, and the prefix of its gcc and binutils.
RUST_TARGET ?=
CROSS_COMPILE ?=

DATA = $(SHARED)/data
TRAIN = $(DATA)/references/train
DEV = $(DATA)/references/dev
VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
CARGO_FLAGS := --locked --profile $(PROFILE) $(EXTRA_CARGO_FLAGS)
ifneq ($(RUST_TARGET),)
CARGO_FLAGS += --target $(RUST_TARGET) --config 'target.$(RUST_TARGET).linker="$(CROSS_COMPILE)gcc"'
CC := $(CROSS_COMPILE)gcc
endif
CARGO_OUT := $(CARGO_TARGET_DIR)/$(RUST_TARGET:=/)$(PROFILE:dev=debug)
BUILD := build/$(RUST_TARGET:=/)$(PROFILE)
# Cargo runs only when one of these is newer, so `sudo make install` after `make` needs no Rust on root's path.
SOURCES := Cargo.toml Cargo.lock build.rs $(shell find src crates languages models -type f)
# The command, for recipes that run it.
SHOSHI := $(BUILD)/shoshi

EVERYTHING := --workspace --features shoshi-cli/synthetic

.DELETE_ON_ERROR:
.PHONY: all test lint clean help

# With the same packages named, the command and the C library share one compilation of what they stand on.
all: BOTH = -p shoshi -p shoshi-cli -p shoshi-capi
all: library $(SHOSHI) ## Build the command and the C library

$(SHOSHI): $(SOURCES)
	$(CARGO) build $(CARGO_FLAGS) $(BOTH) --bin shoshi
	install -D $(CARGO_OUT)/shoshi $@

test: ## Run the Rust tests, of every crate
	$(CARGO) test --locked --profile $(TEST_PROFILE) $(EVERYTHING)

lint: ## Check the format, run clippy, and check the library without `std` and without its models
	$(CARGO) fmt --all --check
	$(CARGO) clippy --locked $(EVERYTHING) --all-targets -- -D warnings
	set -e; for feature in '' embedded std; do \
	    $(CARGO) check --locked --quiet -p shoshi --no-default-features --features "$$feature"; \
	done

clean: ## Remove everything that was built
	rm -rf build dist
	$(CARGO) clean

help: ## List the targets
	@sed -n 's/^\([a-z0-9-]*\):.* ## /\1\t/p' $(MAKEFILE_LIST) | expand -t 20

include $(wildcard make/*.mk)
