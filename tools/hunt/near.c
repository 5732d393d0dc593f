/* near.c: list the neighbours of boards.
 *
 * Take clues x and y off a board. Its solutions then fall into four classes: those that keep both
 * digits, those that differ at x alone, at y alone, and at both. Only the last class is particular
 * to the pair. So each class is tallied once, the smaller removals first, and a candidate that they
 * have seen twice is not asked about again. Few are left for a pair. */
#include "tools/hunt/hunt.h"

#include "common/buffer.h"
#include "tools/hunt/tally.h"

#include <stdlib.h>

/* So many jobs, or boards to try, keep the search full to near the end, and stay in the cache. */
enum { JOBS_AT_ONCE = 1024 };

/* Some clues of a board, as places in its list of clues; the higher comes second. */
struct removal {
    int count, clue[MOVE_MOST_CLUES];
};

/* A board whose neighbours are wanted. */
struct origin {
    const struct board *board;
    size_t index;
    int clues;
    uint8_t clue_cell[CELLS];
    struct tally_job *classes[MOVE_MOST_CLUES + 1]; /* by the size and the rank of the removal */
};

struct listing {
    struct search *search;
    neighbour_sink *sink;
    void *context;

    /* Boards that wait for a verdict, or for a job that tells which second clues complete them. */
    size_t waiting;
    struct board boards[JOBS_AT_ONCE];
    size_t index[JOBS_AT_ONCE];
    struct tally_job jobs[JOBS_AT_ONCE];
    struct candidates second_clues[JOBS_AT_ONCE];
    enum verdict verdicts[JOBS_AT_ONCE];
};

static size_t count_removals(int clues, int size)
{
    return size == 0 ? 1 : size == 1 ? (size_t)clues : (size_t)(clues * (clues - 1) / 2);
}

/* Removals of one size are ranked by their last clue, and then by their first. */
static struct removal removal_at(int size, size_t rank)
{
    if (size < 2)
        return (struct removal){size, {(int)rank}};
    int second = 1;
    while (rank >= (size_t)second)
        rank -= (size_t)second++;
    return (struct removal){2, {(int)rank, second}};
}

static struct origin origin_of(const struct board *boards, size_t index)
{
    struct origin origin = {.board = &boards[index], .index = index};
    for (int cell = 0; cell < CELLS; cell++)
        if (origin.board->cell[cell])
            origin.clue_cell[origin.clues++] = (uint8_t)cell;
    return origin;
}

static struct board board_without(const struct origin *origin, struct removal removal)
{
    struct board board = *origin->board;
    for (int i = 0; i < removal.count; i++)
        board.cell[origin->clue_cell[removal.clue[i]]] = 0;
    return board;
}

/* The digits that each hole of `board` may get as a new clue: those that clash with no clue, less
 * the one that the origin had there. */
static struct candidates new_clues(const struct origin *origin, const struct board *board)
{
    struct candidates fresh = candidates_of(board);
    for (int i = 0; i < origin->clues; i++) {
        int cell = origin->clue_cell[i];
        fresh.of[cell] &= ~digit_bit(origin->board->cell[cell]);
    }
    return fresh;
}

/* Hands over the board with each of the clues in turn. */
static void put_each(struct listing *listing, size_t index, struct board board,
                     const struct candidates *clues)
{
    for (int cell = 0; cell < CELLS; cell++) {
        FOR_BITS (digit, clues->of[cell]) {
            board.cell[cell] = (uint8_t)(digit + 1);
            listing->sink(listing->context, index, &board);
            board.cell[cell] = 0;
        }
    }
}

static void keep_seen_once(struct candidates *restrict clues, const struct sightings *seen)
{
    for (int cell = 0; cell < PADDED_CELLS; cell++)
        clues->of[cell] &= seen->once.of[cell] & ~seen->twice.of[cell];
}

/* Moves that give few boards, each of which is simply solved. */

static void solve_waiting(struct listing *listing)
{
    search_solve(listing->boards, listing->waiting, listing->verdicts, NULL);
    for (size_t i = 0; i < listing->waiting; i++)
        if (listing->verdicts[i] == ONE_SOLUTION)
            listing->sink(listing->context, listing->index[i], &listing->boards[i]);
    listing->waiting = 0;
}

