/* Threads share a game and a constant position, and each has its own message. */
#include <pthread.h>

#include "check.h"

enum { THREADS = 4 };

static btz_game *game;
static btz_position *shared;

static void *work(void *unused) {
    btz_position *start, *clone;
    SAME(btz_error_message(), "");
    OK(btz_position_new(game, NULL, &start));
    OK(btz_position_clone(shared, &clone));
    CHECK(perft(start, 3) == 8902 && perft(clone, 2) == 2039 && has_fen(shared, KIWIPETE));
    FAILS(btz_undo(start), BTZ_NOTHING_TO_UNDO, "no move");
    btz_position_free(start);
    btz_position_free(clone);
    return unused;
}

void test_threads(void) {
    pthread_t threads[THREADS];
    game = built_in("chess");
    OK(btz_position_new(game, KIWIPETE, &shared));
    CHECK(btz_undo(NULL) == BTZ_BAD_ARGUMENT);
    for (int at = 0; at < THREADS; at++) CHECK(!pthread_create(&threads[at], NULL, work, NULL));
    for (int at = 0; at < THREADS; at++) CHECK(!pthread_join(threads[at], NULL));
    SAME(btz_error_message(), "`position` is NULL");
    btz_position_free(shared);
    btz_game_free(game);
}
