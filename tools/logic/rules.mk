# The chain engine is compiled once more, as a portable kernel with larger sets: see chains.h.
OBJECTS += $(patsubst %.kernel.c,build/%.wide.o,$(wildcard tools/logic/*.kernel.c))

build/tools/logic/%.wide.o: tools/logic/%.kernel.c build/settings
	@mkdir -p $(@D)
	$(COMPILE) -DKERNEL=wide -DWIDE_SETS $(FLAGS_portable) -c -o $@ $<