static void try_board(struct listing *listing, size_t index, const struct board *board)
{
    listing->index[listing->waiting] = index;
    listing->boards[listing->waiting++] = *board;
    if (listing->waiting == JOBS_AT_ONCE)
        solve_waiting(listing);
}

static void try_other_digits(struct listing *listing, const struct origin *origin,
                             struct removal removal)
{
    struct board board = board_without(origin, removal);
    struct candidates fresh = new_clues(origin, &board);
    int first = origin->clue_cell[removal.clue[0]], second = origin->clue_cell[removal.clue[1]];
    FOR_BITS (digit, fresh.of[first]) {
        board.cell[first] = (uint8_t)(digit + 1);
        if (removal.count == 1) {
            try_board(listing, origin->index, &board);
            continue;
        }
        FOR_BITS (other, fresh.of[second]) {
            board.cell[second] = (uint8_t)(other + 1);
            try_board(listing, origin->index, &board);
        }
    }
}

static void list_by_solving(struct listing *listing, const struct origin *origin, struct move move)
{
    for (int size = move.same_cells ? 1 : move.removed; size && size <= move.removed; size++) {
        for (size_t rank = 0; rank < count_removals(origin->clues, size); rank++) {
            struct removal removal = removal_at(size, rank);
            struct board board = board_without(origin, removal);
            if (move.same_cells)
                try_other_digits(listing, origin, removal);
            else
                try_board(listing, origin->index, &board);
        }
    }
}

/* Moves that add clues anywhere. */

/* Adds the sightings in other solutions, of which none is among those in `sum`. */
static void add_sightings(struct sightings *restrict sum, const struct sightings *restrict other)
{
    for (int cell = 0; cell < PADDED_CELLS; cell++) {
        sum->twice.of[cell] |= other->twice.of[cell] | (sum->once.of[cell] & other->once.of[cell]);
        sum->once.of[cell] |= other->once.of[cell];
    }
}

/* The sum of the classes that belong to smaller removals. Returns their solutions, if under two. */
static int sum_smaller_classes(const struct origin *origin, struct removal removal,
                               struct sightings *sum)
{
    *sum = (struct sightings){0};
    int solutions = 0;
    for (int i = 0; i < (1 << removal.count) - 1; i++) {
        const struct tally_job *class =
            i ? &origin->classes[1][removal.clue[i - 1]] : origin->classes[0];
        add_sightings(sum, &class->seen);
        solutions += (int)class->verdict;
    }
    return solutions;
}

static void describe_class(const struct origin *origin, struct removal removal,
                           struct tally_job *job)
{
    struct board board = board_without(origin, removal);
    struct sightings smaller;
    sum_smaller_classes(origin, removal, &smaller);
    job->known = smaller.once;
    job->allowed = job->asked = new_clues(origin, &board);
    for (int i = 0; i < origin->clues; i++)
        job->allowed.of[origin->clue_cell[i]] |= digit_bit(board.cell[origin->clue_cell[i]]);
    for (int cell = 0; cell < PADDED_CELLS; cell++)
        job->asked.of[cell] &= ~smaller.twice.of[cell];
}

/* Tallies the classes of all the origins, for removals of up to `most` clues, in `jobs`. */
static void tally_classes(struct search *search, struct origin *origins, size_t count, int most,
                          struct tally_job *jobs)
{
    for (int size = 0; size <= most; size++) {
        struct tally_job *first = jobs;
        for (struct origin *origin = origins; origin < origins + count; origin++) {
            origin->classes[size] = jobs;
            for (size_t rank = 0; rank < count_removals(origin->clues, size); rank++)
                describe_class(origin, removal_at(size, rank), jobs++);
        }
        KERNEL_PICK(tally_candidates)(search, first, (size_t)(jobs - first));
    }
}

static void tally_waiting(struct listing *listing)
{
    KERNEL_PICK(tally_candidates)(listing->search, listing->jobs, listing->waiting);
    for (size_t i = 0; i < listing->waiting; i++) {
        keep_seen_once(&listing->second_clues[i], &listing->jobs[i].seen);
        put_each(listing, listing->index[i], listing->boards[i], &listing->second_clues[i]);
    }
    listing->waiting = 0;
}

