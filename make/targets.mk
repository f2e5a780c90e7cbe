# Other processors, systems and toolchains: firmware, ARM under QEMU, the oldest Rust, and the packages of each system.

# A Rust toolchain with the standard libraries for aarch64 Linux and macOS, and the sources to build the others from.
CROSS_RUST ?= build/cross-rust
CROSS_RUST_VERSION := 1.94.0
CROSS_ENV = PATH="$(abspath $(CROSS_RUST))/bin:$(VENV):$$PATH" RUSTC_BOOTSTRAP=1
CROSS_MAKE = $(CROSS_ENV) CARGO_TARGET_DIR=$(CARGO_TARGET_DIR)/cross $(MAKE) -s
FIRMWARE_TARGET ?= thumbv7em-none-eabihf
FIRMWARE_TOOLS ?= arm-linux-gnueabihf-

.PHONY: cross-tools firmware test-targets test-aarch64 test-armv7 test-cortex-m4 test-oldest-rust

$(CROSS_RUST)/bin/cargo:
	micromamba create -qy -p $(abspath $(CROSS_RUST)) -c conda-forge --no-deps \
	    $(addsuffix =$(CROSS_RUST_VERSION),rust rust-src \
	        $(addprefix rust-std-,x86_64-unknown-linux-gnu aarch64-unknown-linux-gnu aarch64-apple-darwin))
	@# The linker that this build of Rust calls. Naming another in Cargo's settings would overrule zig's for manylinux.
	ln -sf "$$(command -v cc)" $(@D)/x86_64-conda-linux-gnu-cc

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

test-targets: test-aarch64 test-armv7 test-cortex-m4 ## Check that ARM, musl and Windows give the same results, and link for macOS

OLDEST_RUST_VERSION := $(shell sed -n 's/^rust-version = "\(.*\)"/\1.0/p' Cargo.toml)
OLDEST_RUST := build/rust-$(OLDEST_RUST_VERSION)

$(OLDEST_RUST)/bin/cargo:
	micromamba create -qy -p $(abspath $(OLDEST_RUST)) -c conda-forge --no-deps \
	    $(addsuffix =$(OLDEST_RUST_VERSION),rust rust-std-x86_64-unknown-linux-gnu)

test-oldest-rust: $(OLDEST_RUST)/bin/cargo ## Check that the command and the C library compile with Cargo.toml's rust-version
	PATH="$(abspath $(OLDEST_RUST))/bin:$$PATH" CARGO_TARGET_DIR=$(CARGO_TARGET_DIR)/oldest \
	    CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc cargo check --locked --workspace

# The packages for each system, built on Linux through CMakeLists.txt, and their tests.

SYSTEMS := manylinux musl windows macos
ZIG_TOOLS := cargo-zigbuild==0.24.1 ziglang==0.17.1

# For each system: Rust's name for it, how Cargo builds it, the wheel's tag, and the jar's folder and file.
target_manylinux := x86_64-unknown-linux-gnu.2.17
build_manylinux := zigbuild
tag_manylinux := manylinux_2_17_x86_64
jar_manylinux := linux-x86-64 lib/libshoshi.so.1

target_musl := x86_64-unknown-linux-musl
build_musl := zigbuild;-Zbuild-std
tag_musl := musllinux_1_2_x86_64
jar_musl := linux-x86-64-musl lib/libshoshi.so.1

target_windows := x86_64-pc-windows-gnu
build_windows := build;-Zbuild-std
tag_windows := win_amd64
jar_windows := win32-x86-64 bin/shoshi.dll

target_macos := aarch64-apple-darwin
build_macos := zigbuild
tag_macos := macosx_13_0_arm64
jar_macos := darwin-aarch64 lib/libshoshi.1.dylib

built = build/$(1)/$(PROFILE)
package = dist/shoshi-$(VERSION)-$(basename $(basename $(target_$(1)))).$(if $(filter windows,$(1)),zip,tar.gz)
each_system = $(addprefix $(1)-,$(SYSTEMS))

