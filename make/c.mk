# The C library, and installing it on Linux without CMake. CMakeLists.txt installs the same files on every system.

SONAME := libshoshi.so.$(shell sed -n 's/^const ABI: u32 = \(.*\);/\1/p' crates/capi/build.rs)
# What Rust's standard library needs, for static linking.
SYSTEM_LIBRARIES := -lpthread -ldl -lm
# An installation inside the checkout, for tests and examples to build against.
STAGED := $(abspath $(BUILD)/stage)

.PHONY: library install install-library stage stage-library header

library: $(BUILD)/libshoshi.so $(BUILD)/libshoshi.a ## Build the C library alone

$(BUILD)/libshoshi.so: $(SOURCES)
	$(CARGO) build $(CARGO_FLAGS) $(or $(BOTH),-p shoshi-capi)
	install -D $(CARGO_OUT)/libshoshi.so $@

seal_archive = LD=$(CROSS_COMPILE)ld OBJCOPY=$(CROSS_COMPILE)objcopy AR=$(CROSS_COMPILE)ar \
    sh bindings/c/seal.sh $(CARGO_OUT)/libshoshi.a $@

$(BUILD)/libshoshi.a: $(BUILD)/libshoshi.so
	$(seal_archive)

# Writes the template $(1) to $(2). Paths are relative to the file itself, so an installation can be moved.
fill = sed -e 's|@VERSION@|$(VERSION)|; s|@SYSTEM_LIBRARIES@|$(SYSTEM_LIBRARIES)|' \
    -e 's|@SHARED@|$(SONAME)|; s|@SONAME@|$(SONAME)|; s|@IMPORT@||; s|@STATIC@|libshoshi.a|' \
    -e 's|@LIB@|$(shell realpath -sm --relative-to="$(PREFIX)" "$(LIBDIR)")|' \
    -e 's|@UP@|$(shell realpath -sm --relative-to="$(LIBDIR)" "$(PREFIX)")|' $(1) | install -Dm644 /dev/stdin $(2)

install: all install-library ## Install under PREFIX (and DESTDIR)
	install -D $(SHOSHI) "$(DESTDIR)$(PREFIX)/bin/shoshi"
	$(if $(RUST_TARGET),,$(SHOSHI) manuals "$(DESTDIR)$(PREFIX)/share")
	find models -type f -printf '%P\0' | xargs -0 -I {} install -Dm644 models/{} "$(DESTDIR)$(PREFIX)/share/shoshi/{}"

install-library: library ## Install the C library alone
	install -Dm644 -t "$(DESTDIR)$(PREFIX)/include" include/shoshi.h $(wildcard include/shoshi.hpp)
	install -Dm644 -t "$(DESTDIR)$(PREFIX)/share/doc/shoshi" LICENSE-APACHE LICENSE-MIT
	install -Dm644 -t "$(DESTDIR)$(LIBDIR)" $(BUILD)/libshoshi.a
	install $(BUILD)/libshoshi.so "$(DESTDIR)$(LIBDIR)/$(SONAME)"
	ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/libshoshi.so"
	$(call fill,bindings/c/shoshi.pc.in,"$(DESTDIR)$(LIBDIR)/pkgconfig/shoshi.pc")
	$(call fill,bindings/c/shoshi-config.cmake.in,"$(DESTDIR)$(LIBDIR)/cmake/shoshi/shoshi-config.cmake")
	$(call fill,bindings/c/shoshi-config-version.cmake.in,"$(DESTDIR)$(LIBDIR)/cmake/shoshi/shoshi-config-version.cmake")

stage: ## Install under build/PROFILE/stage, where the tests and examples look
	@$(MAKE) -s install PREFIX="$(STAGED)" LIBDIR="$(STAGED)/lib" DESTDIR=

stage-library:
	@$(MAKE) -s install-library PREFIX="$(STAGED)" LIBDIR="$(STAGED)/lib" DESTDIR=

header: ## Regenerate include/shoshi.h from crates/capi
	SHOSHI_WRITE_HEADER=1 $(CARGO) test --locked --profile $(TEST_PROFILE) -p shoshi-capi --test header

C_WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror
# How a user's build finds the library.
STAGED_FLAGS = $$(PKG_CONFIG_PATH="$(STAGED)/lib/pkgconfig" pkg-config --cflags --libs shoshi) -Wl,-rpath,"$(STAGED)/lib"

.PHONY: c-tools test-c abi-baseline

c-tools:
	@.ci/apt build-essential pkg-config cmake valgrind abigail-tools

test-c: stage c-tools ## Test the installed C and C++ interfaces, and compare the ABI with its baseline
	tests/c/run.sh "$(STAGED)"
	tests/c/cmake.sh "$(STAGED)" $(PROFILE) "$(abspath $(CARGO_TARGET_DIR))" $(EXTRA_CARGO_FLAGS)
	tests/c/abi.sh "$(STAGED)"

abi-baseline: stage-library c-tools ## Record additions to the header in the ABI baseline
	tests/c/abi.sh "$(STAGED)" --update