/* Adds each of the `live` clues to the board, and asks which one in a later cell completes it. */
static void add_two_clues(struct listing *listing, size_t index, struct board board,
                          struct candidates live)
{
    for (int cell = 0; cell < CELLS; cell++) {
        unsigned digits = live.of[cell];
        live.of[cell] = 0;
        FOR_BITS (digit, digits) {
            size_t i = listing->waiting++;
            listing->index[i] = index;
            listing->boards[i] = board;
            listing->boards[i].cell[cell] = (uint8_t)(digit + 1);
            listing->second_clues[i] = live;
            listing->jobs[i] =
                (struct tally_job){.allowed = candidates_of(&listing->boards[i]), .asked = live};
            if (listing->waiting == JOBS_AT_ONCE)
                tally_waiting(listing);
        }
    }
}

/* Lists the puzzles that lack exactly `removed` clues of the origin, and have `added` others. */
static void list_from_classes(struct listing *listing, const struct origin *origin, int removed,
                              int added)
{
    for (size_t rank = 0; rank < count_removals(origin->clues, removed); rank++) {
        struct removal removal = removal_at(removed, rank);
        const struct tally_job *class = &origin->classes[removed][rank];
        struct sightings seen;
        int solutions = sum_smaller_classes(origin, removal, &seen) + (int)class->verdict;
        add_sightings(&seen, &class->seen);
        struct board board = board_without(origin, removal);
        struct candidates clues = new_clues(origin, &board);
        if (added == 0 && solutions == 1) {
            listing->sink(listing->context, origin->index, &board);
        } else if (added == 1) {
            keep_seen_once(&clues, &seen);
            put_each(listing, origin->index, board, &clues);
        } else if (added == 2) {
            for (int cell = 0; cell < PADDED_CELLS; cell++)
                clues.of[cell] &= seen.once.of[cell];
            add_two_clues(listing, origin->index, board, clues);
        }
    }
    if (listing->waiting)
        tally_waiting(listing);
}

static size_t count_classes(int clues, int most)
{
    size_t classes = 1;
    for (int size = 1; size <= most; size++)
        classes += count_removals(clues, size);
    return classes;
}

/* Lists the neighbours of as many boards from `first` on as fill the search. Returns how many. */
static size_t list_by_tallying(struct listing *listing, const struct board *boards, size_t first,
                               size_t end, struct move move)
{
    struct origin *origins = reallocate(NULL, JOBS_AT_ONCE, sizeof *origins);
    size_t next = first, count = 0, classes = 0;
    for (; next < end && classes < JOBS_AT_ONCE; next++) {
        origins[count] = origin_of(boards, next);
        if (origins[count].clues - move.removed + move.added >= FEWEST_CLUES)
            classes += count_classes(origins[count++].clues, move.removed);
    }
    struct tally_job *jobs = reallocate(NULL, classes + 1, sizeof *jobs);

    tally_classes(listing->search, origins, count, move.removed, jobs);
    /* Each clue that goes and comes back leaves a smaller move. */
    for (size_t i = 0; i < count; i++)
        for (int removed = move.removed, added = move.added;
             removed >= 0 && added >= 0 && removed + added > 0; removed--, added--)
            list_from_classes(listing, &origins[i], removed, added);
    free(origins);
    free(jobs);
    return next - first;
}

void list_neighbours(const struct board *boards, size_t count, struct move move,
                     neighbour_sink *sink, void *context)
{
    geometry_prepare();
    struct listing *listing = reallocate(NULL, 1, sizeof *listing);
    listing->waiting = 0;
    listing->sink = sink;
    listing->context = context;
    if (move.same_cells || move.added == 0) {
        for (size_t i = 0; i < count; i++) {
            struct origin origin = origin_of(boards, i);
            list_by_solving(listing, &origin, move);
        }
        solve_waiting(listing);
    } else {
        listing->search = search_new();
        for (size_t done = 0; done < count;)
            done += list_by_tallying(listing, boards, done, count, move);
        search_free(listing->search);
    }
    free(listing);
}

size_t neighbours_batch_size(const struct board *board, struct move move)
{
    if (move.added == 2 && !move.same_cells)
        return 1;
    return JOBS_AT_ONCE / count_classes(board_clues(board), move.removed) + 1;
}