.PHONY: packages system-tools test-wheels $(foreach verb,dist wheel test,$(call each_system,$(verb)))

system-tools: $(CROSS_RUST)/bin/cargo
	@.ci/apt cmake file musl-tools g++-mingw-w64-x86-64-posix
	@.ci/pip $(ZIG_TOOLS) hatchling

# -Zbuild-std leaves out these two objects, with which every MinGW program of Rust's starts and ends.
RUST_LIBRARIES := $(CROSS_RUST)/lib/rustlib
$(RUST_LIBRARIES)/$(target_windows)/lib/%.o: | $(CROSS_RUST)/bin/cargo
	mkdir -p $(@D)
	$(CROSS_ENV) rustc --target $(target_windows) --emit obj -o $@ $(RUST_LIBRARIES)/src/rust/library/rtstartup/$*.rs

dist-windows: $(patsubst %,$(RUST_LIBRARIES)/$(target_windows)/lib/rs%.o,begin end)

dist-manylinux dist-musl dist-windows dist-macos: dist-%: system-tools
	$(CROSS_ENV) cmake --log-level=WARNING -S . -B $(call built,$*) -DSHOSHI_PROFILE=$(PROFILE) -DSHOSHI_TARGET=$(target_$*) \
	    -DSHOSHI_CARGO_BUILD='$(build_$*)' -DSHOSHI_CARGO_DIR="$(abspath $(CARGO_TARGET_DIR))/cross" >/dev/null
	$(CROSS_ENV) cmake --build $(call built,$*)
	cmake --install $(call built,$*) --prefix $(call built,$*)/prefix >/dev/null
	cd $(call built,$*) && $(CROSS_ENV) cpack >/dev/null
	install -Dm644 $(call built,$*)/$(notdir $(call package,$*)) $(call package,$*)

wheel-manylinux wheel-musl wheel-windows wheel-macos: wheel-%: dist-%
	cd bindings/python && SHOSHI_PREFIX="$(abspath $(call built,$*))/prefix" SHOSHI_WHEEL_PLATFORM=$(tag_$*) \
	    $(VENV)/hatchling build -t wheel -d "$(abspath dist)"

JAR_LIBRARIES := $(abspath $(BUILD)/jar-libraries)

packages: $(call each_system,wheel) java-tools ## Build an archive and a wheel for each system, and one jar for all, in dist/
	rm -rf "$(JAR_LIBRARIES)" bindings/java/target
	$(foreach system,$(SYSTEMS),install -Dt "$(JAR_LIBRARIES)/$(firstword $(jar_$(system)))" \
	    $(call built,$(system))/prefix/$(lastword $(jar_$(system))) &&) true
	$(MAVEN_POM) -Dshoshi.prefix="$(abspath $(call built,manylinux))/prefix" -Dshoshi.libraries="$(JAR_LIBRARIES)" \
	    -Dmaven.test.skip package
	mv bindings/java/target/shoshi-$(VERSION).jar dist
	rm -r bindings/java/target

test-manylinux test-musl test-windows test-macos: test-%: dist-% stage $(TARGET_REFERENCES)
	$(if $(filter windows,$*),@.ci/apt wine wine64)
	PATH="$(VENV):$$PATH" tests/targets/system.sh "$(STAGED)" $* $(call package,$*) $(TARGET_REFERENCES)

test-wheels: packages stage ## Check the wheels' tags with auditwheel, and run the wheel and the jar of dist/
	@.ci/pip auditwheel
	PATH="$(VENV):$$PATH" tests/targets/packages.sh "$(STAGED)" dist

test-targets: $(call each_system,test) test-wheels

.PHONY: lint-workflow

build/actionlint/bin/actionlint:
	micromamba create -qy -p $(abspath build/actionlint) -c conda-forge --no-deps actionlint

lint-workflow: build/actionlint/bin/actionlint ## Check the GitHub Actions workflow with actionlint
	$< .github/workflows/*.yml
