/* write.h: boards to text, in the four layouts of sdk(5). */
#ifndef WRITE_H
#define WRITE_H

#include "common/layout.h"

#endif
