/* values.h: what options.c needs of values.c, besides the parse functions in filter.h. */
#ifndef VALUES_H
#define VALUES_H

/* Returns "a, b or c", with a prefix before each name. It is meant for die, so it may be called
 * only once, and its text is never freed. */
const char *list_names(const char *prefix, const char *const *names);

#endif
