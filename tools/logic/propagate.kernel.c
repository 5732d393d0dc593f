/* propagate.kernel.c: following an assumption. */
#include "tools/logic/propagate.h"

#include "tools/base/unroll.h"

#include <stddef.h>

void run_start(struct run *run, const struct graph *graph, unsigned rules, int assumption,
               const node_set *within)
{
    int x = node_of(assumption), is_on = state_of(assumption) == ON;
    run->shown[is_on] = graph->links->only[x];
    run->shown[!is_on] = NO_NODES;
    run->within = *within;
    if (!(rules & WEAK_IN_CELL))
        run->within &= graph->links->of_digit[graph->links->node[x].digit];
    run->graph = graph;
    run->rules = rules;
    run->assumption = assumption;
    run->clash = NO_CLASH;
    run->is_cut = false;
    run->support = NULL;
    run->causes = 1;
    run->cause[0] = (struct cause){is_on ? x : NO_NODE, ASSUMED, .length = is_on};
    run->offs = run->causes_followed = !is_on;
    run->off[0] = x;
    run->offs_followed = run->cause_of_off[0] = run->index[assumption] = 0;
}

/* The nodes from `first` on in the queue of OFFs include one that is ON. Cuts the queue after it,
 * and marks those before it as shown. Returns the queue's length. */
static int end_at_clash(struct run *run, int first)
{
    int at = first;
    for (; !set_has(&run->shown[ON], run->off[at]); at++)
        run->shown[OFF] |= run->graph->links->only[run->off[at]];
    run->clash = literal_of(run->off[at], OFF);
    return at + 1;
}

/* A group that has a true node can give no other. Its tally is set to CLOSED, which is so high that
 * it never comes down to one member. That saves testing the last member of each such group. */
enum { CLOSED = 15 };
static inline void close_groups(uint16_t *tally, const struct link_node *node, uint16_t closed)
{
#pragma GCC unroll 4
    for (int i = 0; i < GROUPS_OF_NODE; i++)
        tally[node->group[i]] = closed;
}

/* An OFF is followed only when no ON is waiting. Each set of rules that the scale uses is passed
 * as a constant, so the compiler makes a loop for it that does not test the rules. */
INLINE void follow_links(struct run *run, unsigned rules, uint16_t *restrict changed, int limit)
{
    const struct links *links = run->graph->links;
    const uint16_t *tally = rules & PAST_CLASH ? run->graph->tally : changed;
    int causes = run->causes, offs = run->offs;
    int next_cause = run->causes_followed, next_off = run->offs_followed;
    for (;;) {
        /* A true node makes all that are weakly linked to it false. */
        for (; next_cause < causes; next_cause++) {
            int x = run->cause[next_cause].node, first = offs;
            node_set news = links->weak[x] & run->within & ~run->shown[OFF];
            fill_list(run->cause_of_off + first, next_cause);
            offs += filter_nodes(links->weak_list[x], links->node[x].weak_count, &news,
                                 run->off + first);
            if (!(rules & PAST_CLASH) && set_any(news & run->shown[ON])) {
                offs = end_at_clash(run, first);
                goto stop;
            }
            run->shown[OFF] |= news;
        }
        if (next_off == offs)
            break;

        /* A false node makes the other member of a group of two true. */
        int x = run->off[next_off];
        run->index[literal_of(x, OFF)] = next_off++;
#pragma GCC unroll 4
        for (int i = first_strong_group(rules); i <= last_strong_group(rules); i++) {
            int group = links->node[x].group[i];
            uint16_t rest = tally[group] - tally_of(x);
            if (rules & DYNAMIC)
                changed[group] = rest;
            int y = tally_node(rest);
            bool is_known = rules & PAST_CLASH && set_has(&run->shown[ON], y);
            if (__builtin_expect((tally_size(rest) ^ 1) | is_known, 1))
                continue;

            int length = run->cause[run->cause_of_off[next_off - 1]].length + 2;
            if (length > limit) {
                run->is_cut = true;
                goto stop;
            }
            run->index[literal_of(y, ON)] = causes;
            run->cause[causes++] = (struct cause){y, group, x, length};
            if (!(rules & PAST_CLASH)) {
                if (set_has(&run->shown[OFF], y)) {
                    run->clash = literal_of(y, ON);
                    goto stop;
                }
                close_groups(changed, &links->node[y], CLOSED);
            }
            run->shown[ON] |= links->only[y];
        }
    }
stop:
    for (; next_off < offs; next_off++)
        run->index[literal_of(run->off[next_off], OFF)] = next_off;
    run->causes = run->causes_followed = causes;
    run->offs = run->offs_followed = offs;
}

bool propagate(struct run *run, struct graph *supposed, int limit)
{
    if (run->rules & PAST_CLASH) {
        if (!(run->rules & STRONG_IN_CELL))
            follow_links(run, STRONG_IN_HOUSE | PAST_CLASH, NULL, limit);
        else if (!(run->rules & STRONG_IN_HOUSE))
            follow_links(run, STRONG_IN_CELL | PAST_CLASH, NULL, limit);
        else
            follow_links(run, ALL_LINKS | PAST_CLASH, NULL, limit);
        return !run->is_cut;
    }

    if (run->causes_followed == 0) /* the assumption is an ON */
        close_groups(supposed->tally, &run->graph->links->node[run->cause[0].node], CLOSED);
    if (!(run->rules & DYNAMIC))
        follow_links(run, ALL_LINKS, supposed->tally, limit);
    else if (!(run->rules & STRONG_IN_CELL))
        follow_links(run, STRONG_IN_HOUSE | DYNAMIC, supposed->tally, limit);
    else
        follow_links(run, ALL_LINKS | DYNAMIC, supposed->tally, limit);
    return run->clash == NO_CLASH && !run->is_cut;
}

void drop_decided(const struct run *run, struct graph *supposed)
{
    supposed->alive &= ~(run->shown[OFF] | run->shown[ON]);
    FOR_NODES (x, run->shown[ON])
        close_groups(supposed->tally, &supposed->links->node[x], 0);
}
