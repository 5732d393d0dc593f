/* crew.c: keep the search full of questions.
 *
 * While there are boards to spare, each asks one question at a time, and none is wasted. As they
 * run out, a board runs several moves side by side, and a move asks several questions at once. */
#include "tools/dig/crew.h"

#include "common/buffer.h"
#include "tools/dig/walk.h"

#include <stdlib.h>

enum {
    DIGGERS = 1024,
    MOST_WITNESSED = 192, /* pits, to bound the memory; the others just ask more */
    STEERING_MARGIN = 5,  /* tenths above the range in which a walk tells near from far */
};

/* One descent under way, or ended and waiting for those before it. */
struct digger {
    struct descent descent;
    struct pit *pit;
    struct digger *younger; /* of the same pit, or the next idle one */
    bool has_ended;
};

/* A site that is being dug. It always has a digger. */
struct pit {
    const struct site *site;
    struct digger *oldest, *youngest;
    int diggers, finds;
    bool is_closed; /* it has its result, and only waits for its diggers */
    struct walk *walk;
    struct witnesses *witnesses;
};

struct crew {
    const struct dig_goal *goal;
    const struct pattern *pattern;
    struct search *search;
    int sites_left;    /* open, or yet to be */
    int witnessed;     /* pits that have witnesses */
    int busy, digging; /* diggers that are not idle, and those that have not ended either */
    struct digger *idle;
    int hired; /* diggers that have ever been used */

    /* The diggers that can advance: a queue in a ring. */
    struct digger *ready[DIGGERS];
    size_t ready_first, ready_end;

    struct digger diggers[DIGGERS];
};

static void make_ready(struct crew *crew, struct digger *digger)
{
    crew->ready[crew->ready_end++ % DIGGERS] = digger;
}

static void send_digger(struct crew *crew, struct pit *pit, struct move move)
{
    struct digger *digger = crew->idle;
    if (digger)
        crew->idle = digger->younger;
    else
        digger = &crew->diggers[crew->hired++];
    crew->busy++;
    crew->digging++;

    if (!pit->witnesses && !cells_empty(move.added) && crew->witnessed < MOST_WITNESSED) {
        pit->witnesses = allocate(CELLS, sizeof *pit->witnesses);
        crew->witnessed++;
    }
    descent_begin(&digger->descent, crew->pattern, pit->site->grid, pit->witnesses, move);
    digger->pit = pit;
    digger->younger = NULL;
    digger->has_ended = false;
    *(pit->diggers++ ? &pit->youngest->younger : &pit->oldest) = digger;
    pit->youngest = digger;
    make_ready(crew, digger);
}

static void dismiss_oldest(struct crew *crew, struct pit *pit)
{
    struct digger *digger = pit->oldest;
    pit->oldest = digger->younger;
    pit->diggers--;
    digger->younger = crew->idle;
    crew->idle = digger;
    crew->busy--;
}

static void close_pit(struct pit *pit, struct find find)
{
    cells_keep(pit->site->puzzle, pit->site->grid, find.clues);
    pit->site->report->outcome = find.surplus ? MISSED_COUNT : find.miss ? MISSED_RATING : DUG;
    pit->is_closed = true;
}

static void take_find(struct crew *crew, struct pit *pit, const struct descent *descent)
{
    int margin = pit->walk && walk_is_steering(pit->walk) ? STEERING_MARGIN : 0;
    struct find find = find_assess(crew->goal, pit->site, descent, margin);
    pit->finds++;
    if (!find.surplus && !find.miss) {
        close_pit(pit, find);
        return;
    }
    if (!pit->walk)
        pit->walk = walk_new(crew->goal, crew->pattern, pit->site);
    walk_note(pit->walk, find);
    if (walk_is_spent(pit->walk))
        close_pit(pit, walk_best(pit->walk));
}

/* Takes the results that are next in order, and sends out new diggers. Moves after the one that
 * hits are wasted, so they are kept to a fraction of those made, or to lanes that would idle. */
static void tend(struct crew *crew, struct pit *pit)
{
    while (pit->diggers && pit->oldest->has_ended) {
        if (!pit->is_closed)
            take_find(crew, pit, &pit->oldest->descent);
        dismiss_oldest(crew, pit);
    }
    int wanted = 1 + pit->finds / 8 + SEARCH_MAX_TASKS / 4 / crew->sites_left;
    struct move move;
    while (!pit->is_closed && pit->diggers < wanted && crew->busy < DIGGERS &&
           walk_next(pit->walk, &move))
        send_digger(crew, pit, move);

    if (!pit->diggers) {
        crew->sites_left--;
        crew->witnessed -= pit->witnesses != NULL;
        walk_free(pit->walk);
        free(pit->witnesses);
    }
}

static void work(struct crew *crew, struct digger *digger)
{
    if (digger->pit->is_closed || descent_advance(&digger->descent)) {
        digger->has_ended = true;
        crew->digging--;
        tend(crew, digger->pit);
        return;
    }
    int rivals = crew->digging > crew->sites_left ? crew->digging : crew->sites_left;
    size_t tag = (size_t)(digger - crew->diggers) * DESCENT_TAGS;
    descent_ask(&digger->descent, crew->search, tag, SEARCH_MAX_TASKS / rivals);
}

void crew_dig(const struct dig_goal *goal, const struct pattern *pattern, const struct site *sites,
              size_t count)
{
    struct pit *pits = allocate(count, sizeof *pits);
    struct crew *crew = reallocate(NULL, 1, sizeof *crew);
    memset(crew, 0, offsetof(struct crew, diggers));
    crew->goal = goal;
    crew->pattern = pattern;
    crew->search = search_new();
    crew->sites_left = (int)count;

    for (size_t opened = 0; crew->sites_left;) {
        while (search_has_room(crew->search)) {
            if (crew->ready_first < crew->ready_end) {
                work(crew, crew->ready[crew->ready_first++ % DIGGERS]);
            } else if (opened < count && crew->busy < DIGGERS) {
                const struct site *site = pits[opened].site = &sites[opened];
                send_digger(crew, &pits[opened++],
                            (struct move){.from = site->start,
                                          .target = site->target,
                                          .random = site->random});
            } else {
                break;
            }
        }
        if (!search_is_busy(crew->search))
            continue;
        const struct search_answer *answers;
        size_t answered = search_round(crew->search, &answers);
        for (size_t i = 0; i < answered; i++) {
            struct digger *digger = &crew->diggers[answers[i].tag / DESCENT_TAGS];
            if (descent_hear(&digger->descent, &answers[i]))
                make_ready(crew, digger);
        }
    }
    search_free(crew->search);
    free(crew);
    free(pits);
}
