# On macOS, iconv is in a library of its own.
bin/sdk-print: override LDLIBS += $(if $(findstring darwin,$(shell $(CC) -dumpmachine)),-liconv)
