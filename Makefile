VERSION = 1.0.0

CFLAGS ?= -O2
PREFIX ?= /usr/local

# What the build needs, kept apart so that CFLAGS is the user's alone.
WARNINGS = -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wformat=2
SDK_CFLAGS = -std=c11 -D_XOPEN_SOURCE=700 -DSDK_VERSION='"$(VERSION)"' -I. -Ibuild -pthread $(WARNINGS)
COMPILE = $(CC) $(SDK_CFLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP

# A *.kernel.c file is compiled once for each instruction set: see common/kernel.h.
KERNELS := portable $(if $(filter x86_64% amd64%,$(shell $(CC) -dumpmachine)),avx2 avx512)
FLAGS_avx2 = -mavx2 -mbmi -mbmi2 -mpopcnt
FLAGS_avx512 = $(FLAGS_avx2) -mavx512f -mavx512bw -mavx512dq -mavx512vl -mavx512vbmi \
	-mavx512vbmi2 -mavx512vpopcntdq -mavx512bitalg -mgfni

TOOLS := $(patsubst tools/%.c,%,$(wildcard tools/sdk-*.c))
# A *.build.c file is a program that runs during the build; its folder's rules.mk says how.
SOURCES := $(filter-out %.build.c,$(wildcard common/*.c tools/*/*.c))
KERNEL_SOURCES := $(filter %.kernel.c,$(SOURCES))
OBJECTS := $(patsubst %.c,build/%.o,$(filter-out $(KERNEL_SOURCES),$(SOURCES))) \
	$(foreach k,$(KERNELS),$(KERNEL_SOURCES:%.kernel.c=build/%.$k.o))
TEST_PROGRAMS := $(patsubst %.c,build/%,$(wildcard tests/*.c))

all: $(TOOLS:%=bin/%)

include $(wildcard tools/*/rules.mk)

build/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

define kernel_rule
build/%.$1.o: %.kernel.c
	@mkdir -p $$(@D)
	$$(COMPILE) -DKERNEL=$1 $$(FLAGS_$1) -c -o $$@ $$<
endef
$(foreach k,$(KERNELS),$(eval $(call kernel_rule,$k)))

# From an archive, the linker takes only the objects that a tool uses.
build/libsdk.a: $(OBJECTS)
	rm -f $@
	$(AR) qcs $@ $^

bin/%: build/tools/%.o build/libsdk.a
	@mkdir -p $(@D)
	$(CC) -pthread $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LDLIBS)

$(TEST_PROGRAMS): %: %.o build/libsdk.a
	$(CC) -pthread $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LDLIBS)

test: all $(TEST_PROGRAMS)
	bats tests

clean:
	rm -rf bin build

.PHONY: all test clean
.SECONDARY:
.DELETE_ON_ERROR:

-include $(wildcard build/*/*.d build/*/*/*.d)
