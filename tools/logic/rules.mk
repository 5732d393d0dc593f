# The chain engine is compiled once more, as a portable kernel with larger sets: see chains.h.
CHAIN_ENGINE := $(filter-out %/singles.kernel.c,$(wildcard tools/logic/*.kernel.c))
OBJECTS += $(CHAIN_ENGINE:%.kernel.c=build/%.wide.o)

build/tools/logic/%.wide.o: tools/logic/%.kernel.c build/settings
	@mkdir -p $(@D)
	$(COMPILE) -DKERNEL=wide -DWIDE_SETS $(FLAGS_portable) -c -o $@ $<
