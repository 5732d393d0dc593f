/* symmetry.c: hand each request to the kernel in use. */
#include "tools/symmetry/kernels.h"

void symmetry_minlex(const struct board *boards, size_t count, struct board *forms,
                     uint32_t *automorphisms)
{
    KERNEL_PICK(find_minlexes)(boards, count, forms, automorphisms);
}
