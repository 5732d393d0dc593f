/* grading.h: sdk-check --against, which tests answers to puzzles and writes the results. */
#ifndef GRADING_H
#define GRADING_H

#include "tools/check/check.h"
#include "tools/filter/filter.h"

/* What is written for a record. */
struct check_output {
    bool copy, reason, report_row;
};

/* What sdk-check does to each record, and how many have passed and failed. */
struct check_run {
    struct check_tests tests;
    struct board_set *earlier_boards; /* null unless repeats fail */
    struct check_output on_pass, on_failure;
    _Atomic uint64_t passed, failed;
};

/* As check_repeats, but ends the program if the set is full. */
void find_repeats(struct check_run *run, struct set_entry *keys, size_t count,
                  struct finding *findings);

/* Grades the answers in `files`. A missing or unreadable answer counts as failed. */
struct answer_counts grade_answers(struct check_run *run, const char *puzzle_file, char **files);

#endif
