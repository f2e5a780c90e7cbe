# The C library, and installing.

# The number in the soname. docs/c.md says when it changes.
ABI := 1
SONAME := libshoshi.so.$(ABI)
LIBRARY_FEATURES := capi,embedded,formats,lists,link
# What Rust's standard library needs, for static linking.
SYSTEM_LIBRARIES := -lpthread -ldl -lm
# An installation inside the checkout, for tests and examples to build against.
STAGE := $(abspath $(BUILD)/stage)

.PHONY: library install install-library stage stage-library header

library: $(BUILD)/libshoshi.so $(BUILD)/libshoshi.a ## Build the C library alone

$(BUILD)/libshoshi.so: $(SOURCES)
	$(CARGO) rustc --locked --profile $(PROFILE) --lib --no-default-features --features $(LIBRARY_FEATURES) \
	    --crate-type cdylib,staticlib -- -C link-arg=-Wl,-soname,$(SONAME)
	install -D $(CARGO_OUT)/libshoshi.so $@

# Copies the archive $(2) to the target, with the binutils of prefix $(1), leaving only our functions visible.
# Rust's own symbols would clash with those of another Rust library in the same program.
define seal_archive
$(1)ld -r --gc-sections --force-group-allocation -o $(@:.a=.o) $(2) \
    $$($(1)readelf -sW $(2) | awk '$$5 == "GLOBAL" && $$8 ~ /^shoshi_/ { print "-u", $$8 }')
$(1)objcopy --wildcard --keep-global-symbol='shoshi_*' --strip-debug -R .llvmbc -R .llvmcmd $(@:.a=.o)
rm -f $@ && $(1)ar rcsD $@ $(@:.a=.o) && rm $(@:.a=.o)
endef

$(BUILD)/libshoshi.a: $(BUILD)/libshoshi.so
	$(call seal_archive,,$(CARGO_OUT)/libshoshi.a)

# Writes the template $(1) to $(2). Paths are relative to the file itself, so an installation can be moved.
fill = sed -e 's|@VERSION@|$(VERSION)|; s|@SONAME@|$(SONAME)|; s|@SYSTEM_LIBRARIES@|$(SYSTEM_LIBRARIES)|' \
    -e 's|@LIB@|$(shell realpath -sm --relative-to="$(PREFIX)" "$(LIBDIR)")|' \
    -e 's|@UP@|$(shell realpath -sm --relative-to="$(LIBDIR)" "$(PREFIX)")|' $(1) | install -Dm644 /dev/stdin $(2)

install: all install-library ## Install under PREFIX (and DESTDIR)
	install -D $(SHOSHI) "$(DESTDIR)$(PREFIX)/bin/shoshi"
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
	@$(MAKE) -s install PREFIX="$(STAGE)" LIBDIR="$(STAGE)/lib" DESTDIR=

stage-library:
	@$(MAKE) -s install-library PREFIX="$(STAGE)" LIBDIR="$(STAGE)/lib" DESTDIR=

header: ## Regenerate include/shoshi.h from src/capi
	SHOSHI_WRITE_HEADER=1 $(CARGO) test --locked --profile $(TEST_PROFILE) --no-default-features --features header --test header

C_WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror
# How a user's build finds the library.
STAGED_FLAGS = $$(PKG_CONFIG_PATH="$(STAGE)/lib/pkgconfig" pkg-config --cflags --libs shoshi) -Wl,-rpath,"$(STAGE)/lib"
