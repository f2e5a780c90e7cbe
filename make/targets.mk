# Other processors and toolchains: the firmware library, tests under QEMU, and the oldest Rust that Shoshi supports.

# A Rust toolchain with aarch64's standard library, and the sources to build the others from.
CROSS_RUST ?= build/cross-rust
CROSS_RUST_VERSION := 1.94.0
CROSS_MAKE = PATH="$(abspath $(CROSS_RUST))/bin:$$PATH" RUSTC_BOOTSTRAP=1 CARGO_TARGET_DIR=$(CARGO_TARGET_DIR)/cross \
    CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc $(MAKE) -s
FIRMWARE_TARGET ?= thumbv7em-none-eabihf
FIRMWARE_TOOLS ?= arm-linux-gnueabihf-

.PHONY: cross-tools firmware test-targets test-aarch64 test-armv7 test-cortex-m4 test-oldest-rust

$(CROSS_RUST)/bin/cargo:
	micromamba create -qy -p $(abspath $(CROSS_RUST)) -c conda-forge --no-deps \
	    $(addsuffix =$(CROSS_RUST_VERSION),rust rust-src rust-std-x86_64-unknown-linux-gnu rust-std-aarch64-unknown-linux-gnu)

cross-tools: $(CROSS_RUST)/bin/cargo
	@.ci/apt gcc-aarch64-linux-gnu libc6-dev-arm64-cross gcc-arm-linux-gnueabihf libc6-dev-armhf-cross pkg-config \
	    qemu-user qemu-system-arm

$(BUILD)/libshoshi-firmware.a: $(SOURCES)
	$(CARGO) rustc $(CARGO_FLAGS) -p shoshi-capi --no-default-features --features firmware --crate-type staticlib
	mkdir -p $(@D)
	$(seal_archive)

FIRMWARE := build/$(FIRMWARE_TARGET)/firmware/libshoshi-firmware.a

firmware: cross-tools ## Build the static library for a Cortex-M4 with no operating system
	$(CROSS_MAKE) $(FIRMWARE) RUST_TARGET=$(FIRMWARE_TARGET) CROSS_COMPILE=$(FIRMWARE_TOOLS) PROFILE=firmware \
	    EXTRA_CARGO_FLAGS=-Zbuild-std=core,alloc

# The references on which all processors must agree. The dev sets join them where they are at hand.
TARGET_REFERENCES := tests/c/references.txt $(if $(wildcard $(SHARED)/data/references/dev),$(BENCH_REFERENCES))

# Builds for the Rust target $(1) with the tools $(2) and Cargo's flags $(3), and tests under QEMU's processor $(4).
define test_linux
$(CROSS_MAKE) stage-library RUST_TARGET=$(1) CROSS_COMPILE=$(2)- EXTRA_CARGO_FLAGS=$(3)
tests/targets/linux.sh "$(STAGED)" "$(abspath build/$(1)/$(PROFILE)/stage)" $(2) $(4) $(TARGET_REFERENCES)
endef

test-aarch64: cross-tools stage-library $(TARGET_REFERENCES)
	$(call test_linux,aarch64-unknown-linux-gnu,aarch64-linux-gnu,,aarch64)

test-armv7: cross-tools stage-library $(TARGET_REFERENCES)
	$(call test_linux,armv7-unknown-linux-gnueabihf,arm-linux-gnueabihf,-Zbuild-std,arm)

test-cortex-m4: firmware stage-library $(TARGET_REFERENCES)
	tests/targets/firmware.sh "$(STAGED)" $(FIRMWARE) $(TARGET_REFERENCES)

test-targets: test-aarch64 test-armv7 test-cortex-m4 ## Check under QEMU that ARM processors give the same spans

OLDEST_RUST_VERSION := $(shell sed -n 's/^rust-version = "\(.*\)"/\1.0/p' Cargo.toml)
OLDEST_RUST := build/rust-$(OLDEST_RUST_VERSION)

$(OLDEST_RUST)/bin/cargo:
	micromamba create -qy -p $(abspath $(OLDEST_RUST)) -c conda-forge --no-deps \
	    $(addsuffix =$(OLDEST_RUST_VERSION),rust rust-std-x86_64-unknown-linux-gnu)

test-oldest-rust: $(OLDEST_RUST)/bin/cargo ## Check that the command and the C library compile with Cargo.toml's rust-version
	PATH="$(abspath $(OLDEST_RUST))/bin:$$PATH" CARGO_TARGET_DIR=$(CARGO_TARGET_DIR)/oldest \
	    CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc cargo check --locked --workspace
