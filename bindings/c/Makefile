# `make`, then `make install PREFIX=...`. Installing runs no cargo, so it can be done as root.

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
PROFILE ?= release
CARGO ?= cargo
CARGO_TARGET_DIR ?= target

built = $(CARGO_TARGET_DIR)/$(PROFILE:dev=debug)
version = $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
lib = $(DESTDIR)$(LIBDIR)
include = $(DESTDIR)$(INCLUDEDIR)

.PHONY: all install uninstall header

all:
	$(CARGO) build --locked --profile $(PROFILE) --target-dir "$(CARGO_TARGET_DIR)"

install:
	@test -f "$(built)/libbetza_c.a" || { echo "run make first" >&2; exit 1; }
	install -d "$(include)" "$(lib)/pkgconfig"
	install -m 644 include/betza.h "$(include)"
	install -m 644 "$(built)/libbetza_c.a" "$(lib)/libbetza.a"
	install -m 755 "$(built)/libbetza_c.so" "$(lib)/libbetza.so.0"
	ln -sf libbetza.so.0 "$(lib)/libbetza.so"
	sed -e 's|@PREFIX@|$(PREFIX)|' -e 's|@LIBDIR@|$(LIBDIR)|' -e 's|@INCLUDEDIR@|$(INCLUDEDIR)|' \
	    -e 's|@VERSION@|$(version)|' betza.pc.in >"$(lib)/pkgconfig/betza.pc"
	chmod 644 "$(lib)/pkgconfig/betza.pc"

uninstall:
	rm -f "$(include)/betza.h" "$(lib)/pkgconfig/betza.pc" \
	    "$(lib)/libbetza.a" "$(lib)/libbetza.so" "$(lib)/libbetza.so.0"

header:
	$(CARGO) run --locked --quiet --package betza-header >include/betza.h.new
	mv include/betza.h.new include/betza.h
