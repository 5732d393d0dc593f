/* kernels.h: the vector code behind symmetry.h. */
#ifndef SYMMETRY_KERNELS_H
#define SYMMETRY_KERNELS_H

#include "common/kernel.h"
#include "tools/symmetry/symmetry.h"

typedef void minlex_function(const struct board *boards, size_t count, struct board *forms,
                             uint32_t *automorphisms);
KERNEL_DECLARE(minlex_function, find_minlexes);

#endif
